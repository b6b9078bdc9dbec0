//! Waiting for a time.

use super::runtime::{Executor, Subject, WaitId};
use crate::{ErrorKind, IntoTime, Time, TimeError};
use std::pin::Pin;
use std::task::{Context, Poll};

/// Work was cut short, by [`Task::interrupt`](super::Task::interrupt) or by pre-emption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Interrupted {
    /// The time that the work would still have taken.
    pub left: Time,
}

/// The future of [`wait`](super::Process::wait) and [`wait_until`](super::Process::wait_until).
#[must_use = "no time passes until this is awaited"]
pub struct Timer<'a> {
    executor: &'a Executor,
    end: Time,
    wait: Option<WaitId>,
    /// `Timer` or `Timeout`.
    subject: Subject,
}

impl<'a> Timer<'a> {
    #[inline(always)]
    pub(super) fn after(executor: &'a Executor, delay: impl IntoTime) -> Self {
        let float = delay.as_float();
        let delay = checked(executor, "delay", delay);
        if let Some(float) = float {
            executor.note_float_delay(float);
        }
        let end = executor.now().saturating_add(delay);
        Self { executor, end, wait: None, subject: Subject::Timer }
    }

    pub(super) fn at(executor: &'a Executor, time: impl IntoTime) -> Self {
        let end = checked(executor, "deadline", time);
        if end < executor.now() {
            executor
                .fail(ErrorKind::InvalidTime, format_args!("the deadline {end} is in the past"));
        }
        Self { executor, end, wait: None, subject: Subject::Timer }
    }

    /// The wait, once it has been polled.
    pub(super) fn wait(&self) -> Option<WaitId> {
        self.wait
    }

    pub(super) fn left(&self) -> Interrupted {
        Interrupted { left: (self.end - self.executor.now()).max(Time::ZERO) }
    }

    #[inline(always)]
    pub(super) fn poll_work(&mut self, cx: &Context<'_>) -> Poll<Result<(), Interrupted>> {
        let executor = self.executor;
        let Some(wait) = self.wait else {
            // It was made earlier than it is awaited, and may have ended since.
            let end = self.end.max(executor.now());
            self.wait = Some(executor.open_timer(self.subject, end, cx));
            return Poll::Pending;
        };
        let Some(was_interrupted) = executor.close_timer_if_ended(wait) else {
            executor.renew_wait(wait, cx);
            return Poll::Pending;
        };
        self.wait = None;
        Poll::Ready(if was_interrupted { Err(self.left()) } else { Ok(()) })
    }

    /// As [`poll_work`](Self::poll_work), for a timer that an interrupt of its process ends.
    pub(super) fn poll_interruptibly(&mut self, cx: &Context<'_>) -> Poll<Result<(), Interrupted>> {
        let is_new = self.wait.is_none();
        let outcome = self.poll_work(cx);
        if let Some(wait) = self.wait.filter(|_| is_new) {
            self.executor.allow_interrupt(wait);
        }
        outcome
    }

    /// A process that has lost its units, and spends time as if it had them, gives wrong figures.
    #[inline]
    pub(super) fn refuse_unnoticed_loss(&self) {
        if !self.executor.unnoticed_losses.borrow().is_empty() {
            Self::refuse_own_loss(self.executor);
        }
    }

    #[cold]
    fn refuse_own_loss(executor: &Executor) {
        let process = executor.running();
        let own = (process, 0, 0)..=(process, u32::MAX, usize::MAX);
        let lost = executor.unnoticed_losses.borrow().range(own).next().copied();
        // Another branch of the process, which is still waiting, may own the claim and see to it.
        if let Some((_, facility, _)) = lost.filter(|_| executor.count_waits(process) == 0) {
            let name = executor.name_of_facility(facility);
            let cause = format!(
                "it was pre-empted from `{name}`, and went on waiting as if it were not; spend the \
                 time in the `serve` or `work` of that claim, or the `serve` of a `Team`"
            );
            executor.fail(ErrorKind::Model, cause);
        }
    }
}

impl Future for Timer<'_> {
    type Output = ();

    #[inline(always)]
    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let outcome = self.poll_work(cx).map(drop);
        if outcome.is_ready() {
            self.refuse_unnoticed_loss();
        }
        outcome
    }
}

impl Drop for Timer<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        #[cold]
        #[inline(never)]
        fn cancel(executor: &Executor, wait: WaitId) {
            executor.close_wait(wait);
        }
        if let Some(wait) = self.wait {
            cancel(self.executor, wait);
        }
    }
}

/// The future of [`work`](super::Process::work).
#[must_use = "no time passes until this is awaited"]
pub struct Work<'a>(pub(super) Timer<'a>);

impl Future for Work<'_> {
    type Output = Result<(), Interrupted>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let outcome = self.0.poll_interruptibly(cx);
        if outcome == Poll::Ready(Ok(())) {
            self.0.refuse_unnoticed_loss();
        }
        outcome
    }
}

pin_project_lite::pin_project! {
    /// The future of [`timeout`](super::Process::timeout).
    #[must_use = "nothing happens until this is awaited"]
    pub struct Timeout<'a, F> {
        #[pin]
        future: F,
        timer: Timer<'a>,
    }
}

impl<'a, F> Timeout<'a, F> {
    #[inline]
    pub(super) fn new(mut timer: Timer<'a>, future: F) -> Self {
        timer.subject = Subject::Timeout;
        Self { future, timer }
    }
}

impl<F: Future> Future for Timeout<'_, F> {
    type Output = Option<F::Output>;

    #[inline]
    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = self.project();
        match this.future.poll(cx) {
            Poll::Ready(result) => Poll::Ready(Some(result)),
            Poll::Pending => this.timer.poll_work(cx).map(|_| None),
        }
    }
}

/// A time beyond the range is `NEVER`. So is a bad one, which also fails the run.
#[inline(always)]
pub(super) fn checked(executor: &Executor, name: &str, time: impl IntoTime) -> Time {
    let float = time.as_float();
    match time.try_into_time() {
        Ok(time) if time >= Time::ZERO && !float.is_some_and(|float| float < 0.0) => time,
        other => never(executor, name, other, float),
    }
}

#[cold]
fn never(
    executor: &Executor,
    name: &str,
    time: Result<Time, TimeError>,
    float: Option<f64>,
) -> Time {
    let error = match time {
        Ok(time) => TimeError::Negative(float.unwrap_or(time.as_f64())),
        Err(TimeError::OutOfRange(units)) if units > 0.0 => return Time::NEVER,
        Err(error) => error,
    };
    executor.fail(ErrorKind::InvalidTime, format_args!("invalid {name}: {error}"));
    Time::NEVER
}
