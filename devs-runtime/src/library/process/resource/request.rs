use super::Claim;
use super::desk::Inner;
use crate::library::queueing::{Turn, rank};
use crate::stats::Quantity;
use crate::{ErrorKind, Time};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

/// A request for units of a [`Resource`](super::Resource). Awaiting it gives a [`Claim`], and
/// dropping it leaves the line.
#[must_use = "a request joins the line only when it is awaited"]
pub struct Request<'a> {
    pub(super) resource: &'a Rc<Inner>,
    units: usize,
    pub(super) rank: i64,
    /// From when it joins the line.
    pub(super) claim: Option<Claim>,
    /// When it was made, until it is awaited.
    idle_since: Option<Time>,
}

impl<'a> Request<'a> {
    #[inline]
    #[track_caller]
    pub(super) fn new(resource: &'a Rc<Inner>) -> Self {
        let idle_since = Some(resource.link.executor().now());
        Self { resource, units: 1, rank: 0, claim: None, idle_since }
    }

    /// Asks for so many units at once, in place of one.
    ///
    /// # Panics
    ///
    /// If that is 0, or the request is in the line already.
    #[track_caller]
    pub fn units(mut self, units: usize) -> Self {
        assert!(units > 0, "a request is for at least one unit");
        assert!(self.claim.is_none(), "a request that is waiting cannot change its units");
        self.units = units;
        self
    }

    /// The lowest number goes first. The default is 0.
    #[inline]
    pub fn priority(mut self, priority: impl Quantity) -> Self {
        self.set_priority(priority);
        self
    }

    /// Changes the priority, also during the wait. Among equals it keeps its order of arrival.
    ///
    /// ```
    /// # use devs_runtime::{prelude::*, process::*};
    /// # #[process]
    /// # struct Clinic { doctor: Resource }
    /// # impl Process for Clinic { async fn run(&self) {
    /// let mut request = self.doctor.acquire().priority(3);
    /// let doctor = match self.timeout(30, &mut request).await {
    ///     Some(doctor) => doctor,
    ///     None => {
    ///         request.set_priority(1);
    ///         request.await
    ///     }
    /// };
    /// # } }
    /// ```
    #[inline]
    pub fn set_priority(&mut self, priority: impl Quantity) {
        self.rank = checked_rank(self.resource, priority);
        if let Some(claim) = &self.claim {
            self.resource.set_rank(claim.slot, self.rank);
        }
    }

    #[inline(always)]
    pub(super) fn admit(&mut self, turn: Turn) -> Claim {
        self.idle_since = None;
        Claim { resource: Rc::clone(self.resource), slot: self.resource.admit(turn, self.units) }
    }
}

#[inline]
pub(super) fn checked_rank(resource: &Inner, priority: impl Quantity) -> i64 {
    rank(priority.into_f64()).unwrap_or_else(|problem| {
        resource.link.executor().fail(ErrorKind::Model, problem);
        0
    })
}

impl Future for Request<'_> {
    type Output = Claim;

    #[inline(always)]
    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Claim> {
        let claim = self.claim.take().unwrap_or_else(|| {
            let serial = self.resource.link.executor().next_serial() as i64;
            let turn = Turn { rank: self.rank, serial };
            let claim = self.admit(turn);
            self.resource.join_line(claim.slot);
            claim
        });
        if claim.poll_grant(cx).is_ready() {
            return Poll::Ready(claim);
        }
        self.claim = Some(claim);
        Poll::Pending
    }
}

impl Drop for Request<'_> {
    /// A request that is kept while time passes, and never awaited, was taken for a claim.
    #[inline]
    fn drop(&mut self) {
        let executor = self.resource.link.executor();
        if self.idle_since.is_some_and(|since| since < executor.now()) && !executor.is_closed() {
            let name = self.resource.link.name();
            let cause = format!("a request for `{name}` never joined the line; add `.await` to it");
            executor.fail(ErrorKind::Model, cause);
        }
    }
}
