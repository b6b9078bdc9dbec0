//! Statistics for each period of a run, such as each half hour of a day.

mod grid;
mod profiles;

pub(super) use grid::Grid;
pub(super) use profiles::{Profiles, TakePeriod, run_by_period};

use super::names::sorted;
use super::plan::Plan;
use super::ratio::pooled_terms;
use super::{Estimate, Scenario, Study, StudyError};
use crate::base::wording::{grouped, unknown};
use crate::{IntoTime, Time};

/// The column of `periods.csv` that has a period's start.
pub(super) const FROM: &str = "from";
const MOST_REPORTED: u64 = 10_000;
const MOST_MEASURED: u64 = 10_000_000;

impl Study<'_> {
    /// Also gives the [shown](Self::show) statistics for each period of this length, in
    /// [`Scenario::periods`], `periods.csv` and the report. The study needs an [end](Self::until).
    ///
    /// Periods are counted from time 0, and only whole ones after the warm-up are measured. Each
    /// replication is run a second time for them.
    pub fn periods(mut self, length: impl IntoTime) -> Self {
        self.plan.periods = Some(self.time("period", length));
        self
    }

    /// Folds the [`periods`](Self::periods) over a cycle of this length, such as a day. An
    /// [automatic warm-up](Self::auto_warm_up) is then a whole number of cycles.
    pub fn cycle(mut self, length: impl IntoTime) -> Self {
        self.plan.cycle = Some(self.time("cycle", length));
        self
    }

    /// The lines of `study.txt` that decide the values by period, and an automatic warm-up.
    pub(super) fn period_settings(&self) -> String {
        let mut text = String::from_iter(
            self.plan.period_flags().map(|(flag, length)| format!("{flag} {length}\n")),
        );
        if !text.is_empty() || self.plan.warm_up.given().is_none() {
            let all = self.shown.is_empty().then_some("every headline");
            let names = sorted(self.named().map(String::as_str).chain(all));
            text.extend(names.iter().map(|name| format!("follow {}\n", name.escape_debug())));
        }
        text
    }
}

impl Plan {
    pub(super) fn grid(&self) -> Option<Grid> {
        Some(Grid::new(self.periods?, self.cycle, self.warm_up.end(), self.until))
    }

    /// Each of these settings that is given.
    pub(super) fn period_flags(&self) -> impl Iterator<Item = (&'static str, Time)> {
        let flags = [("periods", self.periods), ("cycle", self.cycle)];
        flags.into_iter().filter_map(|(flag, length)| Some((flag, length?)))
    }

    pub(super) fn check_periods(&self) -> Result<(), StudyError> {
        self.mistake_in_periods().map_or(Ok(()), |mistake| Err(StudyError::new(mistake)))
    }

    fn mistake_in_periods(&self) -> Option<String> {
        let is_invalid = |(_, length): &(_, Time)| *length <= Time::ZERO || *length == Time::NEVER;
        if let Some((flag, length)) = self.period_flags().find(is_invalid) {
            return Some(format!("`{flag}` must be a positive length of time, and is {length}"));
        }
        let Some(length) = self.periods else {
            let is_idle = self.cycle.is_some() && self.warm_up.given().is_some();
            return is_idle.then(|| "`cycle` needs `periods` or an automatic warm-up".to_owned());
        };
        if let Some(cycle) = self.cycle.filter(|&cycle| cycle % length != Time::ZERO) {
            return Some(format!(
                "the cycle, {cycle}, is not a whole number of periods of {length}"
            ));
        }
        let [earliest, latest] = self.warm_up_range();
        let [most, least] =
            [earliest, latest].map(|from| Grid::new(length, self.cycle, from, self.until));
        Some(if self.until == Time::NEVER {
            "`periods` needs the time at which the run ends; set `until`".to_owned()
        } else if self.names().any(|name| name == FROM) {
            format!("the periods have a column `{FROM}`; rename that parameter")
        } else if least.periods() < least.slots().max(1) {
            let (what, from, to) =
                (if least.is_folded() { "cycle" } else { "period" }, latest, self.until);
            format!("the run is measured from {from} to {to}, which holds no whole {what}")
        } else if most.slots() > MOST_REPORTED || most.periods() > MOST_MEASURED {
            format!(
                "periods of {length} are too many: at most {} are reported, and a `cycle` folds \
                 at most {} into those",
                grouped(MOST_REPORTED),
                grouped(MOST_MEASURED)
            )
        } else {
            return None;
        })
    }
}

impl Scenario {
    /// The start of each of the study's [`periods`](Study::periods), with a statistic's estimate there.
    ///
    /// # Panics
    ///
    /// If the study has no periods, or does not show that statistic.
    #[must_use]
    #[track_caller]
    pub fn periods(&self, statistic: &str) -> Vec<(Time, Estimate)> {
        let known = self.profiled();
        assert!(known.contains(&statistic), "{}", unknown("statistic by period", statistic, known));
        self.profile(statistic)
    }

    /// As `periods`, for any name.
    pub(super) fn profile(&self, statistic: &str) -> Vec<(Time, Estimate)> {
        let estimate = |terms: Vec<Option<f64>>| Estimate::of(terms.into_iter().flatten());
        self.terms_by_period(statistic).map(|(start, terms)| (start, estimate(terms))).collect()
    }

    /// Each period's start, with the [`terms`](Self::terms) of a statistic in it.
    pub(super) fn terms_by_period(
        &self,
        statistic: &str,
    ) -> impl Iterator<Item = (Time, Vec<Option<f64>>)> {
        let slots = self.grid.iter().flat_map(|grid| {
            (0..grid.slots() as usize).map(move |slot| (grid.start_of(slot), slot))
        });
        slots.map(move |(start, slot)| {
            let fractions =
                self.records.iter().map(|it| it.notes.periods.fraction(statistic, slot));
            (start, pooled_terms(&Vec::from_iter(fractions)))
        })
    }

    /// The statistics that have values by period.
    pub(super) fn profiled(&self) -> Vec<&str> {
        sorted(self.records.iter().flat_map(|record| record.notes.periods.names()))
    }
}
