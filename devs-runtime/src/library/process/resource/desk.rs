//! The units of a `Resource`, and a ticket for each request from its arrival to its release.

use super::statistics::Statistics;
use crate::Time;
use crate::library::process::runtime::{Link, ProcessId, WaitId};
use crate::library::queueing::{Line, Ticket, Turn, Units};
use crate::process::Timetable;
use std::cell::{Ref, RefCell};
use std::rc::Rc;

pub(in crate::library::process) struct Inner {
    pub(super) link: Link,
    pub(super) desk: RefCell<Desk>,
}

pub(super) struct Desk {
    pub line: Line<(), Visit>,
    pub units: Units,
    /// By those in the line.
    pub units_asked_for: usize,
    /// More than one is an error.
    pub shifts: Vec<Timetable<usize>>,
    pub preempts_for_urgency: bool,
    pub preempts_at_shift_end: bool,
    pub statistics: Statistics,
}

/// The resource and slot of each ticket of a request for several resources together.
pub(super) type Parts = Rc<[(Rc<Inner>, usize)]>;

pub(super) struct Visit {
    pub process: ProcessId,
    pub stage: Stage,
    /// The wait for its grant, or the timer of its work.
    pub wait: Option<WaitId>,
    /// When it was last granted its units.
    pub granted: Option<Time>,
    /// The sum of its waits that have ended.
    pub waited: Time,
    /// Until it is granted. Only one of the parts stands in a line at a time.
    pub parts: Option<Parts>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Waiting,
    Holding,
    Preempted,
}

impl Inner {
    pub(super) fn new(units: usize) -> Self {
        let desk = Desk {
            line: Line::default(),
            units: Units::new(units),
            units_asked_for: 0,
            shifts: Vec::new(),
            preempts_for_urgency: false,
            preempts_at_shift_end: false,
            statistics: Statistics::default(),
        };
        Self { link: Link::default(), desk: RefCell::new(desk) }
    }

    pub(super) fn read(&self) -> Ref<'_, Desk> {
        self.link.note_read();
        self.desk.borrow()
    }

    #[inline(always)]
    pub(super) fn note_change(&self) {
        self.link.contest();
        self.link.note_change();
    }

    /// Makes a ticket that stands in no line yet, and gives its slot.
    #[inline(always)]
    pub(super) fn admit(&self, turn: Turn, units: usize) -> usize {
        let (executor, desk) = (self.link.executor(), &mut *self.desk.borrow_mut());
        desk.statistics.arrived.increment();
        let extra = Visit {
            process: executor.running(),
            stage: Stage::Waiting,
            wait: None,
            granted: None,
            waited: Time::ZERO,
            parts: None,
        };
        let (since, gives_up) = (executor.now(), Time::NEVER);
        let ticket = Ticket { entity: (), extra, turn, units, since, gives_up, is_waiting: false };
        desk.line.tickets.insert(ticket)
    }

    #[inline(always)]
    pub(super) fn join_line(&self, slot: usize) {
        let desk = &mut *self.desk.borrow_mut();
        desk.line.take_place(slot);
        desk.units_asked_for += desk.line.tickets[slot].units;
        self.note_change();
    }

    /// Releases the ticket's units, or takes it out of the line.
    #[inline]
    pub(super) fn remove(&self, slot: usize) {
        let (executor, desk) = (self.link.executor(), &mut *self.desk.borrow_mut());
        desk.leave_line(slot);
        let Ticket { extra: mut visit, units, since, .. } = desk.line.tickets.remove(slot);
        match visit.stage {
            Stage::Holding => {
                desk.units.give_back(slot, units);
                self.link.trace(visit.process, "releases");
            }
            Stage::Waiting => {
                visit.waited += executor.now() - since;
                desk.statistics.reneges.increment();
                self.link.trace(visit.process, "gives up on");
            }
            Stage::Preempted => {}
        }
        if desk.is_preemptive() {
            self.note_loss_seen(visit.process, slot);
            if visit.granted.is_some() {
                desk.statistics.wait.record(visit.waited);
            }
        }
        if let Some(wait) = visit.wait {
            executor.close_wait(wait);
        }
        self.note_change();
    }

    pub(super) fn note_loss_seen(&self, process: ProcessId, slot: usize) {
        let mut losses = self.link.executor().unnoticed_losses.borrow_mut();
        losses.remove(&(process, self.link.place(), slot));
    }

    pub(super) fn set_rank(&self, slot: usize, rank: i64) {
        let was_in_line = {
            let desk = &mut *self.desk.borrow_mut();
            let was_in_line = desk.leave_line(slot);
            let ticket = &mut desk.line.tickets[slot];
            ticket.turn.rank = rank;
            if ticket.extra.stage == Stage::Holding {
                desk.units.give_back(slot, ticket.units);
                desk.units.take(slot, ticket.demand());
            }
            was_in_line
        };
        if was_in_line { self.join_line(slot) } else { self.note_change() }
    }
}

impl Desk {
    #[inline]
    pub fn is_preemptive(&self) -> bool {
        self.preempts_for_urgency || self.preempts_at_shift_end
    }

    /// Says whether the ticket stood in the line.
    #[inline(always)]
    pub fn leave_line(&mut self, slot: usize) -> bool {
        let Ticket { is_waiting, units, .. } = self.line.tickets[slot];
        if is_waiting {
            self.line.withdraw(slot);
            self.units_asked_for -= units;
        }
        is_waiting
    }
}
