//! A setting that may be a fixed time or a distribution.

use crate::{Dist, IntoTime, Time, TimeError};

/// A delay that is fixed or drawn at random. A constructor that takes `impl Into<TimeOrDist>`
/// accepts a [`Time`], a number or a [`Dist`].
#[derive(Clone, Debug)]
pub enum TimeOrDist {
    /// The same every time. Give it to [`Cx::check_setting`](crate::Cx::check_setting) in `start`.
    Fixed(Result<Time, TimeError>),
    /// Drawn afresh for each use.
    Random(Dist),
}

impl<D: IntoTime> From<D> for TimeOrDist {
    fn from(delay: D) -> Self {
        Self::Fixed(delay.try_into_interval())
    }
}

impl From<Dist> for TimeOrDist {
    fn from(dist: Dist) -> Self {
        Self::Random(dist)
    }
}
