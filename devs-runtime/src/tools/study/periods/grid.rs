//! Where the periods lie in a run.

use crate::Time;
use std::ops::Range;

/// Periods of equal length, numbered from time 0 and folded into slots.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::tools::study) struct Grid {
    length: i64,
    /// The periods that are measured.
    numbers: Range<i64>,
    /// The number of periods in a cycle.
    per_cycle: Option<i64>,
}

impl Grid {
    /// The whole periods from `from` to `to`. `length` is positive, and divides any `cycle`.
    pub fn new(length: Time, cycle: Option<Time>, from: Time, to: Time) -> Self {
        let length = length.ticks();
        let first = from.ticks() / length + i64::from(from.ticks() % length != 0);
        let per_cycle = cycle.map(|cycle| cycle.ticks() / length);
        Self { length, numbers: first..(to.ticks() / length).max(first), per_cycle }
    }

    /// How many periods are measured.
    pub fn periods(&self) -> u64 {
        self.numbers.end.abs_diff(self.numbers.start)
    }

    /// How many periods are reported.
    pub fn slots(&self) -> u64 {
        self.per_cycle.map_or(self.periods(), i64::unsigned_abs)
    }

    pub fn length(&self) -> Time {
        Time::from_ticks(self.length)
    }

    pub fn is_folded(&self) -> bool {
        self.per_cycle.is_some()
    }

    /// When the first period begins.
    pub fn start(&self) -> Time {
        Time::from_ticks(self.numbers.start * self.length)
    }

    /// Each period's slot and end.
    pub fn ends(&self) -> impl Iterator<Item = (usize, Time)> {
        self.numbers.clone().map(|number| {
            let slot = self.per_cycle.map_or(number - self.numbers.start, |slots| number % slots);
            (slot as usize, Time::from_ticks((number + 1) * self.length))
        })
    }

    /// When a slot begins, in the run or in the cycle.
    pub fn start_of(&self, slot: usize) -> Time {
        let first = if self.is_folded() { 0 } else { self.numbers.start };
        Time::from_ticks((first + slot as i64) * self.length)
    }
}
