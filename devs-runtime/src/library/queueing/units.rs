//! How many units there are, how many are in use, and who gets or loses one next.

use super::ranking::Ranking;
use super::{Demand, Timetable};
use crate::prelude::*;

/// The owner numbers its holders with small integers, called slots.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Units {
    /// The units on duty, whether or not they are broken down.
    pub capacity: usize,
    pub broken_down: usize,
    in_use: usize,
    pub next_shift: Time,
    /// The units in use and the capacity, as last given to the statistics.
    pub(super) recorded: (usize, usize),
    /// Kept only where holders can be pre-empted.
    ranking: Option<Box<Ranking>>,
}

/// What the owner of some [`Units`] must do next.
pub(crate) enum Move {
    /// Give the first in line its units.
    Grant,
    /// Take the units of the holder in this slot.
    Preempt(usize, Cause),
}

/// Why a holder is pre-empted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cause {
    Urgency,
    ShiftEnd,
}

impl Units {
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            broken_down: 0,
            in_use: 0,
            next_shift: Time::NEVER,
            recorded: (0, 0),
            ranking: None,
        }
    }

    /// Call this before any unit is taken.
    pub fn allow_preemption(&mut self, for_urgency: bool, at_shift_end: bool) {
        self.ranking = (for_urgency || at_shift_end)
            .then(|| Box::new(Ranking::new(for_urgency, at_shift_end)));
    }

    /// Checks a table of shifts, and has it looked up at the first [`follow`](Self::follow).
    pub fn adopt(&mut self, shifts: Option<&Timetable<usize>>, cx: &mut Cx) {
        if shifts.is_some_and(|shifts| shifts.check("shift table", cx)) {
            self.next_shift = cx.now();
        }
    }

    /// Takes the capacity from the table if a shift begins now, and says whether one does.
    #[inline(always)]
    pub fn follow(&mut self, shifts: Option<&Timetable<usize>>, now: Time) -> bool {
        self.next_shift == now && self.begin_shift(shifts)
    }

    #[cold]
    fn begin_shift(&mut self, shifts: Option<&Timetable<usize>>) -> bool {
        let Some((capacity, next_shift)) = shifts.map(|shifts| shifts.at(self.next_shift)) else {
            return false;
        };
        (self.capacity, self.next_shift) = (capacity.unwrap_or(self.capacity), next_shift);
        true
    }

    #[inline]
    pub fn in_use(&self) -> usize {
        self.in_use
    }

    #[inline]
    pub fn free(&self) -> usize {
        self.working().saturating_sub(self.in_use)
    }

    /// Whether more units are in use than there now are, as after the end of a shift.
    #[inline]
    pub fn is_overdrawn(&self) -> bool {
        self.in_use > self.working()
    }

    #[inline]
    fn working(&self) -> usize {
        self.capacity.saturating_sub(self.broken_down)
    }

    #[inline(always)]
    pub fn take(&mut self, slot: usize, demand: Demand) {
        self.in_use += demand.units;
        if let Some(ranking) = &mut self.ranking {
            ranking.insert(slot, demand);
        }
    }

    #[inline(always)]
    pub fn give_back(&mut self, slot: usize, units: usize) {
        self.in_use -= units;
        if let Some(ranking) = &mut self.ranking {
            ranking.remove(slot);
        }
    }

    /// Whether [`next_move`](Self::next_move) may have anything to propose.
    #[inline(always)]
    pub fn is_contested(&mut self, first: Option<Demand>) -> bool {
        let working = self.working();
        first.is_some_and(|first| first.units <= self.free())
            || self.ranking.as_mut().is_some_and(|ranking| ranking.has_victim(working, first))
    }

    /// What to do, given who is first in line. Carry it out before asking again.
    #[inline(always)]
    pub fn next_move(&mut self, first: Option<Demand>) -> Option<Move> {
        let (working, free) = (self.working(), self.free());
        if let Some(ranking) = &mut self.ranking
            && let Some(preemption) = ranking.next_move(working, free, first)
        {
            return Some(preemption);
        }
        first.filter(|first| first.units <= free).map(|_| Move::Grant)
    }

    /// For units that were restored from a snapshot, whose statistics are up to date.
    #[cfg(feature = "serde")]
    pub fn assume_recorded(&mut self) {
        self.recorded = (self.in_use, self.capacity);
    }
}
