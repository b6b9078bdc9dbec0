//! Waiting for a condition on the model's state.

use super::runtime::{Executor, Subject, WaitId};
use std::future::poll_fn;
use std::task::Poll;

/// Closes its wait when it is dropped.
struct OpenWait<'a>(&'a Executor, WaitId);

impl Drop for OpenWait<'_> {
    fn drop(&mut self) {
        self.0.close_wait(self.1);
    }
}

/// The condition is tested again whenever something that it read has changed.
pub(super) async fn wait_for(executor: &Executor, condition: impl Fn() -> bool) {
    let (mut open, serial) = (None, executor.next_serial());
    poll_fn(|cx| {
        if !executor.admits_step() {
            return Poll::Pending;
        }
        if open.is_none() && condition() {
            return Poll::Ready(());
        }
        let new = || OpenWait(executor, executor.open_wait(Subject::Condition, cx));
        let wait = open.get_or_insert_with(new).1;
        executor.renew_wait(wait, cx);
        if executor.watch((wait, serial), &condition) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}
