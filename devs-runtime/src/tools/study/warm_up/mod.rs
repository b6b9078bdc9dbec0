//! A study's warm-up, which is given or chosen from pilot runs.

mod mser;
mod pilots;

pub(super) use pilots::{PILOT_RUNS, Pilots, Series};

use super::plan::Plan;
use super::workers::Workers;
use super::{Study, StudyError};
use crate::Time;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

const AUTO: &str = "auto";
const LEAST_CYCLES: i64 = 10;

pub(super) enum WarmUp {
    Given(Time),
    /// With what the pilots found, once they have run.
    Auto(Mutex<Option<Arc<Pilots>>>),
}

impl Study<'_> {
    /// Chooses the warm-up from 40 pilot runs of each scenario, as `--warm-up auto` does. The study
    /// needs an [end](Self::until), and a [`cycle`](Self::cycle) if its rates or shifts repeat.
    ///
    /// [`Results::warm_up`](super::Results::warm_up) gives the choice. A scenario whose
    /// [shown](Self::show) statistics do not settle gets a [remark](super::Scenario::remarks).
    pub fn auto_warm_up(mut self) -> Self {
        self.plan.warm_up = WarmUp::new(None);
        self
    }
}

impl WarmUp {
    /// `None` is to be chosen.
    pub fn new(end: Option<Time>) -> Self {
        end.map_or_else(|| Self::Auto(Mutex::default()), Self::Given)
    }

    /// Reads what `Display` writes, for [`new`](Self::new).
    pub fn parse(text: &str) -> Result<Option<Time>, String> {
        match text.eq_ignore_ascii_case(AUTO) {
            true => Ok(None),
            false => text.parse().map(Some).map_err(|error| format!("{error}; or write `{AUTO}`")),
        }
    }

    pub fn given(&self) -> Option<Time> {
        match *self {
            Self::Given(end) => Some(end),
            Self::Auto(_) => None,
        }
    }

    /// It is 0 until it has been chosen.
    pub fn end(&self) -> Time {
        self.given().or_else(|| Some(self.pilots()?.warm_up)).unwrap_or_default()
    }

    pub fn pilots(&self) -> Option<Arc<Pilots>> {
        match self {
            Self::Given(_) => None,
            Self::Auto(pilots) => pilots.lock().unwrap_or_else(PoisonError::into_inner).clone(),
        }
    }

    /// Runs the pilots, if the warm-up is to be chosen.
    pub fn choose(&self, workers: &Workers<'_>) -> Result<(), StudyError> {
        if let Self::Auto(pilots) = self {
            let found = Arc::new(Pilots::run(workers)?);
            *pilots.lock().unwrap_or_else(PoisonError::into_inner) = Some(found);
        }
        Ok(())
    }
}

impl fmt::Display for WarmUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Given(end) => end.fmt(f),
            Self::Auto(_) => f.write_str(AUTO),
        }
    }
}

impl Plan {
    /// The earliest and the latest time at which the warm-up may end.
    pub(super) fn warm_up_range(&self) -> [Time; 2] {
        let halfway = Time::from_ticks(self.until.ticks() / 2);
        self.warm_up.given().map_or([Time::ZERO, halfway], |end| [end; 2])
    }

    pub(super) fn check_auto_warm_up(&self) -> Result<(), StudyError> {
        let (until, is_short) =
            (self.until, |cycle: &Time| self.until.ticks() / cycle.ticks() < LEAST_CYCLES);
        let mistake = if self.warm_up.given().is_some() {
            return Ok(());
        } else if until == Time::NEVER || until == Time::ZERO {
            "needs the length of the run; set `until`".to_owned()
        } else if let Some(cycle) = self.cycle.filter(is_short) {
            format!("needs at least {LEAST_CYCLES} cycles of {cycle}, and the run ends at {until}")
        } else {
            return Ok(());
        };
        Err(StudyError::new(format!("an automatic warm-up {mistake}")))
    }
}
