//! Logarithms of Poisson and binomial probabilities, for counts that need not be whole.

use super::polynomial;
use libm::{lgamma, log, log1p};
use std::f64::consts::TAU;

/// From here up, five terms of Stirling's series are exact to rounding.
const STIRLING_FROM: f64 = 15.0;

/// The logarithm of `mean^count * e^-mean / count!`.
pub(crate) fn ln_poisson(count: f64, mean: f64) -> f64 {
    if count == 0.0 {
        return -mean;
    }
    if count < STIRLING_FROM {
        return count * log(mean) - mean - lgamma(count + 1.0);
    }
    // The saddle-point form, since the three terms above nearly cancel when they are large.
    let excess = (mean - count) / count;
    let ln_ratio = if excess > -0.5 { log1p(excess) } else { log(mean / count) };
    count * (ln_ratio - excess) - 0.5 * log(TAU * count) - stirling_error(count)
}

/// The logarithm of the binomial probability of so many successes and failures, where `p + q = 1`.
pub(crate) fn ln_binomial(successes: f64, failures: f64, p: f64, q: f64) -> f64 {
    // A binomial is two independent Poisson counts, given their total.
    let trials = successes + failures;
    ln_poisson(successes, trials * p) + ln_poisson(failures, trials * q)
        - ln_poisson(trials, trials)
}

/// What Stirling's formula leaves out of `ln(count!)`.
fn stirling_error(count: f64) -> f64 {
    const SERIES: [f64; 5] = [1.0 / 1188.0, -1.0 / 1680.0, 1.0 / 1260.0, -1.0 / 360.0, 1.0 / 12.0];
    let inverse = 1.0 / count;
    inverse * polynomial(inverse * inverse, SERIES)
}
