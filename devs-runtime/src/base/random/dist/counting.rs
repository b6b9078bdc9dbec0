//! The two sampling methods that the Poisson and binomial distributions share.

use crate::base::random::Uniforms;

/// Below this mean, summing is the faster method. Rejection is valid from a mean of 10.
pub(super) const REJECTION_FROM: f64 = 20.0;

/// Inverts by summing probabilities up from 0, where `ratio(k)` is `P(k) / P(k - 1)`.
///
/// Gives `None` if rounding leaves the whole sum short of `u`.
#[inline]
pub(super) fn sum_up_to(u: f64, mass_at_zero: f64, ratio: impl Fn(f64) -> f64) -> Option<f64> {
    let (mut count, mut mass, mut sum) = (0.0, mass_at_zero, mass_at_zero);
    while sum < u {
        count += 1.0;
        mass *= ratio(count);
        if mass == 0.0 {
            return None;
        }
        sum += mass;
    }
    Some(count)
}

/// The envelope of Hörmann's transformed rejection with squeeze (PTRS and BTRS).
pub(super) struct Hat {
    pub centre: f64,
    /// Hörmann's `a`.
    pub tail_weight: f64,
    /// Hörmann's `b`.
    pub width: f64,
    /// Hörmann's `v_r`: away from the edges, a point below this height is always accepted.
    pub squeeze: f64,
    /// The largest count.
    pub most: f64,
}

impl Hat {
    /// Proposes counts until one is squeezed in, or `accepts(count, height)`.
    #[inline]
    pub fn sample<U: Uniforms + ?Sized>(
        &self,
        source: &mut U,
        accepts: impl Fn(f64, f64) -> bool,
    ) -> f64 {
        loop {
            let (offset, height) = (source.uniform() - 0.5, source.uniform());
            let to_edge = 0.5 - offset.abs();
            let x = (2.0 * self.tail_weight / to_edge + self.width) * offset + self.centre;
            if !(0.0..self.most + 1.0).contains(&x) {
                continue;
            }
            let count = x as i64 as f64;
            if to_edge >= 0.07 && height <= self.squeeze {
                return count;
            }
            let stretch = self.tail_weight / (to_edge * to_edge) + self.width;
            if accepts(count, height / stretch) {
                return count;
            }
        }
    }
}
