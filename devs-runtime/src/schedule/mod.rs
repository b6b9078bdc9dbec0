//! Which of many members is due next, at a cost that follows activity.

mod agenda;
mod batch;
mod bit_set;
mod calendar;
mod crowd;
mod due;
mod member_set;
mod tournament;
mod transitions;
mod word;

pub use agenda::{Agenda, is_large};
pub use due::Due;
pub use member_set::MemberSet;
pub use transitions::Transitions;

/// In place of a member's number.
const NOBODY: usize = usize::MAX;
