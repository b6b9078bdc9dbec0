//! Takes the members of an array through a step.

use super::batch::Batch;
use super::calendar::Calendar;
use super::crowd::close_set;
use super::{Due, MemberSet, NOBODY, Transitions};
use crate::hint::unlikely;

/// Whether the members are too many for the cache, so that loading them early pays.
pub fn is_large(members: usize) -> bool {
    members > 4096
}

/// Deadlines by member. A step is opened if any is due, and then closed.
///
/// One member that acts alone is handled inline. Crowds are handled out of line, a word at a time.
pub struct Agenda {
    next: Due,
    due_alone: usize,
    due_together: MemberSet,
    calendar: Calendar,
    /// Only in a large array.
    batch: Option<Box<Batch>>,
}

impl Agenda {
    pub fn new(members: usize) -> Self {
        let (due_together, calendar) = (MemberSet::new(members), Calendar::new(members));
        Self {
            next: Due::NEVER,
            due_alone: NOBODY,
            due_together,
            calendar,
            batch: is_large(members).then(|| Box::new(Batch::new())),
        }
    }

    /// The earliest deadline, which stays as it is until the step closes.
    #[inline(always)]
    pub fn next(&self) -> Due {
        self.next
    }

    /// Gives the members their first deadlines, in order.
    #[inline]
    pub fn start(&mut self, deadlines: impl Iterator<Item = Due>) {
        for (member, due) in deadlines.enumerate() {
            if due != Due::NEVER {
                self.calendar.place(member, due, false);
            }
        }
        self.next = self.calendar.next();
    }

    /// The member due at [`next`](Self::next), if it is alone. If not, open the crowd.
    #[inline(always)]
    pub fn open_alone(&mut self) -> Option<usize> {
        let member = self.calendar.take_alone(self.next);
        self.due_alone = member.unwrap_or(NOBODY);
        member
    }

    #[inline(always)]
    pub fn open_crowd(&mut self) -> &MemberSet {
        self.calendar.take_due(self.next, &mut self.due_together);
        self.due_together.sort();
        &self.due_together
    }

    /// Runs the step's transitions: the members that are due, then the other receivers.
    /// Each go in order, unless the array is large.
    #[inline(always)]
    pub fn close(
        &mut self,
        now: Due,
        is_due: bool,
        receivers: &mut MemberSet,
        mut members: impl Transitions,
    ) {
        if !is_due && receivers.is_untouched() {
            return;
        }
        let due = if is_due { self.due_alone } else { NOBODY };
        if is_due && due == NOBODY {
            unlikely();
            return self.close_crowd(receivers, members);
        }
        let Some(receiver) = receivers.take_sole() else {
            unlikely();
            if is_due {
                self.calendar.dismiss(due, now);
                self.due_together.insert(due);
            }
            return self.close_crowd(receivers, members);
        };
        let mut next = if is_due { Some(members.when_due(due)) } else { None };
        // The agenda waits for both transitions, so that the processor can overlap them. But in a
        // large array it fills the wait for the receiver's data.
        if self.batch.is_some() {
            unlikely();
            if receiver != NOBODY {
                members.prefetch(receiver);
                self.calendar.tree.prefetch(receiver);
            }
            if let Some(next) = next.take() {
                self.calendar.move_due(due, now, next);
                let successor = self.calendar.tree.successor(due);
                members.announce(successor);
                self.calendar.tree.prefetch(successor);
            }
        }
        let (before, after) = if receiver != NOBODY && receiver != due {
            members.on_input(receiver)
        } else {
            (Due::NEVER, Due::NEVER)
        };
        if let Some(next) = next {
            self.calendar.move_due(due, now, next);
        }
        if before != after {
            self.calendar.move_receiver(receiver, now, before, after);
        }
        self.next = self.calendar.next();
    }

    #[inline(never)]
    fn close_crowd(&mut self, receivers: &mut MemberSet, mut members: impl Transitions) {
        let Self { due_together, calendar, batch, .. } = self;
        let mut members = members.reborrow();
        let done = |word| _ = receivers.remove_word(word);
        close_set::<true>(due_together, batch, calendar, &mut members, done);
        if !receivers.is_empty() {
            receivers.sort();
            close_set::<false>(receivers, batch, calendar, &mut members, |_| {});
        }
        due_together.clear();
        receivers.clear();
        self.next = self.calendar.next();
    }
}
