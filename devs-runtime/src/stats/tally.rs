//! One value for each observation.

use super::distribution::Distribution;
use super::quantity::finite;
use super::sketch::Sketch;
use super::{Moments, Quantity, Report, Statistic};

/// Observations are kept as they are until they take about as much room as a sketch.
const KEPT_EXACTLY: usize = 2048;
/// After that they wait in batches that fit the fastest cache.
const BATCH: usize = 256;

/// Summarises observations, such as waits.
///
/// It reports `count`, `mean`, `deviation`, `least`, `greatest`, the quantiles `p50`, `p90`, `p95`
/// and `p99`, and a [histogram](Report::histogram).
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
#[cfg_attr(feature = "serde", serde(from = "SavedTally"))]
pub struct Tally {
    recent: Vec<f64>,
    earlier: Option<Box<Digest>>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Digest {
    moments: Moments,
    sketch: Sketch,
}

impl Tally {
    /// Adds an observation.
    ///
    /// # Panics
    ///
    /// If it is NaN or infinite.
    #[inline]
    #[track_caller]
    pub fn record(&mut self, value: impl Quantity) {
        let value = finite(value);
        if self.recent.len() == self.recent.capacity() {
            self.make_room();
        }
        self.recent.push(value);
    }

    #[cold]
    fn make_room(&mut self) {
        let batch = if self.earlier.is_some() { BATCH } else { KEPT_EXACTLY };
        if self.recent.len() < batch {
            return;
        }
        let digest = self.earlier.get_or_insert_with(|| {
            Box::new(Digest { moments: Moments::EMPTY, sketch: Sketch::default() })
        });
        digest.moments = digest.moments.merged(Moments::of(&self.recent));
        digest.sketch.absorb(&mut self.recent);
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
    /// 2,048 observations, and within 0.4% after that.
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

    fn moments(&self) -> Moments {
        let earlier = self.earlier.as_ref().map_or(Moments::EMPTY, |digest| digest.moments);
        earlier.merged(Moments::of(&self.recent))
    }

    fn distribution(&self) -> Distribution {
        let moments = self.moments();
        let Some((least, greatest)) = moments.least().zip(moments.greatest()) else {
            return Distribution { moments, cells: Vec::new() };
        };
        let earlier = self.earlier.iter().flat_map(|digest| digest.sketch.cells());
        let earlier = earlier.map(|(value, count)| (value.clamp(least, greatest), count));
        let mut cells: Vec<_> =
            self.recent.iter().map(|&value| (value, 1)).chain(earlier).collect();
        cells.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        Distribution { moments, cells }
    }
}

impl Statistic for Tally {
    fn reset(&mut self) {
        *self = Self::default();
    }

    fn report(&self, name: String, report: &mut Report) {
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
        report.add(name, measures).histogram = Some(distribution.histogram());
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct SavedTally {
    recent: Vec<f64>,
    earlier: Option<Box<Digest>>,
}

/// The capacity decides when values are digested, and so the last digit of a mean.
#[cfg(feature = "serde")]
impl From<SavedTally> for Tally {
    fn from(SavedTally { recent: values, earlier }: SavedTally) -> Self {
        let capacity = if earlier.is_some() { BATCH } else { values.len().next_power_of_two() };
        let mut recent = Vec::with_capacity(capacity);
        recent.extend(values);
        Self { recent, earlier }
    }
}
