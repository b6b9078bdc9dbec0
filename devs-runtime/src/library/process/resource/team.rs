use super::desk::Parts;
use super::{Claim, Request};
use crate::IntoTime;
use crate::library::process::timer::Timer;
use crate::library::queueing::Turn;
use crate::process::first_of;
use std::future::poll_fn;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::task::Poll;

/// The claims that [`together`] gives, in the order of the requests. It is used as a `Vec` of them,
/// so `team.remove(0)` takes one out to release it early, and `team.push(claim)` adds one.
#[derive(Debug)]
#[must_use = "dropping a team releases its units at once; keep it, as in `let _team = ..`"]
pub struct Team(Vec<Claim>);

/// Takes units of several resources at once, and holds nothing until it can have them all.
///
/// It stands in the line of one resource that it lacks, so it holds up nobody at the others. It
/// waits with the most urgent of the requests' priorities, and pre-empts nobody. Each claim then has
/// the priority of its own request.
///
/// ```
/// # use devs_runtime::{prelude::*, process::*};
/// # #[process]
/// # struct Theatre { surgeons: Resource, nurses: Resource }
/// # impl Process for Theatre { async fn run(&self) {
/// let mut team = together([self.surgeons.acquire(), self.nurses.acquire().units(2)]).await;
/// team.serve(90).await;
/// # } }
/// ```
///
/// # Panics
///
/// If two of the requests are for one resource, or one has been awaited already.
pub async fn together<'a>(requests: impl IntoIterator<Item = Request<'a>>) -> Team {
    let mut requests = Vec::from_iter(requests);
    for (place, request) in requests.iter().enumerate() {
        let is_same = |earlier: &Request<'_>| Rc::ptr_eq(earlier.resource, request.resource);
        assert!(
            !requests[..place].iter().any(is_same),
            "`together` is given `{}` twice; ask once, with `.units(n)`",
            request.resource.link.name()
        );
        assert!(request.claim.is_none(), "`together` is given a request that is waiting already");
    }
    let Some(rank) = requests.iter().map(|request| request.rank).min() else {
        return Team(Vec::new());
    };
    let turn = Turn { rank, serial: requests[0].resource.link.executor().next_serial() as i64 };
    let claims = Vec::from_iter(requests.iter_mut().map(|request| request.admit(turn)));
    let parts: Parts =
        claims.iter().map(|claim| (Rc::clone(&claim.resource), claim.slot)).collect();
    for (resource, slot) in parts.iter() {
        resource.desk.borrow_mut().line.tickets[*slot].extra.parts = Some(Rc::clone(&parts));
    }
    claims[0].resource.join_line(claims[0].slot);
    poll_fn(|cx| match claims.iter().filter(|claim| claim.poll_grant(cx).is_pending()).count() {
        0 => Poll::Ready(()),
        _ => Poll::Pending,
    })
    .await;
    for (claim, request) in claims.iter().zip(&requests).filter(|(_, own)| own.rank != rank) {
        claim.resource.set_rank(claim.slot, request.rank);
    }
    Team(claims)
}

impl Team {
    /// Works with all the units for `time` in all. If one is pre-empted the work pauses, and the
    /// others are kept while it is regained.
    ///
    /// # Panics
    ///
    /// If the team is empty.
    pub async fn serve(&mut self, time: impl IntoTime) {
        let any = Rc::clone(&self.0.first().expect("an empty team cannot serve").resource);
        let mut left = Timer::after(any.link.executor(), time).left().left;
        loop {
            while let Some(lost) = self.0.iter_mut().find(|claim| !claim.is_held()) {
                lost.regain().await;
            }
            let timer = || Timer::after(any.link.executor(), left);
            match first_of(self.0.iter().map(|claim| claim.work_until(timer(), false))).await.1 {
                Ok(()) => return,
                Err(interrupted) => left = interrupted.left,
            }
        }
    }
}

impl Deref for Team {
    type Target = Vec<Claim>;

    fn deref(&self) -> &Vec<Claim> {
        &self.0
    }
}

impl DerefMut for Team {
    fn deref_mut(&mut self) -> &mut Vec<Claim> {
        &mut self.0
    }
}
