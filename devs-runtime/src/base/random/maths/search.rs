//! Quantiles of distributions that are known only by their tails.

use super::tails::Tails;
use libm::{exp, log};

/// A tail probability this close to its target, relatively, is a tie that rounding has broken.
const TIE: f64 = 1e-12;

/// The positive point with probability `u` below it, or 0 if that is under 1e-300.
///
/// Newton's method runs on the logarithms of the point and of the smaller tail, where gamma and
/// beta are concave. A step that leaves the bracket gives way to bisection.
pub(crate) fn continuous(u: f64, guess: f64, tails_at: impl Fn(f64) -> Tails) -> f64 {
    const BRACKET: (f64, f64) = (1e-300, 1e300);
    const NEWTON_STEPS: u32 = 40;
    // Convergence is quadratic, so what is left after a step this small is below rounding.
    const LAST_STEP: f64 = 1e-10;

    let (mut low, mut high) = BRACKET;
    let mut x = guess;
    let mut steps = 0;
    while low.next_up() < high {
        let tails = tails_at(x);
        let (shortfall, tail) = if u <= 0.5 {
            (log(u / tails.below), tails.below)
        } else {
            (log(tails.above / (1.0 - u)), tails.above)
        };
        if shortfall > 0.0 {
            low = x;
        } else {
            high = x;
        }
        let step = shortfall * (tail / tails.slope);
        let next = x * exp(step);
        if step.abs() < LAST_STEP {
            return next;
        }
        steps += 1;
        x = if steps <= NEWTON_STEPS && low < next && next < high {
            next
        } else {
            f64::from_bits(low.to_bits().midpoint(high.to_bits()))
        };
    }
    if low == BRACKET.0 { 0.0 } else { high }
}

/// The least count up to `most` that has probability `u` or more at or below it.
pub(crate) fn discrete(u: f64, guess: f64, most: u64, tails_at: impl Fn(f64) -> Tails) -> f64 {
    let reaches = |count: u64| {
        let tails = tails_at(count as f64);
        if u <= 0.5 {
            tails.below >= u * (1.0 - TIE)
        } else {
            tails.above <= (1.0 - u) * (1.0 + TIE)
        }
    };
    // Strides double outwards from the guess until they straddle the answer, then bisect.
    let (mut low, mut high) = (0, most);
    let (mut probe, mut stride) = (guess as u64, 1u64);
    while low < high {
        probe = probe.clamp(low, high - 1);
        if reaches(probe) {
            high = probe;
            probe = probe.saturating_sub(stride).max(low.midpoint(high));
        } else {
            low = probe + 1;
            probe = probe.saturating_add(stride).min(low.midpoint(high));
        }
        stride = stride.saturating_mul(2);
    }
    low as f64
}
