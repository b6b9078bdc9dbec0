//! Where the members of an array wait for their deadlines.

use super::tournament::Tournament;
use super::word::Word;
use super::{Due, MemberSet};
use crate::base::hint::unlikely;

/// Scattered deadlines go in a tournament tree. Members that move in lockstep, and those due again
/// at this same instant, go in a lockstep set: one deadline for all, and a bit each.
pub struct EventList {
    pub tree: Tournament,
    lockstep: MemberSet,
    /// `VACANT` while the lockstep set is empty.
    lockstep_due: Due,
}

impl EventList {
    pub fn new(members: usize) -> Self {
        Self {
            tree: Tournament::new(members),
            lockstep: MemberSet::new(members),
            lockstep_due: Due::VACANT,
        }
    }

    #[inline(always)]
    pub fn next(&self) -> Due {
        self.tree.earliest().earlier(self.lockstep_due)
    }

    /// The member due at `now`, if no other is. It is left in the tree until it is rescheduled,
    /// which saves one update of the tree.
    #[inline(always)]
    pub fn sole_due_member(&mut self, now: Due) -> Option<usize> {
        if self.lockstep_due != now {
            return self.tree.sole_winner();
        }
        if self.tree.earliest() == now {
            return None;
        }
        let member = self.lockstep.take_sole()?;
        self.lockstep_due = Due::VACANT;
        Some(member)
    }

    /// Moves the members due at `now` into `due`, which must be empty.
    #[inline(always)]
    pub fn take_due(&mut self, now: Due, due: &mut MemberSet) {
        if self.lockstep_due == now {
            self.lockstep.move_into(due);
            self.lockstep_due = Due::VACANT;
        }
        if self.tree.earliest() == now {
            self.tree.take_winners(due);
        }
    }

    /// Reschedules the member that [`sole_due_member`](Self::sole_due_member) gave.
    #[inline(always)]
    pub fn move_due(&mut self, member: usize, now: Due, after: Due) {
        self.move_alone(member, now, after, self.tree.earliest() == now);
    }

    /// Removes the member that [`sole_due_member`](Self::sole_due_member) gave, without a new deadline.
    #[inline(never)]
    pub fn dismiss(&mut self, member: usize, now: Due) {
        self.move_due(member, now, Due::NEVER);
    }

    /// Reschedules a member that alone had input, and was waiting for `before`.
    #[inline(always)]
    pub fn move_receiver(&mut self, member: usize, now: Due, before: Due, after: Due) {
        let in_tree = self.withdraw(member, before);
        if self.tree.is_deep() && after < before && !self.suits_lockstep(now, after) {
            self.tree.advance(member, after);
        } else {
            self.move_alone(member, now, after, in_tree);
        }
    }

    /// A lone member joins the lockstep set if it is due again at once, or if no other is in the tree.
    #[inline(always)]
    fn suits_lockstep(&self, now: Due, due: Due) -> bool {
        due.is_at_time_of(now) || self.tree.is_worth_leaving_empty() && due != Due::NEVER
    }

    #[inline(always)]
    fn move_alone(&mut self, member: usize, now: Due, mut due: Due, in_tree: bool) {
        if self.suits_lockstep(now, due) {
            unlikely();
            if self.lockstep_due != Due::VACANT {
                return self.place(member, due, in_tree);
            }
            self.lockstep.insert(member);
            (self.lockstep_due, due) = (due, Due::NEVER);
        }
        if in_tree || due != Due::NEVER {
            self.tree.set(member, due);
        }
    }

    /// Takes a member that waits for `due` out of the lockstep set, and says whether it is in the tree.
    #[inline(always)]
    fn withdraw(&mut self, member: usize, due: Due) -> bool {
        let was_in_lockstep = due == self.lockstep_due && self.remove_from_lockstep(member);
        !was_in_lockstep && due != Due::NEVER
    }

    #[inline(never)]
    fn remove_from_lockstep(&mut self, member: usize) -> bool {
        let found = self.lockstep.remove(member);
        if self.lockstep.is_empty() {
            self.lockstep.clear();
            self.lockstep_due = Due::VACANT;
        }
        found
    }

    /// Reschedules the members in one word of a set. `change` gives each one's deadline before and
    /// after; `NEVER` before means that it is not in the list. Returns how many there were.
    /// `count` is the length of the array.
    #[inline(always)]
    pub fn move_together(
        &mut self,
        mut word: Word,
        count: usize,
        mut change: impl FnMut(usize) -> (Due, Due),
    ) -> usize {
        // Assume that all of them join the lockstep set, and take out those that do not.
        let (mut joining, mut moved) = (word.bits, 0);
        while let Some(run) = word.take_run(count) {
            moved += run.len();
            let mut next_bit = Word::of(run.start).bits;
            for member in run {
                let bit = next_bit;
                next_bit <<= 1;
                let (before, after) = change(member);
                if before == Due::NEVER && after == self.lockstep_due {
                    continue;
                }
                if before == after {
                    joining ^= bit;
                    continue;
                }
                unlikely();
                if before == Due::NEVER && self.lockstep_due == Due::VACANT {
                    self.lockstep_due = after;
                } else {
                    self.join_lockstep(word.with(joining & (bit - 1)));
                    self.move_apart(member, before, after);
                    joining &= !(bit | (bit - 1));
                }
            }
        }
        self.join_lockstep(word.with(joining));
        moved
    }

    /// Reschedules one member of a batch, as [`move_together`](Self::move_together) would.
    #[inline(always)]
    pub fn move_one(&mut self, member: usize, before: Due, after: Due) {
        if before == Due::NEVER && after == self.lockstep_due {
            self.lockstep.insert_scattered(member);
        } else if before != after {
            unlikely();
            self.move_apart(member, before, after);
        }
    }

    #[inline(always)]
    fn join_lockstep(&mut self, joining: Word) {
        if joining.bits != 0 {
            self.lockstep.insert_word(joining);
        }
    }

    #[inline(never)]
    fn move_apart(&mut self, member: usize, before: Due, after: Due) {
        let in_tree = self.withdraw(member, before);
        self.place(member, after, in_tree);
    }

    /// The lockstep set is for the earliest deadline that simultaneous members ask for.
    #[inline(never)]
    pub fn place(&mut self, member: usize, mut due: Due, in_tree: bool) {
        if due <= self.lockstep_due && due != Due::NEVER {
            if due < self.lockstep_due && !self.lockstep.is_empty() {
                self.disband_lockstep();
            }
            self.lockstep.insert(member);
            self.lockstep_due = std::mem::replace(&mut due, Due::NEVER);
        }
        if in_tree || due != Due::NEVER {
            self.tree.set(member, due);
        }
    }

    /// This updates the tree once for each member, which joining the lockstep set had put off.
    #[cold]
    fn disband_lockstep(&mut self) {
        self.lockstep.sort();
        self.lockstep.for_each(|member| self.tree.set(member, self.lockstep_due));
        self.lockstep.clear();
    }
}
