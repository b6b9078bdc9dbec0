//! The numerical methods behind the distributions.
//!
//! Everything here is IEEE arithmetic and `libm`, so its bits are the same on every platform.
//! The `special` crate computes through `libm` too, with its feature `no_std`.

pub(super) mod mass;
pub(super) mod search;
pub(super) mod tails;

/// Evaluates a polynomial whose coefficients start at the highest power.
#[inline]
pub(super) fn polynomial<const N: usize>(x: f64, coefficients: [f64; N]) -> f64 {
    let [highest, lower @ ..] = coefficients.as_slice() else {
        return 0.0;
    };
    lower.iter().fold(*highest, |sum, next| sum * x + next)
}

/// The quantile of the exponential distribution with mean 1.
#[inline]
pub(super) fn unit_exponential(u: f64) -> f64 {
    let complement = 1.0 - u;
    // `log` is the faster, and as accurate when the subtraction was exact, as for any `rand::Rng`.
    if 1.0 - complement == u { -libm::log(complement) } else { -libm::log1p(-u) }
}
