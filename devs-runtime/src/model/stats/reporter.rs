//! Writing one model's part of a report.

use super::report::{Entry, Period};
use super::{Remark, Report, Unfinished};
use crate::{Path, Time};
use std::fmt::Display;

/// Adds one model's values and remarks to a [`Report`]. Names are given without the model's path.
///
/// A [`Statistic`](super::Statistic) is handed one, and so is
/// [`Atomic::add_to_report`](crate::Atomic::add_to_report), which has an example.
pub struct Reporter<'a> {
    pub(super) report: &'a mut Report,
    pub(super) path: Path<'a>,
}

impl<'a> Reporter<'a> {
    pub(crate) fn new(report: &'a mut Report, path: Path<'a>) -> Self {
        Self { report, path }
    }

    /// The time at which the report is made.
    #[must_use]
    pub fn now(&self) -> Time {
        self.period().to
    }

    /// The length of time since the warm-up ended, if any has passed.
    #[must_use]
    pub fn measured_time(&self) -> Option<Time> {
        self.period().length()
    }

    /// Whether this is the report of one of a study's periods, after which the statistics are
    /// cleared and the run goes on. It must leave out what the model will record later.
    #[must_use]
    pub fn is_interim(&self) -> bool {
        self.report.is_interim
    }

    /// A value that this model has already reported, such as `queue.mean`.
    ///
    /// # Panics
    ///
    /// If it has reported none of that name.
    #[must_use]
    #[track_caller]
    pub fn get(&self, name: &str) -> Option<f64> {
        self.report.get(&self.qualified(name))
    }

    /// Whether this model has already reported a value of this name.
    #[must_use]
    pub fn contains(&self, name: &str) -> bool {
        self.report.contains(&self.qualified(name))
    }

    /// Reports each `(measure, value)` as `name.measure`, in place of any value of that name.
    pub fn set(
        &mut self,
        name: &str,
        measures: impl IntoIterator<Item = (&'static str, Option<f64>)>,
    ) {
        self.entry(name).set(measures);
    }

    /// Adds a sentence that is printed with the results, after the model's path.
    pub fn remark(&mut self, text: impl Display) {
        self.report.remarks.push(Remark { model: self.path.to_string(), text: text.to_string() });
    }

    /// Declares the spells, such as waits, that have not ended and that `statistic` therefore
    /// leaves out. If they are too large a part of the whole, the results say so: see [`Unfinished`].
    ///
    /// `state` completes the sentence "3 are ...", `began` gives pairs of a time and how many of the
    /// unfinished spells began then, and `level` names this model's [`Level`](super::Level) of how many are in that state.
    ///
    /// # Panics
    ///
    /// If the model has reported no such level.
    #[track_caller]
    pub fn unfinished(
        &mut self,
        statistic: &str,
        state: &str,
        began: impl IntoIterator<Item = (Time, usize)>,
        level: &str,
    ) {
        let Period { from, to } = self.period();
        let Some((mean, length)) = self.get(&format!("{level}.mean")).zip(self.measured_time())
        else {
            return;
        };
        let (mut count, mut time) = (0, 0.0);
        for (start, spells) in began {
            count += spells as u64;
            time += (to - start.max(from)).as_f64() * spells as f64;
        }
        self.report.unfinished.push(Unfinished {
            model: self.path.to_string(),
            statistic: self.qualified(statistic),
            state: state.to_owned(),
            count,
            time,
            total_time: mean * length.as_f64(),
        });
    }

    /// Tells a study what a class of the field `name` reports if it never occurs.
    #[cfg(feature = "study")]
    pub(super) fn declare_classes(&mut self, name: &str, empty: &dyn super::Statistic) {
        if self.report.detail.is_some() {
            // A population answers for all the classes of its members.
            return;
        }
        let (field, path) = (self.qualified(name), self.path);
        self.report.learn_absent_class(field, |report| {
            empty.report(&format!("{name}[]"), &mut Reporter::new(report, path));
        });
    }

    pub(super) fn wants_plots(&self) -> bool {
        self.report.has_plots
    }

    pub(crate) fn period(&self) -> Period {
        self.report.period()
    }

    pub(super) fn entry(&mut self, name: &str) -> &mut Entry {
        self.report.entry_or_new(self.qualified(name))
    }

    pub(super) fn qualified(&self, name: &str) -> String {
        if self.path.is_root() { name.to_owned() } else { format!("{}.{name}", self.path) }
    }
}
