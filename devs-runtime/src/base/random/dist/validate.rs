//! The only way to make a [`Family`]: each function checks its parameters.

use super::changed::{Change, Changed, Window};
use super::{Binomial, Dist, Empirical, Family, Poisson, Weighted};
use std::fmt;
use std::sync::Arc;

/// Gamma quantiles lose accuracy below this shape.
const LEAST_SHAPE: f64 = 1e-3;
/// Bounds gamma shapes, counts and Poisson means, as their tails lose a digit for each power of 10.
const MOST: f64 = 1e7;
/// The cost and the error of a beta quantile grow with the ratio of its shapes.
const LEAST_BETA_SHAPE: f64 = 0.05;
const MOST_BETA_SHAPE: f64 = 1e4;
/// Uniforms near 1 are 1e-16 apart, so a narrower window would hold too few different values.
const LEAST_WINDOW: f64 = 1e-9;
/// Sampling recurses through the changes.
const MOST_CHANGES: usize = 100;

type Checked<T> = Result<T, BadParameter>;

#[derive(Debug)]
pub(super) struct BadParameter {
    distribution: &'static str,
    parameter: &'static str,
    requirement: String,
    value: String,
}

impl fmt::Display for BadParameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { distribution, parameter, requirement, value } = self;
        write!(f, "Dist::{distribution}: {parameter} must be {requirement}, but is {value}")
    }
}

impl Family {
    pub fn constant(value: f64) -> Checked<Self> {
        Check("constant").finite("value", value)?;
        Ok(Self::Constant(value))
    }

    pub fn uniform(low: f64, high: f64) -> Checked<Self> {
        let check = Check("uniform");
        check.finite("low", low)?;
        check.at_least("high", high, low)?;
        check.finite("high - low", high - low)?;
        Ok(Self::Uniform { low, high })
    }

    pub fn exponential_mean(mean: f64) -> Checked<Self> {
        Check("exponential_mean").positive("mean", mean)?;
        Ok(Self::Exponential { mean, rate: None })
    }

    pub fn exponential_rate(rate: f64) -> Checked<Self> {
        let check = Check("exponential_rate");
        check.positive("rate", rate)?;
        let mean = 1.0 / rate;
        check.finite("1 / rate", mean)?;
        Ok(Self::Exponential { mean, rate: Some(rate) })
    }

    pub fn normal(mean: f64, std_dev: f64) -> Checked<Self> {
        let check = Check("normal");
        check.finite("mean", mean)?;
        check.at_least("std_dev", std_dev, 0.0)?;
        Ok(Self::Normal { mean, std_dev })
    }

    pub fn lognormal(mean_of_log: f64, std_dev_of_log: f64) -> Checked<Self> {
        let check = Check("lognormal");
        check.finite("mean_of_log", mean_of_log)?;
        check.at_least("std_dev_of_log", std_dev_of_log, 0.0)?;
        Ok(Self::Lognormal { mean_of_log, std_dev_of_log })
    }

    pub fn lognormal_mean(mean: f64, std_dev: f64) -> Checked<Self> {
        let check = Check("lognormal_mean");
        check.positive("mean", mean)?;
        check.at_least("std_dev", std_dev, 0.0)?;
        let variance_of_log = libm::log1p((std_dev / mean) * (std_dev / mean));
        check.finite("the square of std_dev / mean", variance_of_log)?;
        let mean_of_log = libm::log(mean) - variance_of_log / 2.0;
        let base = Self::Lognormal { mean_of_log, std_dev_of_log: libm::sqrt(variance_of_log) };
        base.changed(check, Change::GivenByMean { mean, std_dev })
    }

    pub fn triangular(min: f64, mode: f64, max: f64) -> Checked<Self> {
        let check = Check("triangular");
        check.finite("min", min)?;
        check.at_least("max", max, min)?;
        check.within("mode", mode, min, max)?;
        check.finite("max - min", max - min)?;
        Ok(Self::Triangular { min, mode, max })
    }

    pub fn gamma(shape: f64, scale: f64) -> Checked<Self> {
        let check = Check("gamma");
        check.within("shape", shape, LEAST_SHAPE, MOST)?;
        check.positive("scale", scale)?;
        Ok(Self::Gamma { shape, scale })
    }

    pub fn erlang(stages: u64, rate_per_stage: f64) -> Checked<Self> {
        let check = Check("erlang");
        check.within("stages", stages, 1, MOST as u64)?;
        check.positive("rate_per_stage", rate_per_stage)?;
        let stages = stages as f64;
        Ok(Self::Erlang { stages, rate_per_stage })
    }

    pub fn weibull(shape: f64, scale: f64) -> Checked<Self> {
        let check = Check("weibull");
        check.positive("shape", shape)?;
        check.positive("scale", scale)?;
        Ok(Self::Weibull { shape, scale })
    }

    pub fn beta(alpha: f64, beta: f64) -> Checked<Self> {
        let check = Check("beta");
        check.within("alpha", alpha, LEAST_BETA_SHAPE, MOST_BETA_SHAPE)?;
        check.within("beta", beta, LEAST_BETA_SHAPE, MOST_BETA_SHAPE)?;
        Ok(Self::Beta { alpha, beta })
    }

    pub fn pareto(shape: f64, minimum: f64) -> Checked<Self> {
        let check = Check("pareto");
        check.positive("shape", shape)?;
        check.positive("minimum", minimum)?;
        Ok(Self::Pareto { shape, minimum })
    }

    pub fn poisson(mean: f64) -> Checked<Self> {
        Check("poisson").within("mean", mean, 0.0, MOST)?;
        Ok(Self::Poisson(Poisson::new(mean)))
    }

    pub fn binomial(trials: u64, success_probability: f64) -> Checked<Self> {
        let check = Check("binomial");
        check.within("trials", trials, 0, MOST as u64)?;
        check.within("success_probability", success_probability, 0.0, 1.0)?;
        Ok(Self::Binomial(Binomial::new(trials as f64, success_probability)))
    }

    pub fn geometric(success_probability: f64) -> Checked<Self> {
        let (check, p) = (Check("geometric"), success_probability);
        let holds = 0.0 < p && p <= 1.0;
        check.require("success_probability", p, holds, "above 0 and at most 1")?;
        Ok(Self::Geometric { success_probability, rate: -libm::log1p(-p) })
    }

    pub fn empirical(observations: Vec<f64>) -> Checked<Self> {
        let check = Check("empirical");
        check.not_empty("the number of observations", &observations)?;
        for &observation in &observations {
            check.finite("each observation", observation)?;
        }
        Ok(Self::Empirical(Empirical::new(observations)))
    }

    pub fn weighted(pairs: Vec<(f64, f64)>) -> Checked<Self> {
        let check = Check("weighted");
        check.not_empty("the number of pairs", &pairs)?;
        for &(value, weight) in &pairs {
            check.finite("each value", value)?;
            check.at_least("each weight", weight, 0.0)?;
        }
        Weighted::new(pairs)
            .map(Self::Weighted)
            .map_err(|total| check.failure("the sum of the weights", total, POSITIVE))
    }

    pub fn shifted(self, offset: f64) -> Checked<Self> {
        let check = Check("shifted");
        check.finite("offset", offset)?;
        self.changed(check, Change::Shifted(offset))
    }

    pub fn scaled(self, factor: f64) -> Checked<Self> {
        let check = Check("scaled");
        check.positive("factor", factor)?;
        self.changed(check, Change::Scaled(factor))
    }

    pub fn truncated(self, low: f64, high: f64) -> Checked<Self> {
        let (check, base) = (Check("truncated"), Dist(self));
        check.require("low", low, !low.is_nan(), "a number")?;
        check.require("high", high, high >= low, format_args!("at least {low:?}"))?;
        let window = Window::new(&base, low, high);
        check.at_least("the probability from low to high", window.probability(), LEAST_WINDOW)?;
        base.0.changed(check, Change::Truncated(window))
    }

    fn changed(self, check: Check, change: Change) -> Checked<Self> {
        let bases = std::iter::successors(Some(&self), |family| match family {
            Self::Changed(changed) => Some(&changed.base.0),
            _ => None,
        });
        check.within("the number of changes", bases.count(), 1, MOST_CHANGES)?;
        Ok(Self::Changed(Arc::new(Changed { base: Dist(self), change })))
    }
}

const POSITIVE: &str = "positive and finite";

/// Checks the parameters of the named distribution. NaN fails every check.
#[derive(Clone, Copy)]
struct Check(&'static str);

impl Check {
    fn finite(self, name: &'static str, value: f64) -> Checked<()> {
        self.require(name, value, value.is_finite(), "finite")
    }

    fn positive(self, name: &'static str, value: f64) -> Checked<()> {
        self.require(name, value, value.is_finite() && value > 0.0, POSITIVE)
    }

    fn at_least(self, name: &'static str, value: f64, least: f64) -> Checked<()> {
        let holds = value.is_finite() && value >= least;
        self.require(name, value, holds, format_args!("finite and at least {least:?}"))
    }

    fn within<T: PartialOrd + fmt::Debug>(
        self,
        name: &'static str,
        value: T,
        least: T,
        most: T,
    ) -> Checked<()> {
        let holds = least <= value && value <= most;
        self.require(name, value, holds, format_args!("from {least:?} to {most:?}"))
    }

    fn not_empty<T>(self, name: &'static str, items: &[T]) -> Checked<()> {
        self.require(name, items.len(), !items.is_empty(), "at least 1")
    }

    fn require(
        self,
        name: &'static str,
        value: impl fmt::Debug,
        holds: bool,
        requirement: impl fmt::Display,
    ) -> Checked<()> {
        if holds { Ok(()) } else { Err(self.failure(name, value, requirement)) }
    }

    #[cold]
    fn failure(
        self,
        parameter: &'static str,
        value: impl fmt::Debug,
        requirement: impl fmt::Display,
    ) -> BadParameter {
        BadParameter {
            distribution: self.0,
            parameter,
            requirement: requirement.to_string(),
            value: format!("{value:?}"),
        }
    }
}
