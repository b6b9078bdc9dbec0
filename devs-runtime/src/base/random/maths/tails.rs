//! The tails of the gamma and beta distributions, from the `special` crate.

use super::mass::{ln_binomial, ln_poisson};
use libm::exp;
use special::{Beta, Gamma};

/// The probability on each side of a point. Both are kept, as `1 - below` loses a small `above`.
#[derive(Clone, Copy)]
pub(crate) struct Tails {
    pub below: f64,
    pub above: f64,
    /// The derivative of `below` by the logarithm of the point (for beta, of its odds).
    pub slope: f64,
}

impl Tails {
    /// Those of the gamma distribution with scale 1, at `x`.
    pub fn gamma(shape: f64, x: f64) -> Self {
        const FAR_TAIL: f64 = 1e-4;
        let slope = shape * exp(ln_poisson(shape, x));
        let tails = Self::from_below(x.inc_gamma(shape), slope);
        // Where the slope underflows, so does the tail, and the fraction's terms may overflow.
        if tails.above < FAR_TAIL && x > shape + 1.0 && slope > 0.0 {
            Self::from_below(slope / legendre_fraction(shape, x), slope).mirrored()
        } else {
            tails
        }
    }

    /// Those of the beta distribution at `x`, where `x + y = 1`.
    pub fn beta(a: f64, b: f64, x: f64, y: f64) -> Self {
        let slope = a * b / (a + b) * exp(ln_binomial(a, b, x, y));
        // `inc_beta` keeps its relative accuracy only below the mean.
        if x * b < y * a {
            Self::from_below(x.inc_beta(a, b, a.ln_beta(b)), slope)
        } else {
            Self::from_below(y.inc_beta(b, a, a.ln_beta(b)), slope).mirrored()
        }
    }

    /// The same two probabilities, changed over.
    pub fn mirrored(self) -> Self {
        Self { below: self.above, above: self.below, ..self }
    }

    fn from_below(below: f64, slope: f64) -> Self {
        let below = below.min(1.0);
        Self { below, above: 1.0 - below, slope }
    }
}

/// The gamma's slope over its upper tail, by Lentz's method.
///
/// `special` gives only the lower tail, and subtracting that from 1 loses a far upper one.
fn legendre_fraction(shape: f64, x: f64) -> f64 {
    // Several times what the far tail needs; it ends a last-bit oscillation.
    const MOST_TERMS: u32 = 1000;
    let first = x - shape + 1.0;
    let (mut value, mut upper, mut lower) = (first, first, 0.0);
    for n in (1..=MOST_TERMS).map(f64::from) {
        let (numerator, denominator) = (n * (shape - n), first + 2.0 * n);
        upper = denominator + numerator / upper;
        lower = 1.0 / (denominator + numerator * lower);
        let factor = upper * lower;
        value *= factor;
        if (factor - 1.0).abs() <= f64::EPSILON {
            break;
        }
    }
    value
}
