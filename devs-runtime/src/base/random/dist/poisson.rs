//! The Poisson distribution.

use super::counting::{Hat, REJECTION_FROM, sum_up_to};
use super::normal;
use crate::base::random::Uniforms;
use crate::base::random::maths::{mass::ln_poisson, search, tails::Tails};
use libm::{exp, log, sqrt};

/// Far beyond any count that an allowed mean can give, and exact as a float.
const MOST: u64 = 1 << 52;

#[derive(Clone, Copy)]
pub(super) struct Poisson {
    pub mean: f64,
    mass_at_zero: f64,
}

impl Poisson {
    pub fn new(mean: f64) -> Self {
        Self { mean, mass_at_zero: exp(-mean) }
    }

    pub fn quantile(self, u: f64) -> f64 {
        let guess = self.mean + sqrt(self.mean) * normal::quantile(u);
        search::discrete(u, guess, MOST, |count| Tails::gamma(count + 1.0, self.mean).mirrored())
    }

    pub fn sample<U: Uniforms + ?Sized>(self, source: &mut U) -> f64 {
        let mean = self.mean;
        if mean < REJECTION_FROM {
            let u = source.uniform();
            return sum_up_to(u, self.mass_at_zero, |count| mean / count)
                .unwrap_or_else(|| self.quantile(u));
        }
        let width = 0.931 + 2.53 * sqrt(mean);
        let hat = Hat {
            centre: mean + 0.43,
            tail_weight: -0.059 + 0.02483 * width,
            width,
            squeeze: 0.9277 - 3.6224 / (width - 2.0),
            most: MOST as f64,
        };
        hat.sample(source, |count, height| {
            let area = 1.1239 + 1.1328 / (width - 3.4);
            log(height * area) <= ln_poisson(count, mean)
        })
    }
}
