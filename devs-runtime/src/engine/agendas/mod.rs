//! Which of many members is due next, at a cost that follows activity.

mod agenda;
mod bit_set;
mod by_bag_size;
mod event_list;
mod member_set;
mod simultaneous;
mod tournament;
mod transitions;
mod word;

pub use crate::base::time::Due;
pub use agenda::{Agenda, is_large};
pub use member_set::MemberSet;
pub use transitions::Transitions;

/// In place of a member's number.
const NOBODY: usize = usize::MAX;
