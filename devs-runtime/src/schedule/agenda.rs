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
        let mut done = NOBODY;
        if is_due {
            if self.due_alone == NOBODY {
                return self.close_crowd(receivers, NOBODY, members);
            }
            done = self.due_alone;
            if self.large {
                unlikely();
                if let Some(receiver) = receivers.any() {
                    members.prefetch(receiver);
                    self.calendar.tree.prefetch(receiver);
                }
            }
            self.calendar.move_due(done, now, members.when_due(done));
            if self.large {
                unlikely();
                let successor = self.calendar.tree.successor(done);
                members.announce(successor);
                self.calendar.tree.prefetch(successor);
            }
        } else if receivers.is_untouched() {
            return;
        }
        if !receivers.is_untouched() {
            let Some(member) = receivers.take_sole() else {
                return self.close_crowd(receivers, done, members);
            };
            if member != done {
                let (before, after) = members.on_input(member);
                if before != after {
                    self.calendar.move_receiver(member, now, before, after);
                }
            }
        }
        self.next = self.calendar.next();
    }

    /// `done` has made its transition already.
    #[inline(never)]
    fn close_crowd(&mut self, receivers: &mut MemberSet, done: usize, members: impl Transitions) {
        let Self { due_together, calendar, large, .. } = self;
        let mut members = members.in_registers();
        if done != NOBODY {
            receivers.remove_word(Word::of(done));
        }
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
