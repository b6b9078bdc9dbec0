//! A value that persists.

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
    next_mark: Time,
    spacing: i64,
    /// Some of the times of change, with the area up to each.
    marks: Vec<(Time, f64)>,
    /// The value before the first mark. Only the report knows since when that counts.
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
        self.advance(now);
        if now >= self.next_mark {
            self.mark();
        }
        self.value = value;
    }

    /// The value last set. It outlasts the warm-up.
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

    #[cold]
    fn mark(&mut self) {
        let now = self.changed;
        if self.marks.is_empty() {
            *self = Self { changed: now, ..Self::new(self.value) };
        } else if self.marks.len() == MOST_MARKS {
            let spacing = (now - self.marks[0].0).ticks() / (MOST_MARKS / 2) as i64;
            self.marks.dedup_by(|later, kept| (later.0 - kept.0).ticks() < spacing);
            self.spacing = spacing;
        }
        self.marks.push((now, self.area));
        self.next_mark = Time::from_ticks(now.ticks().saturating_add(self.spacing));
    }

    /// This level with marks at both ends of the period, and every stretch accounted for.
    fn closed(&self, Period { from, to }: Period) -> Self {
        let mut level = self.clone();
        level.advance(to);
        if level.marks.is_empty() {
            level.mark();
        }
        level.marks.push((to, level.area));
        let before = (level.marks[0].0 - from).ticks();
        if before > 0 {
            level.marks.insert(0, (from, -level.opening * before as f64));
            level.least = lesser(level.least, level.opening);
            level.greatest = greater(level.greatest, level.opening);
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
        report.entry(name).set(measures).series = Some(series.collect());
    }
}

impl Statistic for Level {
    fn reset(&mut self) {
        *self = Self::new(self.value);
    }

    fn report(&self, name: &str, report: &mut Reporter<'_>) {
        self.report_with(name, report, |level| {
            Some(level.mean_between(level.marks[0], level.marks[level.marks.len() - 1]))
        });
    }
}
