//! The waiting line of `Server`, `Pool` and `Machine`: its order, its limit and patience.
//!
//! Everyone who arrives joins. The block then calls those whom it can serve, and only after that,
//! once the instant has settled, does the line shed the impatient and those who found no place.
//! So a timeout can never cross a grant.

mod terms;

pub(super) use terms::{Standing, Terms, line_methods, terms_methods};

use super::heap::Heap;
use crate::Outbox;
use crate::prelude::*;
use slab::Slab;
use std::collections::VecDeque;
use std::fmt::{self, Debug};

/// The least goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Turn {
    rank: i64,
    /// Counts arrivals: downward under LIFO.
    pub serial: i64,
}

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ticket<T, X> {
    pub entity: T,
    /// What the block keeps with the entity.
    pub extra: X,
    pub turn: Turn,
    /// When this spell of waiting began.
    pub since: Time,
    pub gives_up: Time,
    is_waiting: bool,
}

/// A ticket keeps its slot from `join` to `remove`, so only slots move between the queues.
pub struct Line<T, X = ()> {
    pub terms: Terms<T>,
    pub lifo: bool,
    pub limit: usize,
    pub tickets: Slab<Ticket<T, X>>,
    is_fifo: bool,
    /// Whether those waiting are in `queue`, as opposed to `turns`.
    is_plain: bool,
    queue: VecDeque<usize>,
    turns: Heap<Turn>,
    deadlines: Heap<(Time, i64)>,
    joined: i64,
    /// Those who joined at `newcomers_at`, if there is a limit. Only they can balk.
    newcomers: Vec<usize>,
    newcomers_at: Time,
    grown_since_shed: bool,
    balked: Vec<T>,
    reneged: Vec<T>,
}

impl<T, X> Line<T, X> {
    /// Chooses the cheapest way to keep the order, given any terms beside the line's own.
    pub fn start(&mut self, further_terms: &[&Terms<T>]) {
        let mut terms = further_terms.iter().copied().chain([&self.terms]);
        self.is_fifo = !self.lifo && terms.clone().all(|terms| terms.priority.is_none());
        self.is_plain = self.is_fifo && terms.all(|terms| terms.patience.is_none());
    }

    /// If so, nobody who arrives later in this instant can go first, and a grant need not settle.
    #[inline]
    pub fn is_fifo(&self) -> bool {
        self.is_fifo
    }

    /// How many are waiting.
    #[inline]
    pub fn len(&self) -> usize {
        self.queue.len() + self.turns.len()
    }

    #[inline(always)]
    pub fn join(&mut self, entity: T, extra: X, standing: Standing, now: Time) {
        self.joined += 1;
        let serial = if self.lifo { -self.joined } else { self.joined };
        let Standing { rank, gives_up } = standing;
        let turn = Turn { rank, serial };
        let ticket = Ticket { entity, extra, turn, since: now, gives_up, is_waiting: true };
        let slot = self.tickets.insert(ticket);
        match self.is_plain {
            true => self.queue.push_back(slot),
            false => self.index(slot),
        }
        if self.limit != usize::MAX {
            self.forget_earlier_newcomers(now);
            self.newcomers.push(slot);
            self.grown_since_shed = true;
        }
    }

    /// Gives an entity that was called its old place back, even beyond the limit.
    pub fn put_back(&mut self, slot: usize) {
        self.tickets[slot].is_waiting = true;
        self.grown_since_shed = true;
        if self.is_plain {
            let turn = self.tickets[slot].turn;
            let place = self.queue.partition_point(|&other| self.tickets[other].turn < turn);
            self.queue.insert(place, slot);
        } else {
            self.index(slot);
        }
    }

    /// The slot of whoever is next.
    #[inline]
    pub fn first(&self) -> Option<usize> {
        match self.is_plain {
            true => self.queue.front().copied(),
            false => self.turns.first().map(|(_, slot)| slot),
        }
    }

    /// Ends the wait of whoever is next. The ticket stays until it is removed or put back.
    #[inline(always)]
    pub fn call(&mut self) -> Option<usize> {
        let slot = self.first()?;
        match self.is_plain {
            true => drop(self.queue.pop_front()),
            false => self.unindex(slot),
        }
        self.tickets[slot].is_waiting = false;
        Some(slot)
    }

    /// Whether anyone would renege or balk if nothing else happened at this instant.
    #[inline]
    pub fn must_shed(&self, now: Time) -> bool {
        self.grown_since_shed && self.len() > self.limit || self.deadlines.next_time() <= now
    }

    /// Removes those out of patience, then the newcomers for whom there is no place.
    pub fn shed(&mut self, now: Time, reneges: &mut Counter, balks: &mut Counter) {
        while let Some(slot) = self.deadlines.first_due(now) {
            let entity = self.expel(slot);
            self.reneged.push(entity);
            reneges.increment();
        }
        self.grown_since_shed = false;
        if self.len() <= self.limit {
            return;
        }
        self.forget_earlier_newcomers(now);
        let Self { newcomers, tickets, .. } = self;
        newcomers.retain(|&slot| tickets.contains(slot));
        newcomers.sort_unstable_by_key(|&slot| {
            let Turn { rank, serial } = tickets[slot].turn;
            (rank, serial.abs())
        });
        newcomers.dedup();
        let already_out = self.balked.len();
        while self.len() > self.limit {
            let Some(slot) = self.newcomers.pop() else { break };
            if self.tickets[slot].is_waiting {
                let entity = self.expel(slot);
                self.balked.push(entity);
                balks.increment();
            }
        }
        self.balked[already_out..].reverse();
    }

    #[inline]
    pub fn send_off(&mut self, balked: &mut Outbox<T>, reneged: &mut Outbox<T>) {
        if self.has_leavers() {
            balked.extend(self.balked.drain(..));
            reneged.extend(self.reneged.drain(..));
        }
    }

    /// When the line next needs its block to be due.
    #[inline]
    pub fn due(&self, now: Time) -> Time {
        if self.has_leavers() { now } else { self.deadlines.next_time() }
    }

    pub fn entities(&self) -> impl Iterator<Item = &T> {
        let tickets = self.tickets.iter().map(|(_, ticket)| &ticket.entity);
        tickets.chain(&self.balked).chain(&self.reneged)
    }

    #[inline]
    fn has_leavers(&self) -> bool {
        self.balked.len() + self.reneged.len() > 0
    }

    fn forget_earlier_newcomers(&mut self, now: Time) {
        if self.newcomers_at != now {
            self.newcomers.clear();
            self.newcomers_at = now;
        }
    }

    fn expel(&mut self, slot: usize) -> T {
        match self.is_plain {
            // Only the latest arrival is ever expelled from a plain queue.
            true => assert_eq!(self.queue.pop_back(), Some(slot)),
            false => self.unindex(slot),
        }
        self.tickets.remove(slot).entity
    }

    fn index(&mut self, slot: usize) {
        let Ticket { turn, gives_up, .. } = self.tickets[slot];
        self.turns.insert(turn, slot);
        if gives_up != Time::NEVER {
            self.deadlines.insert((gives_up, turn.serial.abs()), slot);
        }
    }

    fn unindex(&mut self, slot: usize) {
        self.turns.remove(slot);
        if self.tickets[slot].gives_up != Time::NEVER {
            self.deadlines.remove(slot);
        }
    }
}

impl<T, X> Default for Line<T, X> {
    fn default() -> Self {
        Self {
            terms: Terms::default(),
            lifo: false,
            limit: usize::MAX,
            tickets: Slab::new(),
            is_fifo: true,
            is_plain: true,
            queue: VecDeque::new(),
            turns: Heap::default(),
            deadlines: Heap::default(),
            joined: 0,
            newcomers: Vec::new(),
            newcomers_at: Time::ZERO,
            grown_since_shed: false,
            balked: Vec::new(),
            reneged: Vec::new(),
        }
    }
}

/// Those waiting, next first, after any who are in service.
impl<T: Debug, X> Debug for Line<T, X> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_order = |is_waiting| {
            let mut tickets: Vec<_> = self.tickets.iter().map(|(_, ticket)| ticket).collect();
            tickets.retain(|ticket| ticket.is_waiting == is_waiting);
            tickets.sort_by_key(|ticket| ticket.turn);
            tickets.into_iter().map(|ticket| &ticket.entity).collect::<Vec<_>>()
        };
        if self.tickets.len() > self.len() {
            write!(f, "serving {:?}, waiting ", in_order(false))?;
        }
        write!(f, "{:?}", in_order(true))
    }
}

#[cfg(feature = "serde")]
crate::save::persist_by_field! {
    impl[T: crate::save::Data, X: crate::save::Data] Line<T, X>;
    state: terms, tickets, queue, turns, deadlines, joined, newcomers, newcomers_at,
        grown_since_shed, balked, reneged;
    parameters: lifo, limit;
    derived: is_fifo, is_plain;
}
