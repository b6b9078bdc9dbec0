//! Requests that wait in order of arrival, at a stock, a store or a signal.
//!
//! A request is only woken when its turn comes. It takes or puts when it is polled, so one that is
//! dropped has changed nothing.

use super::runtime::{Link, Subject, WaitId};
use crate::prelude::*;
use crate::stats::{Reporter, Statistic};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::pin::Pin;
use std::task::{Context, Poll};

/// Those who wait, by serial number, each with its wish `W`.
pub(super) struct Queue<W> {
    pub waiting: BTreeMap<u64, Waiting<W>>,
    statistics: Option<Box<Statistics>>,
}

pub(super) struct Waiting<W> {
    pub wish: W,
    pub wait: WaitId,
    since: Time,
}

#[derive(Default)]
struct Statistics {
    wait: Tally,
    queue: Level,
}

impl<W> Queue<W> {
    pub fn new(has_statistics: bool) -> RefCell<Self> {
        RefCell::new(Self {
            waiting: BTreeMap::new(),
            statistics: has_statistics.then(Box::default),
        })
    }

    #[inline]
    pub fn first(&self) -> Option<(u64, &Waiting<W>)> {
        self.waiting.first_key_value().map(|(serial, waiting)| (*serial, waiting))
    }

    /// Whether nobody is ahead of the request with this serial number, or of a new one.
    #[inline]
    pub fn is_turn_of(&self, serial: Option<u64>) -> bool {
        self.first().map(|(first, _)| first) == serial
    }

    pub fn reset_statistics(&mut self) {
        if let Some(statistics) = &mut self.statistics {
            statistics.wait.reset();
            statistics.queue.reset();
        }
    }

    /// Reports `wait` and `queue` after `prefix`. `state` describes those who are left waiting.
    pub fn report(&self, prefix: &str, state: Option<&str>, report: &mut Reporter<'_>) {
        let Some(statistics) = &self.statistics else { return };
        let (wait, queue) = (format!("{prefix}wait"), format!("{prefix}queue"));
        statistics.wait.report(&wait, report);
        statistics.queue.report(&queue, report);
        if let Some(state) = state {
            let began = self.waiting.values().map(|waiting| (waiting.since, 1));
            report.unfinished(&wait, state, began, &queue);
        }
    }

    #[inline]
    fn record_wait(&mut self, wait: Time) {
        if let Some(statistics) = &mut self.statistics {
            statistics.wait.record(wait);
        }
    }

    fn record_length(&mut self, now: Time) {
        if let Some(statistics) = &mut self.statistics {
            statistics.queue.set_at(self.waiting.len(), now);
        }
    }
}

/// One request to take or put something.
pub(super) trait Errand {
    type Output;
    /// What the facility must know to tell when the request's turn has come.
    type Wish;

    /// For traces, as in "ship#1 puts into tank".
    const VERB: &str;
    /// The kind of wait, given the facility's place.
    const SUBJECT: fn(u32) -> Subject;

    fn link(&self) -> &Link;

    fn queue(&self) -> &RefCell<Queue<Self::Wish>>;

    fn wish(&mut self) -> Self::Wish;

    /// Carries the request out if it can go now. It has a serial number once it is in the queue.
    fn attempt(&mut self, serial: Option<u64>) -> Option<Self::Output>;

    /// Wakes whoever can go now, after a request was carried out or has left the queue.
    fn call_next(&self, left: Option<u64>);
}

/// The future of an [`Errand`].
pub(super) struct InTurn<E: Errand> {
    pub errand: E,
    place: Option<(u64, WaitId)>,
}

impl<E: Errand> InTurn<E> {
    #[inline]
    pub fn new(errand: E) -> Self {
        Self { errand, place: None }
    }

    /// Gives the time at which it joined.
    fn leave(&self, (serial, wait): (u64, WaitId)) -> Time {
        let (executor, mut queue) =
            (self.errand.link().executor(), self.errand.queue().borrow_mut());
        let waiting = queue.waiting.remove(&serial).expect("it is in the queue");
        queue.record_length(executor.now());
        executor.close_wait(wait);
        waiting.since
    }

    fn give_up(&self) {
        if let Some(place) = self.place.filter(|_| !self.errand.link().executor().is_closed()) {
            self.leave(place);
            self.errand.call_next(Some(place.0));
        }
    }

    fn join(&mut self, cx: &Context<'_>) {
        let wish = self.errand.wish();
        let (link, mut queue) = (self.errand.link(), self.errand.queue().borrow_mut());
        let executor = link.executor();
        let (serial, wait) =
            (executor.next_serial(), executor.open_wait(E::SUBJECT(link.place()), cx));
        queue.waiting.insert(serial, Waiting { wish, wait, since: executor.now() });
        queue.record_length(executor.now());
        drop(queue);
        self.place = Some((serial, wait));
        self.errand.call_next(None);
    }
}

/// Nothing in it is ever pinned.
impl<E: Errand> Unpin for InTurn<E> {}

impl<E: Errand> Future for InTurn<E> {
    type Output = E::Output;

    #[inline(always)]
    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<E::Output> {
        if !self.errand.link().executor().admits_step() {
            return Poll::Pending;
        }
        let serial = self.place.map(|(serial, _)| serial);
        let Some(output) = self.errand.attempt(serial) else {
            match self.place {
                Some((_, wait)) => self.errand.link().executor().renew_wait(wait, cx),
                None => self.join(cx),
            }
            return Poll::Pending;
        };
        let since = self.place.take().map(|place| self.leave(place));
        let link = self.errand.link();
        let wait = since.map_or(Time::ZERO, |since| link.executor().now() - since);
        self.errand.queue().borrow_mut().record_wait(wait);
        link.trace(link.executor().running(), E::VERB);
        link.note_change();
        self.errand.call_next(serial);
        Poll::Ready(output)
    }
}

impl<E: Errand> Drop for InTurn<E> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.place.is_some() {
            self.give_up();
        }
    }
}
