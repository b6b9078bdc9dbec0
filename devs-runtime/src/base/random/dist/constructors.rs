//! The public constructors, which turn a bad parameter into a panic at the caller.

use super::validate::BadParameter;
use super::{Dist, Family};
use std::sync::Arc;

impl Dist {
    /// Always `value`.
    #[track_caller]
    pub fn constant(value: f64) -> Self {
        Self::or_panic(Family::constant(value))
    }

    /// Uniform from `low` to `high`, which may be equal.
    #[track_caller]
    pub fn uniform(low: f64, high: f64) -> Self {
        Self::or_panic(Family::uniform(low, high))
    }

    /// Exponential with a positive `mean`.
    #[track_caller]
    pub fn exponential_mean(mean: f64) -> Self {
        Self::or_panic(Family::exponential_mean(mean))
    }

    /// Exponential with a positive `rate`: its mean is `1 / rate`.
    #[track_caller]
    pub fn exponential_rate(rate: f64) -> Self {
        Self::or_panic(Family::exponential_rate(rate))
    }

    /// Normal, with a `std_dev` of 0 or more. Samples can be negative, which a delay cannot.
    #[track_caller]
    pub fn normal(mean: f64, std_dev: f64) -> Self {
        Self::or_panic(Family::normal(mean, std_dev))
    }

    /// The exponential of a normal sample. The parameters describe that normal, not the result.
    #[track_caller]
    pub fn lognormal(mean_of_log: f64, std_dev_of_log: f64) -> Self {
        Self::or_panic(Family::lognormal(mean_of_log, std_dev_of_log))
    }

    /// The lognormal whose samples have this positive `mean` and this `std_dev`.
    #[track_caller]
    pub fn lognormal_mean(mean: f64, std_dev: f64) -> Self {
        Self::or_panic(Family::lognormal_mean(mean, std_dev))
    }

    /// Triangular, with `min <= mode <= max`.
    #[track_caller]
    pub fn triangular(min: f64, mode: f64, max: f64) -> Self {
        Self::or_panic(Family::triangular(min, mode, max))
    }

    /// Gamma with mean `shape * scale`: `shape` from 0.001 to 1e7, and a positive `scale`.
    #[track_caller]
    pub fn gamma(shape: f64, scale: f64) -> Self {
        Self::or_panic(Family::gamma(shape, scale))
    }

    /// The sum of 1 to 1e7 exponential `stages`, each at a positive rate.
    #[track_caller]
    pub fn erlang(stages: u64, rate_per_stage: f64) -> Self {
        Self::or_panic(Family::erlang(stages, rate_per_stage))
    }

    /// Weibull, with a positive `shape` and `scale`.
    #[track_caller]
    pub fn weibull(shape: f64, scale: f64) -> Self {
        Self::or_panic(Family::weibull(shape, scale))
    }

    /// Beta, on 0 to 1, with each shape from 0.05 to 10,000.
    #[track_caller]
    pub fn beta(alpha: f64, beta: f64) -> Self {
        Self::or_panic(Family::beta(alpha, beta))
    }

    /// Pareto of type I: values from a positive `minimum` up, with a positive `shape`.
    #[track_caller]
    pub fn pareto(shape: f64, minimum: f64) -> Self {
        Self::or_panic(Family::pareto(shape, minimum))
    }

    /// Poisson, with a `mean` from 0 to 1e7.
    #[track_caller]
    pub fn poisson(mean: f64) -> Self {
        Self::or_panic(Family::poisson(mean))
    }

    /// The number of successes in 0 to 1e7 `trials`.
    #[track_caller]
    pub fn binomial(trials: u64, success_probability: f64) -> Self {
        Self::or_panic(Family::binomial(trials, success_probability))
    }

    /// The number of trials up to and including the first success: 1, 2, and so on.
    #[track_caller]
    pub fn geometric(success_probability: f64) -> Self {
        Self::or_panic(Family::geometric(success_probability))
    }

    /// One of the `observations`, each equally likely. Nothing is interpolated between them.
    #[track_caller]
    pub fn empirical(observations: impl IntoIterator<Item = f64>) -> Self {
        Self::or_panic(Family::empirical(observations.into_iter().collect()))
    }

    /// One value from `(value, weight)` pairs, in proportion to its weight.
    ///
    /// Weights are 0 or more, not all 0, and need not sum to 1.
    ///
    /// ```
    /// # use devs_runtime::Dist;
    /// let party = Dist::weighted([(1.0, 70.0), (2.0, 20.0), (5.0, 10.0)]);
    /// assert_eq!([0.5, 0.8, 0.95].map(|u| party.quantile(u)), [1.0, 2.0, 5.0]);
    /// ```
    #[track_caller]
    pub fn weighted(pairs: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self::or_panic(Family::weighted(pairs.into_iter().collect()))
    }

    /// Your own distribution, given by its quantile function of a `u` strictly between 0 and 1.
    ///
    /// Its samples are as portable as the function: `f64::ln` and the like vary by platform.
    ///
    /// ```
    /// # use devs_runtime::Dist;
    /// // The distance from the centre of a point anywhere in a disc of radius 8.
    /// let distance = Dist::inverse_cdf(|u| 8.0 * u.sqrt());
    /// assert_eq!(distance.quantile(0.25), 4.0);
    /// ```
    pub fn inverse_cdf(quantile: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self(Family::InverseCdf(Arc::new(quantile)))
    }

    /// This distribution with `offset` added to every value.
    ///
    /// ```
    /// # use devs_runtime::Dist;
    /// let job = Dist::uniform(0.0, 8.0).shifted(2.0);
    /// assert_eq!(job.quantile(0.25), 4.0);
    /// assert_eq!(job.to_string(), "uniform(0.0, 8.0).shifted(2.0)");
    /// ```
    #[must_use]
    #[track_caller]
    pub fn shifted(self, offset: f64) -> Self {
        Self::or_panic(self.0.shifted(offset))
    }

    /// This distribution with every value multiplied by a positive `factor`.
    #[must_use]
    #[track_caller]
    pub fn scaled(self, factor: f64) -> Self {
        Self::or_panic(self.0.scaled(factor))
    }

    /// This distribution, given that the value is from `low` to `high`, both included. Either may
    /// be infinite, and the range must have a probability of 1e-9 or more.
    ///
    /// Values outside the range are left out, not moved to its ends, and the mean changes.
    ///
    /// ```
    /// # use devs_runtime::Dist;
    /// let delay = Dist::normal(1.0, 2.0).truncated(0.0, f64::INFINITY);
    /// assert!(delay.quantile(0.001) > 0.0);
    /// ```
    #[must_use]
    #[track_caller]
    pub fn truncated(self, low: f64, high: f64) -> Self {
        Self::or_panic(self.0.truncated(low, high))
    }

    #[track_caller]
    fn or_panic(checked: Result<Family, BadParameter>) -> Self {
        match checked {
            Ok(family) => Self(family),
            Err(bad) => panic!("{bad}"),
        }
    }
}
