use super::runtime::{Executor, ProcessId, Subject, WaitId};
use std::fmt;
use std::marker::PhantomData;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

/// A process that was [spawned](super::Process::spawn). Await it for its result.
///
/// Dropping it lets the process go on.
///
/// ```
/// # use devs_runtime::{prelude::*, process::*};
/// #[process]
/// struct Kitchen { #[state] left: Time }
///
/// impl Process for Kitchen {
///     async fn run(&self) {
///         let cook = self.spawn(async |kitchen| kitchen.work(10).await).named("cook");
///         self.wait(4).await;
///         assert!(cook.interrupt());
///         self.left.set(cook.await.unwrap_err().left);
///     }
/// }
///
/// let mut sim = Simulation::new(Kitchen::new());
/// sim.run()?;
/// assert_eq!(sim.model().left.get(), Time::new(6));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
pub struct Task<T = ()> {
    executor: Rc<Executor>,
    process: ProcessId,
    wait: Option<WaitId>,
    result: PhantomData<fn() -> T>,
}

impl<T> Task<T> {
    #[inline]
    pub(super) fn new(executor: &Rc<Executor>, process: ProcessId) -> Self {
        Self { executor: Rc::clone(executor), process, wait: None, result: PhantomData }
    }

    /// Gives the process a name in traces and errors, where its number follows: `ship#3`.
    #[allow(clippy::return_self_not_must_use, reason = "the process runs without its task")]
    pub fn named(self, name: &'static str) -> Self {
        self.executor.rename(self.process, name);
        self
    }

    /// Ends the process where it is. It leaves every line, and releases all that it holds.
    pub fn cancel(self) {
        self.executor.cancel(self.process);
    }

    /// Cuts short the [`work`](super::Process::work) that the process is doing, and says whether
    /// it was doing any. No other kind of wait is interrupted.
    #[must_use = "this does nothing unless the process is in `work`; check the answer, or write `_ =`"]
    pub fn interrupt(&self) -> bool {
        self.executor.interrupt(self.process)
    }

    /// Whether the process has ended.
    #[must_use]
    pub fn is_finished(&self) -> bool {
        self.executor.is_finished(self.process)
    }
}

impl<T: 'static> Future for Task<T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<T> {
        let Self { executor, process, wait, .. } = &mut *self;
        if executor.is_finished(*process) {
            wait.take().into_iter().for_each(|wait| executor.close_wait(wait));
            let result = executor.join(*process, None).and_then(|result| result.downcast().ok());
            return Poll::Ready(*result.expect("the result of this task has been taken already"));
        }
        let wait = *wait.get_or_insert_with(|| executor.open_wait(Subject::task(*process), cx));
        executor.renew_wait(wait, cx);
        executor.join(*process, Some(wait));
        Poll::Pending
    }
}

impl<T> Drop for Task<T> {
    #[inline]
    fn drop(&mut self) {
        self.executor.drop_task(self.process);
        if let Some(wait) = self.wait {
            self.executor.close_wait(wait);
        }
    }
}

impl<T> fmt::Debug for Task<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.executor.name_of(self.process))
    }
}
