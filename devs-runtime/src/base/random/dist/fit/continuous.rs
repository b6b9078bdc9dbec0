//! The maximum-likelihood estimates of the continuous families.

use super::{Curve, Estimator, Family, mean_of, root};
use crate::base::random::maths::{mass::ln_poisson, tails::Tails};
use libm::{erfc, exp, expm1, log, log1p, pow, sqrt};
use special::{Beta, Gamma};
use std::f64::consts::{SQRT_2, TAU};

pub(super) const FAMILIES: [(&str, Estimator); 8] = [
    ("exponential", exponential),
    ("gamma", gamma),
    ("weibull", weibull),
    ("lognormal", lognormal),
    ("normal", normal),
    ("uniform", uniform),
    ("pareto", pareto),
    ("beta", beta),
];

const FROM_ZERO: (f64, f64) = (0.0, f64::INFINITY);

fn exponential(values: &[f64]) -> Result<Curve, String> {
    require(values, "negative", |value| value < 0.0)?;
    let mean = mean_of(values, |x| x);
    let ln_density = move |x| -log(mean) - x / mean;
    Curve::new(Family::exponential_mean(mean), 1, FROM_ZERO, ln_density, move |x| -expm1(-x / mean))
}

fn gamma(values: &[f64]) -> Result<Curve, String> {
    require_positive(values)?;
    let mean = mean_of(values, |x| x);
    let spread = -mean_of(values, |x| log(x / mean));
    let shape = root::shape(1e-3, 1e7, |shape| log(shape) - shape.digamma() - spread)?;
    let scale = mean / shape;
    Curve::new(
        Family::gamma(shape, scale),
        2,
        FROM_ZERO,
        move |x| ln_poisson(shape, x / scale) + log(shape / x),
        move |x| Tails::gamma(shape, x / scale).below,
    )
}

fn weibull(values: &[f64]) -> Result<Curve, String> {
    require_positive(values)?;
    // Powers of shares of the greatest value cannot overflow.
    let greatest = values[values.len() - 1];
    let logs = Vec::from_iter(values.iter().map(|x| log(x / greatest)));
    let mean_log = mean_of(&logs, |ln| ln);
    let mean_power = |shape: f64| mean_of(&logs, |ln| exp(shape * ln));
    let shape = root::shape(1e-3, 1e7, |shape| {
        mean_of(&logs, |ln| ln * exp(shape * ln)) / mean_power(shape) - mean_log - 1.0 / shape
    })?;
    let scale = greatest * pow(mean_power(shape), 1.0 / shape);
    Curve::new(
        Family::weibull(shape, scale),
        2,
        FROM_ZERO,
        move |x| log(shape / x) + shape * log(x / scale) - pow(x / scale, shape),
        move |x| -expm1(-pow(x / scale, shape)),
    )
}

fn lognormal(values: &[f64]) -> Result<Curve, String> {
    require_positive(values)?;
    let bell = Bell::of(values, log);
    Curve::new(
        Family::lognormal(bell.mean, bell.std_dev),
        2,
        FROM_ZERO,
        move |x| bell.ln_density(log(x)) - log(x),
        move |x| bell.cumulative(log(x)),
    )
}

fn normal(values: &[f64]) -> Result<Curve, String> {
    let bell = Bell::of(values, |x| x);
    Curve::new(
        Family::normal(bell.mean, bell.std_dev),
        2,
        (f64::NEG_INFINITY, f64::INFINITY),
        move |x| bell.ln_density(x),
        move |x| bell.cumulative(x),
    )
}

fn uniform(values: &[f64]) -> Result<Curve, String> {
    let (low, high) = (values[0], values[values.len() - 1]);
    let cumulative = move |x| (x - low) / (high - low);
    Curve::new(Family::uniform(low, high), 2, (low, high), move |_| -log(high - low), cumulative)
}

fn pareto(values: &[f64]) -> Result<Curve, String> {
    require_positive(values)?;
    let minimum = values[0];
    let shape = 1.0 / mean_of(values, |x| log(x / minimum));
    Curve::new(
        Family::pareto(shape, minimum),
        2,
        (minimum, f64::INFINITY),
        move |x| log(shape / x) - shape * log(x / minimum),
        move |x| -expm1(-shape * log(x / minimum)),
    )
}

fn beta(values: &[f64]) -> Result<Curve, String> {
    require(values, "not strictly between 0 and 1", |x| x <= 0.0 || x >= 1.0)?;
    let (mean_log, mean_log_rest) = (mean_of(values, log), mean_of(values, |x| log1p(-x)));
    let expected_log = |own: f64, other: f64| own.digamma() - (own + other).digamma();
    let best_b = |a| root::shape(1e-12, 1e15, |b| expected_log(b, a) - mean_log_rest);
    let a =
        root::shape(0.05, 1e4, |a| best_b(a).map_or(f64::NAN, |b| expected_log(a, b) - mean_log))?;
    let b = best_b(a)?;
    Curve::new(
        Family::beta(a, b),
        2,
        (0.0, 1.0),
        move |x| (a - 1.0) * log(x) + (b - 1.0) * log1p(-x) - a.ln_beta(b),
        move |x| Tails::beta(a, b, x, 1.0 - x).below,
    )
}

/// The normal distribution of some function of the observations.
#[derive(Clone, Copy)]
struct Bell {
    mean: f64,
    std_dev: f64,
}

impl Bell {
    fn of(values: &[f64], function: fn(f64) -> f64) -> Self {
        let mean = mean_of(values, function);
        let variance = mean_of(values, |x| (function(x) - mean) * (function(x) - mean));
        Self { mean, std_dev: sqrt(variance) }
    }

    fn ln_density(self, x: f64) -> f64 {
        let z = (x - self.mean) / self.std_dev;
        -0.5 * (z * z + log(TAU)) - log(self.std_dev)
    }

    fn cumulative(self, x: f64) -> f64 {
        0.5 * erfc((self.mean - x) / (self.std_dev * SQRT_2))
    }
}

fn require_positive(values: &[f64]) -> Result<(), String> {
    require(values, "0 or less", |value| value <= 0.0)
}

fn require(values: &[f64], fault: &str, has_fault: impl Fn(f64) -> bool) -> Result<(), String> {
    match values.iter().filter(|&&value| has_fault(value)).count() {
        0 => Ok(()),
        1 => Err(format!("1 observation is {fault}")),
        count => Err(format!("{count} observations are {fault}")),
    }
}
