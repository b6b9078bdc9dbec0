//! Stops a run that has gone wrong, and names the model at fault.

mod blame;
mod deadlock;
mod loop_guard;
mod rounding;

pub use blame::Blame;
pub(crate) use blame::Culprit;
pub(crate) use deadlock::Inquiry;
pub(crate) use loop_guard::{LoopGuard, TRANSITION_WORK, message_work};
pub(crate) use rounding::Accounts;
