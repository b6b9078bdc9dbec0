//! The holders of units in order of urgency, which decides who is pre-empted.

use super::{Cause, Demand, Move, Turn};
use crate::Heap;
use std::cmp::Reverse;

/// The most urgent holders, as many as the capacity covers, count as served by units on duty. The
/// others are served in overtime, by units that take on nobody new.
#[derive(Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Ranking {
    preempts_for_urgency: bool,
    preempts_at_shift_end: bool,
    /// By slot.
    units_held: Vec<usize>,
    /// Least urgent first.
    on_duty: Heap<Reverse<Turn>>,
    units_on_duty: usize,
    /// Most urgent first.
    overtime: Heap<Turn>,
    /// The holders who have yet to make way for the first in line.
    victims: Vec<usize>,
    is_making_way: bool,
}

impl Ranking {
    pub fn new(preempts_for_urgency: bool, preempts_at_shift_end: bool) -> Self {
        Self { preempts_for_urgency, preempts_at_shift_end, ..Self::default() }
    }

    #[inline]
    pub fn insert(&mut self, slot: usize, Demand { turn, units }: Demand) {
        if slot >= self.units_held.len() {
            self.units_held.resize(slot + 1, 0);
        }
        self.units_held[slot] = units;
        self.units_on_duty += units;
        self.on_duty.insert(Reverse(turn), slot);
    }

    #[inline]
    pub fn remove(&mut self, slot: usize) {
        if self.overtime.contains(slot) {
            self.overtime.remove(slot);
        } else {
            self.on_duty.remove(slot);
            self.units_on_duty -= self.units_held[slot];
        }
    }

    /// Whether a holder is past the end of its shift, or less urgent than the first in line.
    #[inline]
    pub fn has_victim(&mut self, capacity: usize, first: Option<Demand>) -> bool {
        self.divide(capacity);
        self.preempts_at_shift_end && !self.overtime.is_empty()
            || first.is_some_and(|first| self.outranked_by(first.turn).is_some())
    }

    /// Proposes each pre-emption, and the grant for which holders have made way.
    #[inline]
    pub fn next_move(
        &mut self,
        capacity: usize,
        free: usize,
        first: Option<Demand>,
    ) -> Option<Move> {
        if !self.is_making_way {
            self.divide(capacity);
            if let Some((_, slot)) = self.overtime.first().filter(|_| self.preempts_at_shift_end) {
                return Some(Move::Preempt(slot, Cause::ShiftEnd));
            }
            let first = first.filter(|first| first.units > free)?;
            self.choose_victims(first.turn, first.units - free);
            if self.victims.is_empty() {
                return None;
            }
        }
        let victim = self.victims.pop();
        self.is_making_way = victim.is_some();
        Some(victim.map_or(Move::Grant, |slot| Move::Preempt(slot, Cause::Urgency)))
    }

    /// Chooses the least urgent holders on duty, or nobody if they cannot make up what is lacking.
    fn choose_victims(&mut self, rival: Turn, mut lacking: usize) {
        let Some(slot) = self.outranked_by(rival) else { return };
        if self.units_held[slot] >= lacking {
            return self.victims.push(slot);
        }
        let mut chosen = Vec::new();
        while let Some(slot) = self.outranked_by(rival).filter(|_| lacking > 0) {
            lacking = lacking.saturating_sub(self.units_held[slot]);
            chosen.push((self.on_duty.remove(slot), slot));
        }
        for (turn, slot) in chosen.into_iter().rev() {
            self.on_duty.insert(turn, slot);
            self.victims.extend((lacking == 0).then_some(slot));
        }
    }

    #[inline]
    fn outranked_by(&self, rival: Turn) -> Option<usize> {
        let (Reverse(turn), slot) = self.on_duty.first().filter(|_| self.preempts_for_urgency)?;
        (rival < turn).then_some(slot)
    }

    /// Moves holders between duty and overtime until the most urgent are those on duty.
    #[inline(always)]
    fn divide(&mut self, capacity: usize) {
        if self.units_on_duty > capacity || !self.overtime.is_empty() {
            self.divide_with_overtime(capacity);
        }
    }

    fn divide_with_overtime(&mut self, capacity: usize) {
        loop {
            let (last_on_duty, next) = (self.on_duty.first(), self.overtime.first());
            let is_out_of_order = |last| next.is_some_and(|(next, _)| next < last);
            if let Some((Reverse(turn), slot)) = last_on_duty
                && (self.units_on_duty > capacity || is_out_of_order(turn))
            {
                self.remove(slot);
                self.overtime.insert(turn, slot);
            } else if let Some((turn, slot)) = next
                && self.units_held[slot] <= capacity - self.units_on_duty
            {
                self.remove(slot);
                self.insert(slot, Demand { turn, units: self.units_held[slot] });
            } else {
                return;
            }
        }
    }
}
