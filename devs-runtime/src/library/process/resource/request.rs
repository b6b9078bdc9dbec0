use super::Claim;
use super::desk::{Inner, Parts};
use crate::ErrorKind;
use crate::library::queueing::{Turn, rank};
use crate::stats::Quantity;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

/// A request for units of a [`Resource`](super::Resource). Awaiting it gives a [`Claim`], and
/// dropping it leaves the line.
#[must_use = "a request joins the line only when it is awaited"]
pub struct Request<'a> {
    resource: &'a Rc<Inner>,
    units: usize,
    rank: i64,
    /// From when it joins the line.
    claim: Option<Claim>,
}

impl<'a> Request<'a> {
    #[inline]
    pub(super) fn new(resource: &'a Rc<Inner>) -> Self {
        Self { resource, units: 1, rank: 0, claim: None }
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

    #[inline]
    fn admit(&self, turn: Turn) -> Claim {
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

    #[inline]
    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Claim> {
        let claim = self.claim.take().unwrap_or_else(|| {
            let serial = self.resource.link.executor().next_serial() as i64;
            let claim = self.admit(Turn { rank: self.rank, serial });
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

/// Takes units of several resources at once, and holds nothing until it can have them all. The
/// claims are in the order of the requests.
///
/// It stands in the line of one resource that it lacks, so it holds up nobody at the others. It has
/// the most urgent of the requests' priorities, and pre-empts nobody.
///
/// ```
/// # use devs_runtime::{prelude::*, process::*};
/// # #[process]
/// # struct Theatre { surgeons: Resource, nurses: Resource }
/// # impl Process for Theatre { async fn run(&self) {
/// let _team = together([self.surgeons.acquire(), self.nurses.acquire().units(2)]).await;
/// # } }
/// ```
///
/// # Panics
///
/// If two of the requests are for one resource, or one has been awaited already.
pub async fn together<'a>(requests: impl IntoIterator<Item = Request<'a>>) -> Vec<Claim> {
    let requests = Vec::from_iter(requests);
    for (place, request) in requests.iter().enumerate() {
        let is_same = |earlier: &Request<'_>| Rc::ptr_eq(earlier.resource, request.resource);
        assert!(
            !requests[..place].iter().any(is_same),
            "`together` is given `{}` twice; ask once, with `.units(n)`",
            request.resource.link.name()
        );
        assert!(request.claim.is_none(), "`together` is given a request that is waiting already");
    }
    let Some(rank) = requests.iter().map(|request| request.rank).min() else { return Vec::new() };
    let serial = requests[0].resource.link.executor().next_serial() as i64;
    let claims =
        Vec::from_iter(requests.iter().map(|request| request.admit(Turn { rank, serial })));
    let parts =
        Parts::from_iter(claims.iter().map(|claim| (Rc::clone(&claim.resource), claim.slot)));
    for (resource, slot) in parts.iter() {
        resource.desk.borrow_mut().line.tickets[*slot].extra.parts = Some(Rc::clone(&parts));
    }
    claims[0].resource.join_line(claims[0].slot);
    poll_fn(|cx| {
        let waiting = claims.iter().filter(|claim| claim.poll_grant(cx).is_pending()).count();
        if waiting == 0 { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
    claims
}
