//! Distributions that are made from another: shifted, scaled or truncated.

use super::Dist;
use crate::base::random::Uniforms;

pub(super) struct Changed {
    pub base: Dist,
    pub change: Change,
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Shifted(f64),
    Scaled(f64),
    Truncated(Window),
    /// The base is a lognormal, and only prints otherwise.
    GivenByMean {
        mean: f64,
        std_dev: f64,
    },
}

/// A range of values, and the uniforms whose quantiles lie in it.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub low: f64,
    pub high: f64,
    first: f64,
    last: f64,
}

impl Changed {
    pub fn sample<U: Uniforms + ?Sized>(&self, source: &mut U) -> f64 {
        match self.change {
            Change::Shifted(offset) => self.base.sample(source) + offset,
            Change::Scaled(factor) => self.base.sample(source) * factor,
            Change::Truncated(_) => self.quantile(source.uniform()),
            Change::GivenByMean { .. } => self.base.sample(source),
        }
    }

    #[inline(never)]
    pub fn quantile(&self, u: f64) -> f64 {
        match self.change {
            Change::Shifted(offset) => self.base.invert(u) + offset,
            Change::Scaled(factor) => self.base.invert(u) * factor,
            Change::Truncated(Window { low, high, first, last }) => {
                // A quantile rises with `u` only to within rounding, hence the clamp.
                self.base.invert((first + (last - first) * u).min(last)).clamp(low, high)
            }
            Change::GivenByMean { .. } => self.base.invert(u),
        }
    }
}

impl Window {
    /// It is found from quantiles alone, so that every distribution can be truncated.
    pub fn new(base: &Dist, low: f64, high: f64) -> Self {
        let first = least_uniform(|u| base.invert(u) >= low);
        let last = least_uniform(|u| base.invert(u) > high).next_down();
        Self { low, high, first, last }
    }

    pub fn probability(self) -> f64 {
        (self.last - self.first).max(0.0)
    }
}

/// The least `u` from which on `holds` is true, or 1 if there is none.
fn least_uniform(holds: impl Fn(f64) -> bool) -> f64 {
    // Positive floats are in the order of their bits. Searched quantiles begin at 1e-300.
    let (mut low, mut high) = (1e-300f64.to_bits(), 1f64.to_bits());
    while low < high {
        let middle = low.midpoint(high);
        if holds(f64::from_bits(middle)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    f64::from_bits(low)
}
