//! How narrow an interval must be.

use super::Estimate;
use crate::base::wording::rounded;
use std::fmt;
use std::str::FromStr;

/// The greatest half-width to accept at 95%. As text it is `0.1`, or `5%` of the mean.
/// It is also the size of a [tolerance](super::Study::tolerance).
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

    /// In the unit of a value of this size.
    pub(super) fn of(self, size: f64) -> f64 {
        match self {
            Self::Absolute(bound) => bound,
            Self::Percent(percent) => size.abs() * percent / 100.0,
        }
    }

    /// Why the estimate does not meet this precision, if it does not.
    pub(super) fn shortfall(self, estimate: Estimate) -> Option<String> {
        let Some((mean, half_width)) = estimate.mean().zip(estimate.half_width()) else {
            return Some("fewer than two replications gave a value".to_owned());
        };
        let bound = self.of(mean);
        if half_width == 0.0 {
            // A rare event that has not happened yet looks just like this.
            let (count, mean) = (estimate.replications(), rounded(Some(mean)));
            Some(format!("its {count} values were all equal, to {mean}, so its spread is unknown"))
        } else {
            (half_width > bound).then(|| format!("it is {estimate}, and {self} was asked for"))
        }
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
