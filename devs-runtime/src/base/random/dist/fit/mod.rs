//! Fitting distributions to observations, by maximum likelihood.

mod continuous;
mod counts;
mod root;

use super::validate::BadParameter;
use super::{Dist, Family};
use crate::base::wording::{debug_as_display, rounded};
use std::fmt;

/// The distributions that [`Dist::fit`] found, best first. It prints as a table.
pub struct Fits {
    ranked: Vec<Fit>,
    left_out: Vec<(&'static str, String)>,
}

/// One family of distributions, with the parameters that make the observations most likely.
pub struct Fit {
    family: &'static str,
    curve: Curve,
    log_likelihood: f64,
    distance: f64,
}

/// Why observations cannot be fitted.
#[derive(Clone, PartialEq, Eq)]
pub struct FitError(String);

type Function = Box<dyn Fn(f64) -> f64 + Send + Sync>;

struct Curve {
    dist: Dist,
    parameters: u8,
    ln_density: Function,
    /// The probability at or below a value.
    cumulative: Function,
}

/// Takes sorted observations. The error says why the family does not suit them.
type Estimator = fn(&[f64]) -> Result<Curve, String>;

impl Dist {
    /// Fits the exponential, gamma, Weibull, lognormal, normal, uniform, Pareto and beta
    /// distributions by maximum likelihood, and ranks them by [`Fit::aic`]. It needs the feature `fit`.
    ///
    /// ```
    /// # use devs_runtime::Dist;
    /// let minutes = [0.2, 0.5, 0.9, 1.4, 2.0, 3.0, 4.5, 7.5];
    /// let fits = Dist::fit(minutes)?;
    /// assert_eq!(fits.best().dist().to_string(), "exponential_mean(2.5)");
    /// # Ok::<(), devs_runtime::FitError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an observation is NaN or infinite, or no two differ.
    pub fn fit(observations: impl IntoIterator<Item = f64>) -> Result<Fits, FitError> {
        Fits::new(observations.into_iter().collect(), &continuous::FAMILIES, 0.0)
    }

    /// As [`fit`](Self::fit), with the Poisson and geometric distributions.
    ///
    /// # Errors
    ///
    /// If no two counts differ, or they are too large for either family.
    pub fn fit_counts(counts: impl IntoIterator<Item = u64>) -> Result<Fits, FitError> {
        Fits::new(counts.into_iter().map(|count| count as f64).collect(), &counts::FAMILIES, 1.0)
    }
}

impl Fits {
    /// `step` is the distance between neighbouring values that the families can give.
    fn new(
        mut values: Vec<f64>,
        families: &[(&'static str, Estimator)],
        step: f64,
    ) -> Result<Self, FitError> {
        if let Some(index) = values.iter().position(|value| !value.is_finite()) {
            return Err(FitError(format!("observation {} is {}", index + 1, values[index])));
        }
        values.sort_by(f64::total_cmp);
        if values.first() == values.last() {
            return Err(FitError(match values.first() {
                Some(value) => format!("every observation is {value}: use `constant({value})`"),
                None => "there are no observations".to_owned(),
            }));
        }
        let mut fits = Self { ranked: Vec::new(), left_out: Vec::new() };
        for &(family, estimator) in families {
            match estimator(&values).and_then(|curve| Fit::new(family, curve, &values, step)) {
                Ok(fit) => fits.ranked.push(fit),
                Err(reason) => fits.left_out.push((family, reason)),
            }
        }
        fits.ranked.sort_by(|a, b| a.aic().total_cmp(&b.aic()));
        match &fits.left_out[..] {
            [(family, reason), ..] if fits.ranked.is_empty() => {
                Err(FitError(format!("no family suits them; as for {family}, {reason}")))
            }
            _ => Ok(fits),
        }
    }

    /// The fit with the lowest [`aic`](Fit::aic).
    #[must_use]
    pub fn best(&self) -> &Fit {
        &self.ranked[0]
    }

    /// Every fit, best first.
    #[must_use]
    pub fn ranked(&self) -> &[Fit] {
        &self.ranked
    }

    /// Each family that does not suit the observations, with the reason.
    pub fn left_out(&self) -> impl Iterator<Item = (&str, &str)> {
        self.left_out.iter().map(|(family, reason)| (*family, reason.as_str()))
    }
}

impl Fit {
    fn new(family: &'static str, curve: Curve, sorted: &[f64], step: f64) -> Result<Self, String> {
        let log_likelihood: f64 = sorted.iter().map(|&value| (curve.ln_density)(value)).sum();
        if !log_likelihood.is_finite() {
            return Err("its likelihood is beyond the range of a float".to_owned());
        }
        let (mut seen, mut distance) = (0, 0f64);
        let share = |count: usize| count as f64 / sorted.len() as f64;
        for equal in sorted.chunk_by(|a, b| a == b) {
            let before = (curve.cumulative)(equal[0] - step) - share(seen);
            seen += equal.len();
            distance = distance.max(before).max(share(seen) - (curve.cumulative)(equal[0]));
        }
        Ok(Self { family, curve, log_likelihood, distance })
    }

    /// The family's name, such as `gamma`.
    #[must_use]
    pub fn family(&self) -> &'static str {
        self.family
    }

    /// The fitted distribution.
    #[must_use]
    pub fn dist(&self) -> Dist {
        self.curve.dist.clone()
    }

    /// Akaike's information criterion: twice the number of parameters, less twice the logarithm of
    /// the likelihood. Lower is better, and a difference under 2 means little.
    #[must_use]
    pub fn aic(&self) -> f64 {
        2.0 * (f64::from(self.curve.parameters) - self.log_likelihood)
    }

    /// The Kolmogorov–Smirnov distance: the widest gap between the share of the observations at or
    /// below a value and the fitted probability of that.
    #[must_use]
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// The probability at or below `value`, for drawing the fit over the observations.
    #[must_use]
    pub fn cumulative(&self, value: f64) -> f64 {
        (self.curve.cumulative)(value)
    }
}

impl Curve {
    /// `cumulative` is asked only about values from `least` to `greatest`.
    fn new(
        family: Result<Family, BadParameter>,
        parameters: u8,
        (least, greatest): (f64, f64),
        ln_density: impl Fn(f64) -> f64 + Send + Sync + 'static,
        cumulative: impl Fn(f64) -> f64 + Send + Sync + 'static,
    ) -> Result<Self, String> {
        let cumulative = move |value: f64| match value {
            _ if value.is_nan() => value,
            _ if value < least => 0.0,
            _ if value >= greatest => 1.0,
            _ => cumulative(value),
        };
        let dist = Dist(family.map_err(|bad| bad.to_string())?);
        Ok(Self {
            dist,
            parameters,
            ln_density: Box::new(ln_density),
            cumulative: Box::new(cumulative),
        })
    }
}

fn mean_of(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    values.iter().map(|&value| term(value)).sum::<f64>() / values.len() as f64
}

impl fmt::Display for Fits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:>12}  {:>8}  distribution", "AIC", "distance")?;
        for fit in &self.ranked {
            writeln!(f, "{:>12.1}  {:>8.4}  {}", fit.aic(), fit.distance, fit.curve.dist)?;
        }
        self.left_out().try_for_each(|(family, reason)| writeln!(f, "Not {family}: {reason}."))
    }
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [aic, distance] = [self.aic(), self.distance].map(|value| rounded(Some(value)));
        write!(f, "{} with AIC {aic} and distance {distance}", self.curve.dist)
    }
}

impl fmt::Display for FitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot fit the observations: {}", self.0)
    }
}

debug_as_display!(Fits);
debug_as_display!(Fit);
debug_as_display!(FitError);

impl std::error::Error for FitError {}
