//! The binomial distribution.

use super::counting::{Hat, REJECTION_FROM, sum_up_to};
use super::normal;
use crate::base::random::Uniforms;
use crate::base::random::maths::{mass::ln_binomial, search, tails::Tails};
use libm::{exp, floor, log, log1p, sqrt};

#[derive(Clone, Copy)]
pub(super) struct Binomial {
    pub trials: f64,
    pub success_probability: f64,
    /// Of the rarer outcome: `P(0)` when summing, and `ln P(mode)` when rejecting.
    anchor: f64,
}

impl Binomial {
    pub fn new(trials: f64, success_probability: f64) -> Self {
        let p = rarer(success_probability);
        let anchor = if trials * p < REJECTION_FROM {
            exp(trials * log1p(-p))
        } else {
            let mode = floor((trials + 1.0) * p);
            ln_binomial(mode, trials - mode, p, 1.0 - p)
        };
        Self { trials, success_probability, anchor }
    }

    pub fn quantile(self, u: f64) -> f64 {
        let (trials, p) = (self.trials, self.success_probability);
        let guess = trials * p + sqrt(trials * p * (1.0 - p)) * normal::quantile(u);
        search::discrete(u, guess, trials as u64, |count| {
            Tails::beta(trials - count, count + 1.0, 1.0 - p, p)
        })
    }

    /// Both methods count the rarer outcome.
    pub fn sample<U: Uniforms + ?Sized>(self, source: &mut U) -> f64 {
        let (trials, p) = (self.trials, rarer(self.success_probability));
        let counts_failures = p != self.success_probability;
        let successes = |count| {
            if counts_failures { trials - count } else { count }
        };
        if trials * p >= REJECTION_FROM {
            return successes(self.reject(p, source));
        }
        let u = source.uniform();
        // Mirroring `u` as well keeps the sample rising with it.
        let target = if counts_failures { 1.0 - u } else { u };
        let odds = p / (1.0 - p);
        sum_up_to(target, self.anchor, |count| odds * (trials + 1.0 - count) / count)
            .map_or_else(|| self.quantile(u), successes)
    }

    fn reject<U: Uniforms + ?Sized>(self, p: f64, source: &mut U) -> f64 {
        let (trials, q) = (self.trials, 1.0 - p);
        let std_dev = sqrt(trials * p * q);
        let width = 1.15 + 2.53 * std_dev;
        let hat = Hat {
            centre: trials * p + 0.5,
            tail_weight: -0.0873 + 0.0248 * width + 0.01 * p,
            width,
            squeeze: 0.92 - 4.2 / width,
            most: trials,
        };
        hat.sample(source, |count, height| {
            let area = (2.83 + 5.1 / width) * std_dev;
            log(height * area) <= ln_binomial(count, trials - count, p, q) - self.anchor
        })
    }
}

#[inline]
fn rarer(probability: f64) -> f64 {
    probability.min(1.0 - probability)
}
