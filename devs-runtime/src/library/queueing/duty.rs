//! The statistics of units whose number may vary.

use super::Units;
use crate::prelude::*;
use crate::stats::{Reporter, Statistic, Utilisation};

/// References to the four levels, for an owner that keeps them as separate fields.
pub struct DutyLevels<'a> {
    pub busy: &'a mut Level,
    pub on_duty: &'a mut Level,
    pub overtime: &'a mut Level,
    pub utilisation: &'a mut Utilisation,
}

impl DutyLevels<'_> {
    #[inline(always)]
    pub fn record(self, units: &mut Units, now: Time) {
        let (busy, on_duty) = (units.in_use(), units.capacity);
        let (was_busy, was_on_duty) = std::mem::replace(&mut units.recorded, (busy, on_duty));
        if (busy, on_duty) == (was_busy, was_on_duty) {
            return;
        }
        self.busy.set_at(busy, now);
        self.utilisation.set_at(busy, on_duty.max(busy), now);
        if on_duty != was_on_duty {
            self.on_duty.set_at(on_duty, now);
        }
        if busy > on_duty || was_busy > was_on_duty {
            self.overtime.set_at(busy.saturating_sub(on_duty), now);
        }
    }
}

/// The four levels as one statistic. Under the name `a.b` it reports `a.busy` and so on.
#[derive(Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Duty {
    busy: Level,
    on_duty: Level,
    overtime: Level,
    utilisation: Utilisation,
}

impl Duty {
    #[inline]
    pub fn record(&mut self, units: &mut Units, now: Time) {
        let Self { busy, on_duty, overtime, utilisation } = self;
        DutyLevels { busy, on_duty, overtime, utilisation }.record(units, now);
    }
}

impl Statistic for Duty {
    fn reset(&mut self) {
        [&mut self.busy, &mut self.on_duty, &mut self.overtime].into_iter().for_each(Level::reset);
        self.utilisation.reset();
    }

    fn report(&self, name: &str, report: &mut Reporter<'_>) {
        let owner = name.trim_end_matches(|character| character != '.');
        self.busy.report(&format!("{owner}busy"), report);
        self.on_duty.report(&format!("{owner}on_duty"), report);
        self.overtime.report(&format!("{owner}overtime"), report);
        self.utilisation.report(&format!("{owner}utilisation"), report);
    }
}
