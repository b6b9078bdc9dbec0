//! How narrow an interval must be.

use super::Estimate;
use std::fmt;
use std::str::FromStr;

/// The greatest half-width to accept at 95%. As text it is `0.1`, or `5%` of the mean.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
/// use devs_runtime::study::Precision;
///
/// // The count has a deviation of 10, so a half-width of 3 takes about 45 replications.
/// let study = Study::new(|()| Arrivals::new(1.0)).until(100);
/// let results = study.precision("arrived.count", Precision::Absolute(3.0)).run()?;
/// assert!(results.is_precise() && results.replications() > 10);
/// assert!(results.scenarios()[0].estimate("arrived.count").half_width().unwrap() <= 3.0);
/// # Ok::<(), devs_runtime::study::StudyError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    /// In the statistic's own unit.
    Absolute(f64),
    /// As a percentage of the mean.
    Percent(f64),
}

impl Precision {
    pub(super) fn is_valid(self) -> bool {
        let (Self::Absolute(bound) | Self::Percent(bound)) = self;
        bound > 0.0 && bound.is_finite()
    }

    pub(super) fn is_met_by(self, estimate: Estimate) -> bool {
        estimate.mean().zip(estimate.half_width()).is_some_and(|(mean, half_width)| match self {
            Self::Absolute(bound) => half_width <= bound,
            Self::Percent(percent) => half_width <= mean.abs() * percent / 100.0,
        })
    }
}

impl fmt::Display for Precision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absolute(bound) => write!(f, "{bound}"),
            Self::Percent(percent) => write!(f, "{percent}%"),
        }
    }
}

impl FromStr for Precision {
    type Err = std::num::ParseFloatError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.strip_suffix('%') {
            Some(percent) => percent.parse().map(Self::Percent),
            None => text.parse().map(Self::Absolute),
        }
    }
}
