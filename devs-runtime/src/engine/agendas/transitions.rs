//! What an agenda asks of its members.

use super::Due;

/// The members of an agenda, ready to make their transitions.
#[allow(unused_variables)]
pub trait Transitions {
    /// A local copy for a loop to use. Unlike `self`, it can stay in registers across calls.
    fn reborrow(&mut self) -> impl Transitions;

    fn len(&self) -> usize;

    /// Returns the member's new deadline.
    fn when_due(&mut self, member: usize) -> Due;

    /// Returns the member's deadline before and after.
    fn on_input(&mut self, member: usize) -> (Due, Due);

    /// Makes either kind of transition. A member that is `DUE` has already left the event list, so
    /// its earlier deadline is given as `NEVER`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change<const DUE: bool>(&mut self, member: usize) -> (Due, Due) {
        if DUE { (Due::NEVER, self.when_due(member)) } else { self.on_input(member) }
    }

    /// Told how many simultaneous members made a transition.
    fn count(&mut self, members: usize) {}

    /// Told, in a large array, that a member will be needed soon.
    fn prefetch(&mut self, member: usize) {}

    /// As `prefetch`, for one of several simultaneous members. Returns how many messages it has.
    fn prepare(&mut self, member: usize) -> usize {
        0
    }

    /// As `prefetch`, for a member that will be due soon.
    fn announce(&mut self, member: usize) {}
}
