//! The beta distribution.

use super::gamma;
use crate::base::random::Uniforms;
use crate::base::random::maths::{search, tails::Tails};
use libm::exp;

pub(super) fn quantile(alpha: f64, beta: f64, u: f64) -> f64 {
    // Odds resolve both ends of the interval equally well.
    // The guess avoids the mean, where the tails of a lopsided beta cost the most.
    let odds = search::continuous(u, (alpha + 1.0) / (beta + 1.0), |odds| {
        Tails::beta(alpha, beta, odds / (1.0 + odds), 1.0 / (1.0 + odds))
    });
    odds / (1.0 + odds)
}

/// One gamma sample's share of the sum of two.
pub(super) fn sample<U: Uniforms + ?Sized>(alpha: f64, beta: f64, source: &mut U) -> f64 {
    let (share, ln_share_factor) = gamma::sample_in_parts(alpha, source);
    let (mut rest, ln_rest_factor) = gamma::sample_in_parts(beta, source);
    if ln_rest_factor != ln_share_factor {
        rest *= exp(ln_rest_factor - ln_share_factor);
    }
    share / (share + rest)
}
