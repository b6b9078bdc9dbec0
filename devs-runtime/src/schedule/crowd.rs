//! The transitions of many members at once.

use super::batch::Batch;
use super::calendar::Calendar;
use super::word::Word;
use super::{MemberSet, Transitions};
use crate::hint::unlikely;

/// Makes the transitions of members that are all `DUE`, or else all have input.
/// `done` is told of each word.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn close_set<const DUE: bool>(
    set: &MemberSet,
    batch: &mut Option<Box<Batch>>,
    calendar: &mut Calendar,
    members: &mut impl Transitions,
    mut done: impl FnMut(Word),
) {
    if let Some(batch) = batch {
        unlikely();
        set.for_each_word(done);
        return close_in_batches::<DUE>(set, batch, calendar, members.reborrow());
    }
    set.for_each_word(
        #[cfg_attr(not(debug_assertions), inline(always))]
        |word| {
            done(word);
            let moved = calendar.move_together(
                word,
                members.len(),
                #[cfg_attr(not(debug_assertions), inline(always))]
                |member| members.change::<DUE>(member),
            );
            members.count(moved);
        },
    );
}

#[inline(never)]
fn close_in_batches<const DUE: bool>(
    set: &MemberSet,
    batch: &mut Batch,
    calendar: &mut Calendar,
    mut members: impl Transitions,
) {
    let mut members = members.reborrow();
    let mut words = set.words().peekable();
    while words.peek().is_some() {
        while let Some(word) = words.next_if(|_| batch.has_room()) {
            for member in word {
                batch.push(member, members.prepare(member));
            }
        }
        members.count(batch.len());
        batch.drain(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |member| {
                let (before, after) = members.change::<DUE>(member);
                calendar.move_one(member, before, after);
            },
        );
    }
}
