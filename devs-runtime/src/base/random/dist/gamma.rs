//! The gamma distribution with scale 1.

use super::ziggurat;
use crate::base::random::Uniforms;
use crate::base::random::maths::{search, tails::Tails};
use libm::{exp, log, sqrt};

pub(super) fn quantile(shape: f64, u: f64) -> f64 {
    search::continuous(u, shape, |x| Tails::gamma(shape, x))
}

pub(super) fn sample<U: Uniforms + ?Sized>(shape: f64, source: &mut U) -> f64 {
    let (value, ln_factor) = sample_in_parts(shape, source);
    if ln_factor == 0.0 { value } else { value * exp(ln_factor) }
}

/// A sample as a positive value and the logarithm of a factor, which small shapes would underflow.
#[inline]
pub(super) fn sample_in_parts<U: Uniforms + ?Sized>(shape: f64, source: &mut U) -> (f64, f64) {
    if shape >= 1.0 {
        (marsaglia_tsang(shape, source), 0.0)
    } else {
        (marsaglia_tsang(shape + 1.0, source), log(source.uniform()) / shape)
    }
}

/// Rejection from the cube of a normal sample, for a shape of 1 or more.
#[inline]
fn marsaglia_tsang<U: Uniforms + ?Sized>(shape: f64, source: &mut U) -> f64 {
    let centre = shape - 1.0 / 3.0;
    let spread = 1.0 / sqrt(9.0 * centre);
    loop {
        let z = ziggurat::sample(source);
        let root = 1.0 + spread * z;
        if root <= 0.0 {
            continue;
        }
        let (cube, z_squared, u) = (root * root * root, z * z, source.uniform());
        let squeezed = u < 1.0 - 0.0331 * z_squared * z_squared;
        if squeezed || log(u) < 0.5 * z_squared + centre * (1.0 - cube + log(cube)) {
            return centre * cube;
        }
    }
}
