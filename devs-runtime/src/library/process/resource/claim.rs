use super::desk::{Inner, Stage, Visit};
use super::request::checked_rank;
use crate::IntoTime;
use crate::library::process::runtime::Subject;
use crate::library::process::timer::Timer;
use crate::process::Interrupted;
use crate::stats::Quantity;
use std::cell::RefMut;
use std::fmt;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Context, Poll};

/// Units of a [`Resource`](super::Resource) that have been granted. Dropping it releases them.
///
/// Keep it in a named variable, such as `_berth`: `let _ =` drops it at once. It can be handed to
/// another function or process.
#[must_use = "dropping a claim releases its units at once; keep it, as in `let _unit = ..`"]
pub struct Claim {
    pub(super) resource: Rc<Inner>,
    pub(super) slot: usize,
}

impl Claim {
    /// Works with the units for `time` in all. Each time that they are pre-empted, it waits for
    /// them in its old place and then does the rest.
    pub async fn serve(&mut self, time: impl IntoTime) {
        let mut outcome =
            self.work_until(Timer::after(self.resource.link.executor(), time), false).await;
        while let Err(Interrupted { left }) = outcome {
            self.regain().await;
            outcome =
                self.work_until(Timer::after(self.resource.link.executor(), left), false).await;
        }
    }

    /// Works with the units for `time`, unless they are pre-empted or the process is
    /// [interrupted](crate::process::Task::interrupt).
    ///
    /// # Errors
    ///
    /// If it is cut short. The error tells how much time was left.
    pub async fn work(&mut self, time: impl IntoTime) -> Result<(), Interrupted> {
        self.work_until(Timer::after(self.resource.link.executor(), time), true).await
    }

    /// If the units have been pre-empted, waits for them again in its old place in the line.
    pub async fn regain(&mut self) {
        if self.is_held() {
            return;
        }
        self.resource.desk.borrow_mut().line.tickets[self.slot].since =
            self.resource.link.executor().now();
        self.visit().stage = Stage::Waiting;
        self.resource.join_line(self.slot);
        let _if_given_up = LeaveLine(self);
        poll_fn(|cx| self.poll_grant(cx)).await;
    }

    /// Whether it has its units, which it has unless they were pre-empted.
    #[must_use]
    pub fn is_held(&self) -> bool {
        self.resource.link.note_read();
        let visit = self.visit();
        if visit.stage == Stage::Preempted {
            self.resource.note_loss_seen(visit.process, self.slot);
        }
        visit.stage == Stage::Holding
    }

    /// Changes the priority by which it is pre-empted, and by which it waits after that.
    pub fn set_priority(&mut self, priority: impl Quantity) {
        self.resource.set_rank(self.slot, checked_rank(&self.resource, priority));
    }

    #[inline]
    fn visit(&self) -> RefMut<'_, Visit> {
        RefMut::map(self.resource.desk.borrow_mut(), |desk| &mut desk.line.tickets[self.slot].extra)
    }

    #[inline(always)]
    pub(super) fn poll_grant(&self, cx: &Context<'_>) -> Poll<()> {
        let (link, mut visit) = (&self.resource.link, self.visit());
        match (visit.stage, visit.wait) {
            (Stage::Waiting, Some(wait)) => link.executor().renew_wait(wait, cx),
            (Stage::Waiting, None) => {
                visit.wait = Some(link.executor().open_wait(Subject::Units(link.place()), cx));
            }
            (_, wait) => {
                wait.into_iter().for_each(|wait| link.executor().close_wait(wait));
                visit.wait = None;
                return Poll::Ready(());
            }
        }
        Poll::Pending
    }

    pub(super) async fn work_until(
        &self,
        mut timer: Timer<'_>,
        is_interruptible: bool,
    ) -> Result<(), Interrupted> {
        if !self.is_held() {
            return Err(timer.left());
        }
        let _when_done = ForgetTimer(self);
        let outcome = poll_fn(|cx| {
            let outcome =
                if is_interruptible { timer.poll_interruptibly(cx) } else { timer.poll_work(cx) };
            self.visit().wait = timer.wait();
            outcome
        })
        .await;
        // Asking tells the resource that any loss has been noticed.
        _ = self.is_held();
        if outcome.is_ok() {
            timer.refuse_unnoticed_loss();
        }
        outcome
    }
}

/// The timer closes its own wait, so the ticket must not keep that.
struct ForgetTimer<'a>(&'a Claim);

impl Drop for ForgetTimer<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.visit().wait = None;
    }
}

/// Returns a claim that gives up regaining its units to being pre-empted.
struct LeaveLine<'a>(&'a Claim);

impl Drop for LeaveLine<'_> {
    fn drop(&mut self) {
        let Claim { resource, slot } = self.0;
        let (executor, desk) = (resource.link.executor(), &mut *resource.desk.borrow_mut());
        let was_in_line = desk.leave_line(*slot);
        let ticket = &mut desk.line.tickets[*slot];
        ticket.extra.wait.take().into_iter().for_each(|wait| executor.close_wait(wait));
        if was_in_line {
            ticket.extra.waited += executor.now() - ticket.since;
            ticket.extra.stage = Stage::Preempted;
            resource.note_change();
        }
    }
}

impl Drop for Claim {
    #[inline]
    fn drop(&mut self) {
        if self.resource.link.executor().is_closed() {
            // The parts of a joint request refer to each other.
            self.visit().parts = None;
        } else {
            self.resource.remove(self.slot);
        }
    }
}

impl fmt::Debug for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Claim({})", self.resource.link.name())
    }
}
