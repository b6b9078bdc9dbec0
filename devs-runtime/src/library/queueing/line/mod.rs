//! A waiting line: its order, its limit and the patience of those in it.

mod any_order;

use super::{Standing, Terms};
use crate::Heap;
use crate::Outbox;
use crate::prelude::*;
use crate::stats::Reporter;
use slab::Slab;
use std::collections::VecDeque;
use std::fmt::{self, Debug};

/// A place in the order of a line. The least goes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Turn {
    /// The priority, as an integer that sorts in the same order.
    pub rank: i64,
    /// Counts arrivals: downward under LIFO.
    pub serial: i64,
}

/// How urgent a request is, and how many units it is for.
#[derive(Clone, Copy)]
pub(crate) struct Demand {
    pub turn: Turn,
    pub units: usize,
}

/// An entity, and what the line knows of it.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Ticket<T, X> {
    pub entity: T,
    /// What the block keeps with the entity.
    pub extra: X,
    pub turn: Turn,
    #[cfg_attr(feature = "serde", serde(default = "one"))]
    pub units: usize,
    /// When this spell of waiting began.
    pub since: Time,
    pub gives_up: Time,
    pub is_waiting: bool,
}

#[cfg(feature = "serde")]
fn one() -> usize {
    1
}

impl<T, X> Ticket<T, X> {
    #[inline]
    pub fn demand(&self) -> Demand {
        Demand { turn: self.turn, units: self.units }
    }
}

/// A ticket stays in one slot of `tickets` until its owner removes it, also while it is served.
#[derive(crate::SaveFields)]
pub(crate) struct Line<T, X = ()> {
    #[state]
    pub terms: Terms<T>,
    pub lifo: bool,
    pub limit: usize,
    #[state]
    pub tickets: Slab<Ticket<T, X>>,
    #[save(skip)]
    is_fifo: bool,
    /// Whether those waiting are in `queue`, as opposed to `turns`.
    #[save(skip)]
    is_plain: bool,
    #[state]
    queue: VecDeque<usize>,
    #[state]
    turns: Heap<Turn>,
    #[state]
    deadlines: Heap<(Time, i64)>,
    #[state]
    joined: i64,
    /// Those who joined at `newcomers_at`, if there is a limit. Only they can balk.
    #[state]
    newcomers: Vec<usize>,
    #[state]
    newcomers_at: Time,
    #[state]
    grown_since_shed: bool,
    #[state]
    balked: Vec<T>,
    #[state]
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
        let Standing { rank, units, gives_up } = standing;
        let turn = Turn { rank, serial };
        let ticket = Ticket { entity, extra, turn, units, since: now, gives_up, is_waiting: true };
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

    #[inline(always)]
    pub fn first_turn(&self) -> Option<Turn> {
        match self.is_plain {
            true => self.queue.front().map(|&slot| self.tickets[slot].turn),
            false => self.turns.first().map(|(turn, _)| turn),
        }
    }

    #[inline(always)]
    pub fn first_demand(&self) -> Option<Demand> {
        self.first().map(|slot| self.tickets[slot].demand())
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
    fn must_shed(&self, now: Time) -> bool {
        self.grown_since_shed && self.len() > self.limit || self.deadlines.next_time() <= now
    }

    /// Has the model settle if it has units to grant, or else if it has anyone to send away. Says
    /// whether it is settling.
    #[inline]
    pub fn settle(&self, is_contested: bool, cx: &mut Cx) -> bool {
        let must_shed = self.must_shed(cx.now());
        if is_contested {
            cx.settle();
        } else if must_shed {
            cx.settle_last();
        }
        is_contested || must_shed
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

    pub fn waiting(&self) -> impl Iterator<Item = &Ticket<T, X>> {
        self.tickets.iter().map(|(_, ticket)| ticket).filter(|ticket| ticket.is_waiting)
    }

    /// Declares those whom the model's tally `wait` leaves out.
    pub fn report_unfinished(&self, report: &mut Reporter<'_>) {
        let began = self.waiting().map(|ticket| (ticket.since, 1));
        report.unfinished("wait", "still waiting", began, "queue");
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
            // A plain queue only ever turns away its latest arrival.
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
