//! Takes the members of an array through a step.

use super::by_bag_size::ByBagSize;
use super::event_list::EventList;
use super::simultaneous::close_set;
use super::{Due, MemberSet, NOBODY, Transitions};
use crate::base::hint::unlikely;

/// Whether the members are too many for the cache, so that loading them early pays.
pub fn is_large(members: usize) -> bool {
    members > 4096
}

/// The deadline of each member. A step first takes the members that are due, to collect their
/// output, and is then closed by making the transitions.
///
/// One member that acts alone is handled inline. Several at once are handled out of line, a word at a time.
pub struct Agenda {
    next: Due,
    due_alone: usize,
    due_together: MemberSet,
    event_list: EventList,
    /// Only in a large array.
    batch: Option<Box<ByBagSize>>,
}

impl Agenda {
    pub fn new(members: usize) -> Self {
        let (due_together, event_list) = (MemberSet::new(members), EventList::new(members));
        Self {
            next: Due::NEVER,
            due_alone: NOBODY,
            due_together,
            event_list,
            batch: is_large(members).then(|| Box::new(ByBagSize::new())),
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
                self.event_list.place(member, due, false);
            }
        }
        self.next = self.event_list.next();
    }

    /// Moves the deadline of a member that joins or leaves, once the step at `now` has been closed.
    #[inline]
    pub fn reschedule(&mut self, member: usize, now: Due, before: Due, after: Due) {
        if before != after {
            self.event_list.move_receiver(member, now, before, after);
            self.next = self.event_list.next();
        }
    }

    /// The member due at [`next`](Self::next), if it is alone. If not, take all that are due.
    #[inline(always)]
    pub fn open_alone(&mut self) -> Option<usize> {
        let member = self.event_list.sole_due_member(self.next);
        self.due_alone = member.unwrap_or(NOBODY);
        member
    }

    #[inline(always)]
    pub fn take_all_due(&mut self) -> &MemberSet {
        self.event_list.take_due(self.next, &mut self.due_together);
        self.due_together.sort();
        &self.due_together
    }

    /// Runs the step's transitions: the members that are due, then the other receivers.
    /// Each group goes in the order of its members, unless the array is large.
    #[inline(always)]
    pub fn run_transitions(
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
            return self.close_simultaneous(receivers, members);
        }
        let Some(receiver) = receivers.take_sole() else {
            unlikely();
            if is_due {
                self.event_list.dismiss(due, now);
                self.due_together.insert(due);
            }
            return self.close_simultaneous(receivers, members);
        };
        let mut next = if is_due { Some(members.when_due(due)) } else { None };
        // The event list is updated after both transitions, so that the processor can overlap them. In a
        // large array it is updated between them, while the receiver's data is still being loaded.
        if self.batch.is_some() {
            unlikely();
            if receiver != NOBODY {
                members.prefetch(receiver);
                self.event_list.tree.prefetch(receiver);
            }
            if let Some(next) = next.take() {
                self.event_list.move_due(due, now, next);
                let successor = self.event_list.tree.successor(due);
                members.announce(successor);
                self.event_list.tree.prefetch(successor);
            }
        }
        let (before, after) = if receiver != NOBODY && receiver != due {
            members.on_input(receiver)
        } else {
            (Due::NEVER, Due::NEVER)
        };
        if let Some(next) = next {
            self.event_list.move_due(due, now, next);
        }
        if before != after {
            self.event_list.move_receiver(receiver, now, before, after);
        }
        self.next = self.event_list.next();
    }

    #[inline(never)]
    fn close_simultaneous(&mut self, receivers: &mut MemberSet, mut members: impl Transitions) {
        let Self { due_together, event_list, batch, .. } = self;
        let mut members = members.reborrow();
        let done = |word| _ = receivers.remove_word(word);
        close_set::<true>(due_together, batch, event_list, &mut members, done);
        if !receivers.is_empty() {
            receivers.sort();
            close_set::<false>(receivers, batch, event_list, &mut members, |_| {});
        }
        due_together.clear();
        receivers.clear();
        self.next = self.event_list.next();
    }
}
