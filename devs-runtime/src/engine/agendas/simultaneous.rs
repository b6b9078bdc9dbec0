//! The transitions of many members at once.

use super::by_bag_size::ByBagSize;
use super::event_list::EventList;
use super::word::Word;
use super::{MemberSet, Transitions};
use crate::base::hint::unlikely;

/// Makes the transitions of members that are all `DUE`, or else all have input.
/// `done` is told of each word.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn close_set<const DUE: bool>(
    set: &MemberSet,
    batch: &mut Option<Box<ByBagSize>>,
    event_list: &mut EventList,
    members: &mut impl Transitions,
    mut done: impl FnMut(Word),
) {
    if let Some(batch) = batch {
        unlikely();
        set.for_each_word(done);
        return close_in_batches::<DUE>(set, batch, event_list, members.reborrow());
    }
    set.for_each_word(
        #[cfg_attr(not(debug_assertions), inline(always))]
        |word| {
            done(word);
            let moved = event_list.move_together(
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
    batch: &mut ByBagSize,
    event_list: &mut EventList,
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
                event_list.move_one(member, before, after);
            },
        );
    }
}
