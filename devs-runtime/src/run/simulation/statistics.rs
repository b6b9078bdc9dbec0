//! The warm-up and the report, which are walks over the model while the run is paused.

use super::Simulation;
use crate::engine::agendas::Due;
use crate::engine::drivers::{Child, Reporting, Single};
use crate::stats::{Period, Report};
use crate::{IntoTime, Model, Observer, Path, Time};

#[derive(Default)]
pub(super) struct WarmUp {
    pub end: Time,
    pub pending: bool,
    /// Whether to make a `report` of the warm-up itself before it is discarded.
    reported: bool,
    report: Option<Box<Report>>,
}

impl WarmUp {
    /// Where the run must pause to end the warm-up, if that is still to do.
    pub fn pause(&self) -> Option<Due> {
        self.pending.then(|| Due::at(self.end))
    }
}

impl<M: Model, O: Observer> Simulation<M, O> {
    /// Discards what the `#[stat]` fields observe before `time`. Events at `time` itself count,
    /// and the model's state is untouched.
    ///
    /// ```
    /// # use devs_runtime::blocks::*;
    /// # use devs_runtime::prelude::*;
    /// let mut sim = Simulation::new(Sink::new()).warm_up(10);
    /// for time in [5, 10, 15] {
    ///     sim.feed(time, |sink| sink.input.push(()))?;
    /// }
    /// sim.run_until(20)?;
    /// assert_eq!(sim.report().get("arrived.count"), Some(2.0));
    /// assert_eq!(sim.report().get("arrived.rate"), Some(0.2));
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the run has begun, or `time` is negative or not a time.
    #[must_use]
    #[track_caller]
    pub fn warm_up(mut self, time: impl IntoTime) -> Self {
        assert!(!self.started, "the warm-up must be set before the run begins");
        match time.try_into_delay() {
            Ok(end) => (self.warm_up.end, self.warm_up.pending) = (end, end > Time::ZERO),
            Err(error) => panic!("invalid warm-up: {error}"),
        }
        self
    }

    /// Every `#[stat]` field, from the end of the warm-up to now. This changes nothing.
    ///
    /// Until the warm-up has ended, every value is missing.
    pub fn report(&self) -> Report {
        let mut report = self.report_of(Period { from: self.warm_up.end, to: self.now() });
        if self.warm_up.pending {
            report.withhold();
        }
        report
    }

    #[cfg(feature = "study")]
    pub(crate) fn keep_warm_up(mut self) -> Self {
        self.warm_up.reported = true;
        self
    }

    /// What the warm-up observed, if it is over and was [kept](Self::keep_warm_up).
    #[cfg(feature = "study")]
    pub(crate) fn warm_up_report(&self) -> Option<&Report> {
        self.warm_up.report.as_deref()
    }

    /// Shows `take` the values of one model at a time, and gives the report without them.
    /// A whole report can be several times the size of the model.
    #[cfg(feature = "study")]
    pub(crate) fn report_in_pieces(&self, take: &mut dyn FnMut(&Report)) -> Report {
        let mut report = Report::new(Period { from: self.warm_up.end, to: self.now() });
        report.has_plots = false;
        self.fill(report, |piece| {
            if self.warm_up.pending {
                piece.withhold();
            }
            take(piece);
            piece.forget_statistics();
        })
    }

    /// Reports what has been observed, and then measures afresh from now on.
    #[cfg(feature = "study")]
    pub(crate) fn end_period(&mut self) -> Report {
        let mut report = Report::new(Period { from: self.warm_up.end, to: self.now() });
        report.is_interim = true;
        let report = self.fill(report, |_| {});
        (self.warm_up.end, self.warm_up.pending) = (self.now(), false);
        self.step.run.measured_from = self.warm_up.end;
        Single::<M>::reset_statistics(&mut self.model);
        report
    }

    /// Shows `visit` the full name and the doc comment of each `#[stat]` field.
    #[cfg(feature = "study")]
    pub(crate) fn each_statistic_field(&self, visit: &mut dyn FnMut(&str, &str)) {
        self.root.each_atomic(&self.model, |path, _, model| {
            let path = if path.is_root() { String::new() } else { format!("{path}.") };
            model.statistics(&mut |field, comment, _| visit(&(path.clone() + field), comment));
        });
    }

    fn report_of(&self, period: Period) -> Report {
        self.fill(Report::new(period), |_| {})
    }

    fn fill(&self, mut report: Report, after_each_model: impl FnMut(&mut Report)) -> Report {
        self.root.walk(
            &self.model,
            &Path::root(&M::__NAME),
            &mut Reporting(&mut report, after_each_model),
        );
        report
    }

    /// Ends the warm-up if it is over by `time`, which the clock is about to reach.
    pub(super) fn end_warm_up_by(&mut self, time: Time) {
        if self.warm_up.pending && self.warm_up.end <= time {
            self.warm_up.pending = false;
            if self.warm_up.reported {
                let report = self.report_of(Period { from: Time::ZERO, to: self.warm_up.end });
                self.warm_up.report = Some(Box::new(report));
            }
            self.step.run.measured_from = self.warm_up.end;
            Single::<M>::reset_statistics(&mut self.model);
        }
    }
}
