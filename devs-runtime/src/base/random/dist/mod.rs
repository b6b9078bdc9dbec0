//! Probability distributions whose samples are the same on every platform.

mod beta;
mod binomial;
mod changed;
mod constructors;
mod counting;
mod display;
#[cfg(feature = "fit")]
mod fit;
mod gamma;
mod normal;
mod parse;
mod poisson;
mod table;
mod validate;
mod ziggurat;

#[cfg(feature = "fit")]
pub use fit::{Fit, FitError, Fits};
pub use parse::ParseDistError;

use super::Uniforms;
use super::maths::unit_exponential;
use binomial::Binomial;
use changed::Changed;
use libm::{ceil, exp, log, sqrt};
use poisson::Poisson;
use std::sync::Arc;
use table::{Empirical, Weighted};

/// A probability distribution, cheap to clone, that prints like the call that made it.
///
/// The same source gives the same samples, bit for bit, in every build and on every platform.
///
/// ```
/// use devs_runtime::{Dist, Mrg32k3a};
///
/// let service = Dist::triangular(1.0, 3.0, 9.0);
/// assert_eq!(service.to_string(), "triangular(1.0, 3.0, 9.0)");
/// assert_eq!(service.quantile(0.25), 3.0);
/// assert!(service.sample(&mut Mrg32k3a::default()) > 1.0);
/// ```
///
/// # Panics
///
/// Each constructor panics, naming the parameter, if one is NaN, infinite or out of its range.
#[derive(Clone)]
pub struct Dist(Family);

/// A distribution's parameters, valid by construction: see [`validate`].
#[derive(Clone)]
enum Family {
    Constant(f64),
    Uniform {
        low: f64,
        high: f64,
    },
    /// `rate` is kept only for printing, where the modeller gave one.
    Exponential {
        mean: f64,
        rate: Option<f64>,
    },
    Normal {
        mean: f64,
        std_dev: f64,
    },
    Lognormal {
        mean_of_log: f64,
        std_dev_of_log: f64,
    },
    Triangular {
        min: f64,
        mode: f64,
        max: f64,
    },
    Gamma {
        shape: f64,
        scale: f64,
    },
    Erlang {
        stages: f64,
        rate_per_stage: f64,
    },
    Weibull {
        shape: f64,
        scale: f64,
    },
    Beta {
        alpha: f64,
        beta: f64,
    },
    Pareto {
        shape: f64,
        minimum: f64,
    },
    Poisson(Poisson),
    Binomial(Binomial),
    /// `rate` is that of the exponential distribution whose ceiling this is.
    Geometric {
        success_probability: f64,
        rate: f64,
    },
    Empirical(Empirical),
    Weighted(Weighted),
    InverseCdf(Arc<dyn Fn(f64) -> f64 + Send + Sync>),
    Changed(Arc<Changed>),
}

impl Dist {
    /// Draws one value.
    ///
    /// It is the [`quantile`](Self::quantile) of one uniform, except that normal, lognormal, gamma,
    /// Erlang, beta, Poisson and binomial use faster exact methods unless the source
    /// [wants inversion](Uniforms::wants_inversion).
    #[inline]
    pub fn sample<U: Uniforms + ?Sized>(&self, source: &mut U) -> f64 {
        match self.0 {
            // A constant draws too, so that putting one in shifts no later sample.
            Family::Constant(_) | Family::Uniform { .. } | Family::Exponential { .. } => {
                self.invert(source.uniform())
            }
            _ => self.sample_out_of_line(source),
        }
    }

    /// The least value that has probability `u` or more at or below it.
    ///
    /// # Panics
    ///
    /// Unless `u` is strictly between 0 and 1.
    #[track_caller]
    pub fn quantile(&self, u: f64) -> f64 {
        assert!(
            0.0 < u && u < 1.0,
            "quantile of {self}: u must be strictly between 0 and 1, but is {u:?}"
        );
        self.invert(u)
    }

    #[inline(never)]
    fn sample_out_of_line<U: Uniforms + ?Sized>(&self, source: &mut U) -> f64 {
        match self.0 {
            _ if source.wants_inversion() => self.invert(source.uniform()),
            Family::Normal { mean, std_dev } => mean + std_dev * ziggurat::sample(source),
            Family::Lognormal { mean_of_log, std_dev_of_log } => {
                exp(mean_of_log + std_dev_of_log * ziggurat::sample(source))
            }
            Family::Gamma { shape, scale } => gamma::sample(shape, source) * scale,
            Family::Erlang { stages, rate_per_stage } => {
                gamma::sample(stages, source) / rate_per_stage
            }
            Family::Beta { alpha, beta } => beta::sample(alpha, beta, source),
            Family::Poisson(poisson) => poisson.sample(source),
            Family::Binomial(binomial) => binomial.sample(source),
            Family::Changed(ref changed) => changed.sample(source),
            _ => self.invert(source.uniform()),
        }
    }

    #[inline(always)]
    fn invert(&self, u: f64) -> f64 {
        match self.0 {
            Family::Constant(value) => value,
            Family::Uniform { low, high } => low + (high - low) * u,
            Family::Exponential { mean, .. } => mean * unit_exponential(u),
            Family::Normal { mean, std_dev } => mean + std_dev * normal::quantile(u),
            Family::Lognormal { mean_of_log, std_dev_of_log } => {
                exp(mean_of_log + std_dev_of_log * normal::quantile(u))
            }
            Family::Triangular { min, mode, max } => triangular_quantile(min, mode, max, u),
            Family::Gamma { shape, scale } => gamma::quantile(shape, u) * scale,
            Family::Erlang { stages, rate_per_stage } => {
                gamma::quantile(stages, u) / rate_per_stage
            }
            Family::Weibull { shape, scale } => scale * exp(log(unit_exponential(u)) / shape),
            Family::Beta { alpha, beta } => beta::quantile(alpha, beta, u),
            Family::Pareto { shape, minimum } => minimum * exp(unit_exponential(u) / shape),
            Family::Poisson(poisson) => poisson.quantile(u),
            Family::Binomial(binomial) => binomial.quantile(u),
            Family::Geometric { rate, .. } => geometric_quantile(rate, u),
            Family::Empirical(ref table) => table.quantile(u),
            Family::Weighted(ref table) => table.quantile(u),
            Family::InverseCdf(ref quantile) => quantile(u),
            Family::Changed(ref changed) => changed.quantile(u),
        }
    }
}

impl Default for Dist {
    /// Uniform from 0 to 1.
    fn default() -> Self {
        Self::uniform(0.0, 1.0)
    }
}

fn triangular_quantile(min: f64, mode: f64, max: f64, u: f64) -> f64 {
    let width = max - min;
    if width == 0.0 {
        return mode;
    }
    let rising = (mode - min) / width;
    if u <= rising {
        (min + width * sqrt(u * rising)).min(mode)
    } else {
        (max - width * sqrt((1.0 - u) * (1.0 - rising))).max(mode)
    }
}

fn geometric_quantile(rate: f64, u: f64) -> f64 {
    // Without this, rounding could lift an exact tie to the next count.
    const JUST_UNDER_ONE: f64 = 1.0 - 4.0 * f64::EPSILON;
    ceil(unit_exponential(u) / rate * JUST_UNDER_ONE).max(1.0)
}
