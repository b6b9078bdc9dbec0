//! A value that persists, or changes at a steady rate.

use super::moments::{greater, lesser};
use super::quantity::finite;
use super::{Period, Quantity, Reporter, Statistic};
use crate::{Cx, Time};

/// The marks are thinned to half of this when there are so many.
const MOST_MARKS: usize = 128;

/// Follows a value through time, such as the length of a queue. It starts at 0.
///
/// It reports the time-weighted `mean`, the `least` and `greatest` values that lasted some time,
/// and a [series](super::Report::series) for plots.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// #[atomic]
/// struct Shelf {
///     #[input] take: f64,
///     #[stat(init = Level::new(10))] stock: Level,
/// }
///
/// impl Atomic for Shelf {
///     fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
///         self.stock.set(self.stock.value() - input.take.drain().sum::<f64>(), cx);
///     }
/// }
///
/// let mut sim = Simulation::new(Shelf::new());
/// sim.feed(1, |input| input.take.push(8.0))?;
/// sim.run_until(4)?;
/// assert_eq!(sim.report().get("stock.mean"), Some((10.0 + 3.0 * 2.0) / 4.0));
/// assert_eq!(sim.report().series("stock"), [(Time::ZERO, 10.0), (Time::new(1), 2.0)]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Level {
    value: f64,
    changed: Time,
    /// The integral from the first mark to `changed`, in ticks.
    area: f64,
    least: f64,
    greatest: f64,
    /// It is 0 while there is a slope, so that `set` needs one test for both rare cases.
    next_mark: Time,
    spacing: i64,
    /// Some of the times of change, with the area up to each.
    marks: Vec<(Time, f64)>,
    /// The value before the first mark. Only the report knows since when that counts.
    opening: f64,
    /// Boxed, since most levels never have any.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    slopes: Option<Box<Slopes>>,
}

/// Changes for each unit of time.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Slopes {
    /// From `changed` on.
    current: f64,
    /// Up to the first mark.
    opening: f64,
}

impl Default for Level {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Level {
    /// A level with another starting value, for `#[stat(init = Level::new(60))]`.
    ///
    /// # Panics
    ///
    /// If the value is NaN or infinite.
    #[must_use]
    #[track_caller]
    pub fn new(value: impl Quantity) -> Self {
        let value = finite(value);
        Self {
            value,
            changed: Time::ZERO,
            area: 0.0,
            least: f64::INFINITY,
            greatest: f64::NEG_INFINITY,
            next_mark: Time::ZERO,
            spacing: 1,
            marks: Vec::new(),
            opening: value,
            slopes: None,
        }
    }

    /// Holds `value` from now on.
    ///
    /// # Panics
    ///
    /// If the value is NaN or infinite.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, value: impl Quantity, cx: &Cx) {
        self.set_at(value, cx.now());
    }

    /// As [`set`](Self::set), for code that has the time and no `Cx`. The times must not decrease.
    ///
    /// # Panics
    ///
    /// If the value is NaN or infinite.
    #[inline]
    #[track_caller]
    pub fn set_at(&mut self, value: impl Quantity, now: Time) {
        let value = finite(value);
        if now >= self.next_mark {
            self.end_stretch(now);
        } else {
            self.advance(now);
        }
        self.value = value;
    }

    /// Starts from `value` now, and changes by `slope` in each unit of time until it is set again.
    ///
    /// ```
    /// use devs_runtime::prelude::*;
    ///
    /// #[atomic]
    /// struct Tank {
    ///     #[input] flow: f64,
    ///     #[stat] volume: Level,
    /// }
    ///
    /// impl Atomic for Tank {
    ///     fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
    ///         for flow in input.flow.drain() {
    ///             self.volume.ramp(self.volume.value_at(cx.now()), flow, cx);
    ///         }
    ///     }
    /// }
    ///
    /// let mut sim = Simulation::new(Tank::new());
    /// sim.feed(0, |input| input.flow.push(5.0))?;
    /// sim.feed(2, |input| input.flow.push(-1.0))?;
    /// sim.run_until(12)?;
    /// assert_eq!(sim.report().get("volume.mean"), Some(5.0));
    /// assert_eq!(sim.report().get("volume.greatest"), Some(10.0));
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the value or the slope is NaN or infinite.
    #[track_caller]
    pub fn ramp(&mut self, value: impl Quantity, slope: impl Quantity, cx: &Cx) {
        self.ramp_at(value, slope, cx.now());
    }

    /// As [`ramp`](Self::ramp), for code that has the time and no `Cx`. The times must not decrease.
    ///
    /// # Panics
    ///
    /// If the value or the slope is NaN or infinite.
    #[track_caller]
    pub fn ramp_at(&mut self, value: impl Quantity, slope: impl Quantity, now: Time) {
        let slope = finite(slope);
        self.set_at(value, now);
        if slope != 0.0 {
            self.slopes.get_or_insert_default().current = slope;
            self.next_mark = Time::ZERO;
        }
    }

    /// The value at `now`, which differs from the one last set only on a [`ramp`](Self::ramp).
    #[inline]
    #[must_use]
    pub fn value_at(&self, now: Time) -> f64 {
        match self.slopes().current {
            0.0 => self.value,
            slope => self.value + slope * (now - self.changed).as_f64(),
        }
    }

    /// The value last set. It outlasts the warm-up. On a ramp, see [`value_at`](Self::value_at).
    #[inline]
    #[must_use]
    pub fn value(&self) -> f64 {
        self.value
    }

    #[inline]
    fn advance(&mut self, now: Time) {
        if now > self.changed {
            self.area += self.value * (now.ticks() - self.changed.ticks()) as f64;
            self.least = lesser(self.least, self.value);
            self.greatest = greater(self.greatest, self.value);
            self.changed = now;
        }
    }

    #[inline]
    fn slopes(&self) -> Slopes {
        self.slopes.as_deref().copied().unwrap_or_default()
    }

    /// As `advance`, with or without a slope.
    fn advance_along_slope(&mut self, now: Time) {
        if now > self.changed {
            let (from, to) = (self.value, self.value_at(now));
            self.area += self.account_for(from, to, now - self.changed);
            (self.value, self.changed) = (to, now);
        }
    }

    /// Widens the range to hold a straight stretch, and gives its area.
    fn account_for(&mut self, from: f64, to: f64, length: Time) -> f64 {
        self.least = lesser(self.least, lesser(from, to));
        self.greatest = greater(self.greatest, greater(from, to));
        (from + (to - from) / 2.0) * length.ticks() as f64
    }

    /// Advances to `now`, makes a mark if one is due, and ends any slope.
    #[cold]
    fn end_stretch(&mut self, now: Time) {
        self.advance_along_slope(now);
        if now >= self.mark_due() {
            self.mark();
        }
        self.next_mark = self.mark_due();
        if let Some(slopes) = &mut self.slopes {
            slopes.current = 0.0;
        }
    }

    fn mark_due(&self) -> Time {
        let spacing = Time::from_ticks(self.spacing);
        self.marks.last().map_or(Time::ZERO, |mark| mark.0.saturating_add(spacing))
    }

    fn mark(&mut self) {
        let now = self.changed;
        if self.marks.is_empty() {
            self.reset();
        } else if self.marks.len() == MOST_MARKS {
            let spacing = (now - self.marks[0].0).ticks() / (MOST_MARKS / 2) as i64;
            self.marks.dedup_by(|later, kept| (later.0 - kept.0).ticks() < spacing);
            self.spacing = spacing;
        }
        self.marks.push((now, self.area));
    }

    /// This level with marks at both ends of the period, and every stretch accounted for.
    fn closed(&self, Period { from, to }: Period) -> Self {
        let mut level = self.clone();
        level.advance_along_slope(to);
        if level.marks.is_empty() {
            level.mark();
        }
        level.marks.push((to, level.area));
        let before = level.marks[0].0 - from;
        if before > Time::ZERO {
            let first = level.opening - level.slopes().opening * before.as_f64();
            let area = level.account_for(first, level.opening, before);
            level.marks.insert(0, (from, -area));
        }
        level.marks.dedup_by_key(|mark| mark.0);
        level
    }

    /// Rounding must not take a mean outside the values that were held.
    pub(super) fn within_range(&self, mean: f64) -> f64 {
        mean.clamp(self.least, self.greatest)
    }

    fn mean_between(&self, from: (Time, f64), to: (Time, f64)) -> f64 {
        self.within_range((to.1 - from.1) / (to.0 - from.0).ticks() as f64)
    }

    /// `mean` is given the closed level.
    pub(super) fn report_with(
        &self,
        name: &str,
        report: &mut Reporter<'_>,
        mean: impl FnOnce(&Self) -> Option<f64>,
    ) {
        let level = report.period().length().map(|_| self.closed(report.period()));
        let level = level.as_ref();
        let measures = [
            ("mean", level.and_then(mean)),
            ("least", level.map(|level| level.least)),
            ("greatest", level.map(|level| level.greatest)),
        ];
        let series = level.into_iter().flat_map(|level| {
            level.marks.windows(2).map(|ends| (ends[0].0, level.mean_between(ends[0], ends[1])))
        });
        let series = report.wants_plots().then(|| series.collect());
        report.entry(name).set(measures).series = series;
    }
}

impl Statistic for Level {
    fn reset(&mut self) {
        let slope = self.slopes().current;
        let slopes = (slope != 0.0).then(|| Box::new(Slopes { current: slope, opening: slope }));
        *self = Self { changed: self.changed, slopes, ..Self::new(self.value) };
    }

    fn report(&self, name: &str, report: &mut Reporter<'_>) {
        self.report_with(name, report, |level| {
            Some(level.mean_between(level.marks[0], level.marks[level.marks.len() - 1]))
        });
    }
}
