//! The maximum-likelihood estimates of the families of counts.

use super::{Curve, Estimator, Family, mean_of};
use crate::base::random::maths::{mass::ln_poisson, tails::Tails};
use libm::{expm1, floor, log, log1p};

pub(super) const FAMILIES: [(&str, Estimator); 2] =
    [("poisson", poisson), ("geometric", geometric)];

fn poisson(counts: &[f64]) -> Result<Curve, String> {
    let mean = mean_of(counts, |count| count);
    Curve::new(
        Family::poisson(mean),
        1,
        (0.0, f64::INFINITY),
        move |count| ln_poisson(count, mean),
        move |count| Tails::gamma(floor(count) + 1.0, mean).above,
    )
}

/// Counts that include 0 are taken for the failures before the first success.
fn geometric(counts: &[f64]) -> Result<Curve, String> {
    let first = counts[0].min(1.0);
    let success = 1.0 / (mean_of(counts, |count| count) - first + 1.0);
    let ln_failure = log1p(-success);
    let trials = Family::geometric(success);
    Curve::new(
        if first == 0.0 { trials.and_then(|trials| trials.shifted(-1.0)) } else { trials },
        1,
        (first, f64::INFINITY),
        move |count| log(success) + (count - first) * ln_failure,
        move |count| -expm1((floor(count) - first + 1.0) * ln_failure),
    )
}
