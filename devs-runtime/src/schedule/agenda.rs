//! Takes the members of an array through a step.

use super::calendar::Calendar;
use super::word::Word;
use super::{Due, MemberSet, NOBODY};
use crate::hint::unlikely;

const CACHED_MEMBERS: usize = 4096;

/// Deadlines by member. A step is opened if any is due, and then closed.
///
/// One member that acts alone is handled inline. Crowds are handled out of line, a word at a time.
pub struct Agenda {
    next: Due,
    due_alone: usize,
    due_together: MemberSet,
    calendar: Calendar,
    /// Whether the members are too many for the cache, so that loading them early pays.
    large: bool,
}

/// The members of an agenda, ready to make their transitions.
pub trait Transitions: Sized {
    /// Tells the compiler again what it forgets when `self` is passed to a function.
    #[inline(always)]
    fn in_registers(self) -> Self {
        self
    }

    /// Returns the member's new deadline.
    fn when_due(&mut self, member: usize) -> Due;

    /// Returns the member's deadline before and after.
    fn on_input(&mut self, member: usize) -> (Due, Due);

    /// Told how many members of a crowd made a transition.
    fn count(&mut self, members: u32);

    /// Told that a member will be needed soon.
    fn prefetch(&mut self, member: usize);

    /// Told that a member will be due soon.
    fn announce(&mut self, member: usize);
}

impl Agenda {
    pub fn new(members: usize) -> Self {
        let (due_together, calendar) = (MemberSet::new(members), Calendar::new(members));
        Self {
            next: Due::NEVER,
            due_alone: NOBODY,
            due_together,
            calendar,
            large: members > CACHED_MEMBERS,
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

    /// Runs the step's transitions: the members that are due, then the other receivers, each in order.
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
        let Some(receiver) = receivers.take_sole_or_nobody() else {
            unlikely();
            if is_due {
                self.calendar.dismiss(due, now);
                self.due_together.insert(due);
            }
            return self.close_crowd(receivers, members);
        };
        if self.large {
            unlikely();
            if receiver != NOBODY {
                members.prefetch(receiver);
                self.calendar.tree.prefetch(receiver);
            }
        }
        // The agenda waits for both transitions, so that the processor can overlap them.
        let next = if is_due { Some(members.when_due(due)) } else { None };
        let (before, after) = if receiver != NOBODY && receiver != due {
            members.on_input(receiver)
        } else {
            (Due::NEVER, Due::NEVER)
        };
        if let Some(next) = next {
            self.calendar.move_due(due, now, next);
            if self.large {
                unlikely();
                let successor = self.calendar.tree.successor(due);
                members.announce(successor);
                self.calendar.tree.prefetch(successor);
            }
        }
        if before != after {
            self.calendar.move_receiver(receiver, now, before, after);
        }
        self.next = self.calendar.next();
    }

    #[inline(never)]
    fn close_crowd(&mut self, receivers: &mut MemberSet, members: impl Transitions) {
        let Self { due_together, calendar, large, .. } = self;
        let mut members = members.in_registers();
        due_together.for_each_word(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |word, next| {
                receivers.remove_word(word);
                prepare(word, next.filter(|_| *large), &mut members);
                calendar.move_together(
                    word,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |member| (Due::NEVER, members.when_due(member)),
                );
            },
        );
        due_together.clear();
        if !receivers.is_empty() {
            receivers.sort();
            receivers.for_each_word(
                #[cfg_attr(not(debug_assertions), inline(always))]
                |word, next| {
                    prepare(word, next.filter(|_| *large), &mut members);
                    calendar.move_together(
                        word,
                        #[cfg_attr(not(debug_assertions), inline(always))]
                        |member| members.on_input(member),
                    );
                },
            );
        }
        receivers.clear();
        self.next = self.calendar.next();
    }
}

/// Counts the members of one word, and loads those of the next.
#[inline(always)]
fn prepare(word: Word, next: Option<Word>, members: &mut impl Transitions) {
    members.count(word.bits.count_ones());
    if let Some(next) = next {
        next.for_each(|member| members.prefetch(member));
    }
}
