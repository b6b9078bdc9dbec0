//! One value for each observation.

use super::digest::Digest;
use super::distribution::{Cell, Distribution};
use super::limit::Limit;
use super::quantity::finite;
use super::{Moments, Quantity, Reporter, Statistic};
use crate::Time;

/// Observations are kept as they are until they take about as much room as a sketch.
const KEPT_EXACTLY: usize = 2048;
/// After that they wait in batches that fit the fastest cache.
const BATCH: usize = 256;

/// Summarises observations, such as waits.
///
/// It reports `count`, `mean`, `deviation`, `least`, `greatest`, the quantiles `p50`, `p90`, `p95`
/// and `p99`, and a [histogram](super::Report::histogram).
///
/// ```
/// use devs_runtime::stats::Tally;
///
/// let mut waits = Tally::default();
/// assert_eq!(waits.mean(), None);
/// for wait in [1, 4, 7] {
///     waits.record(wait);
/// }
/// assert_eq!((waits.mean(), waits.deviation()), (Some(4.0), Some(3.0)));
/// assert_eq!(waits.quantile(0.9), Some(7.0));
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    recent: Vec<f64>,
    earlier: Option<Box<Digest>>,
    /// The observations made at this time are all in `recent`, so they can still be withdrawn.
    #[cfg_attr(feature = "serde", serde(default))]
    revocable_at: Time,
    #[cfg_attr(feature = "serde", serde(default))]
    limit: Option<Box<Limit>>,
}

impl Tally {
    /// A tally that also reports `within.count` and `within.share`: how many observations, and what
    /// share of them, are at or below `limit`. Both are exact, however many there are.
    ///
    /// ```
    /// # use devs_runtime::stats::Tally;
    /// let mut waits = Tally::with_limit(20);
    /// [0, 20, 21, 5].into_iter().for_each(|wait| waits.record(wait));
    /// assert_eq!(waits.share_within(), Some(0.75));
    /// ```
    ///
    /// # Panics
    ///
    /// If the limit is NaN.
    #[must_use]
    #[track_caller]
    pub fn with_limit(limit: impl Quantity) -> Self {
        let limit = limit.into_f64();
        assert!(!limit.is_nan(), "a tally's limit must be a number, and is NaN");
        Self { limit: Some(Box::new(Limit::new(limit))), ..Self::default() }
    }

    /// A tally with the same [limit](Self::with_limit), if any, and no observations.
    #[must_use]
    pub fn emptied(&self) -> Self {
        self.limit.as_ref().map_or_else(Self::default, |limit| Self::with_limit(limit.value()))
    }

    /// Adds an observation.
    ///
    /// # Panics
    ///
    /// If it is NaN or infinite.
    #[inline]
    #[track_caller]
    pub fn record(&mut self, value: impl Quantity) {
        let value = finite(value);
        if self.recent.len() >= if self.earlier.is_some() { BATCH } else { KEPT_EXACTLY } {
            self.digest();
        }
        self.recent.push(value);
    }

    /// As [`record`](Self::record), for an observation that may be [withdrawn](Self::withdraw)
    /// while the time is still `now`, as when a decision is revised within an instant.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// let mut waits = Tally::default();
    /// waits.record_revocably(3, Time::new(10));
    /// waits.record_revocably(5, Time::new(10));
    /// waits.withdraw(3);
    /// assert_eq!((waits.count(), waits.mean()), (1, Some(5.0)));
    /// ```
    ///
    /// # Panics
    ///
    /// If it is NaN or infinite.
    #[inline]
    #[track_caller]
    pub fn record_revocably(&mut self, value: impl Quantity, now: Time) {
        match std::mem::replace(&mut self.revocable_at, now) == now {
            true => self.recent.push(finite(value)),
            false => self.record(value),
        }
    }

    /// Takes back an observation that was [recorded revocably](Self::record_revocably) at this
    /// same time, with no plain `record` since.
    ///
    /// # Panics
    ///
    /// If it was not recorded in that way, and the tally no longer has it.
    #[track_caller]
    pub fn withdraw(&mut self, value: impl Quantity) {
        let value = finite(value);
        let Some(place) = self.recent.iter().rposition(|&recent| recent == value) else {
            panic!("{value} was not recorded revocably at this time, so it cannot be withdrawn");
        };
        self.recent.remove(place);
    }

    /// Adds all the observations of another. Limits are left out, since each tally may have its own.
    pub(super) fn merge(&mut self, other: &Self) {
        if let Some(theirs) = &other.earlier {
            match &mut self.earlier {
                Some(ours) => ours.merge(theirs),
                None => self.earlier = Some(theirs.clone()),
            }
        }
        other.recent.iter().for_each(|&value| self.record(value));
    }

    #[cold]
    fn digest(&mut self) {
        if let Some(limit) = &mut self.limit {
            limit.absorb(&self.recent);
        }
        self.earlier.get_or_insert_default().absorb(&mut self.recent);
        self.recent.clear();
        self.recent.shrink_to(BATCH);
    }

    /// The number of observations.
    #[inline]
    #[must_use]
    pub fn count(&self) -> u64 {
        self.earlier.as_ref().map_or(0, |digest| digest.moments.count) + self.recent.len() as u64
    }

    /// The mean, if there is an observation.
    #[must_use]
    pub fn mean(&self) -> Option<f64> {
        self.moments().mean()
    }

    /// The sample standard deviation, if there are two observations.
    #[must_use]
    pub fn deviation(&self) -> Option<f64> {
        self.moments().deviation()
    }

    /// The least observation.
    #[must_use]
    pub fn least(&self) -> Option<f64> {
        self.moments().least()
    }

    /// The greatest observation.
    #[must_use]
    pub fn greatest(&self) -> Option<f64> {
        self.moments().greatest()
    }

    /// The least observation with at least `share` of all at or below it. This is exact up to
    /// 2,048 observations. After that it is within 0.4% of the true value and within 1% of the
    /// observations' range, and it is a whole number if they all are.
    ///
    /// # Panics
    ///
    /// Unless `share` is from 0 to 1.
    #[must_use]
    #[track_caller]
    pub fn quantile(&self, share: f64) -> Option<f64> {
        assert!((0.0..=1.0).contains(&share), "a quantile's share is from 0 to 1, not {share}");
        self.distribution().quantile(share)
    }

    /// The share of the observations at or below the [limit](Self::with_limit), if there is a limit
    /// and an observation.
    #[must_use]
    pub fn share_within(&self) -> Option<f64> {
        let within = self.limit.as_ref()?.count(&self.recent);
        (self.count() > 0).then(|| within as f64 / self.count() as f64)
    }

    fn moments(&self) -> Moments {
        let earlier = self.earlier.as_ref().map_or(Moments::EMPTY, |digest| digest.moments);
        earlier.merged(Moments::of(&self.recent))
    }

    fn distribution(&self) -> Distribution {
        let exact = self.recent.iter().map(|&value| Cell { from: value, to: value, count: 1 });
        let cells = exact.chain(self.earlier.iter().flat_map(|digest| digest.cells()));
        let cells_are_whole = self.earlier.as_ref().is_some_and(|digest| digest.all_are_whole);
        Distribution::new(self.moments(), cells.collect(), cells_are_whole)
    }
}

impl Statistic for Tally {
    fn reset(&mut self) {
        *self = self.emptied();
    }

    fn report(&self, name: &str, report: &mut Reporter<'_>) {
        let distribution = self.distribution();
        let moments = &distribution.moments;
        let measures = [
            ("count", Some(moments.count as f64)),
            ("mean", moments.mean()),
            ("deviation", moments.deviation()),
            ("least", moments.least()),
            ("greatest", moments.greatest()),
            ("p50", distribution.quantile(0.5)),
            ("p90", distribution.quantile(0.9)),
            ("p95", distribution.quantile(0.95)),
            ("p99", distribution.quantile(0.99)),
        ];
        let full_name = report.qualified(name);
        let histogram = match &mut report.report.detail {
            Some(detail) => {
                detail.tallies.insert(full_name.clone(), self.clone());
                None
            }
            None => report.report.has_plots.then(|| distribution.histogram()),
        };
        report.report.entry_or_new(full_name).set(measures).histogram = histogram;
        // `name[]` stands for a class that has not occurred, and which may come with a limit.
        if self.limit.is_some() || name.contains("[]") {
            let count = self.limit.as_ref().map_or(0, |limit| limit.count(&self.recent));
            let measures = [("count", Some(count as f64)), ("share", self.share_within())];
            report.set(&format!("{name}.within"), measures);
        }
    }
}
