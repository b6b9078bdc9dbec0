//! How one service begins, ends or is interrupted.

use super::{Preemption, Server};
use crate::library::queueing::{Cause, after};
use crate::prelude::*;
use std::cmp::Reverse;
use std::mem;

impl<T: Message> Server<T> {
    /// A service that began at this instant has done nothing yet, so it can be undone. That is
    /// why a FIFO server can grant a unit at once, and still revise that when other models settle.
    pub(super) fn revoke(&mut self, slot: usize, now: Time) {
        self.free_unit(slot, now);
        if !self.is_interruptible {
            self.withdraw_wait(slot);
        }
        self.line.put_back(slot);
    }

    /// Says whether anyone was waiting.
    #[inline(always)]
    pub(super) fn serve_next(&mut self, cx: &mut Cx) -> bool {
        let Some(slot) = self.line.call() else { return false };
        let can_be_overturned = !self.line.is_fifo() || self.has_capacity_wire;
        let (ticket, now) = (&mut self.line.tickets[slot], cx.now());
        let mut length = ticket.extra.work_left;
        if let Some(up_time) = &self.up_time {
            let fresh = || cx.delay("up time", up_time.sample(&mut self.up_rng));
            let up_left = self.idle_up_times.pop().unwrap_or_else(fresh);
            (ticket.extra.up_left, length) = (Some(up_left), length.min(up_left));
        }
        ticket.extra.started = now;
        self.finishes.insert((after(length, cx), ticket.turn.serial), slot);
        self.crew.take(slot, ticket.demand());
        if can_be_overturned {
            if mem::replace(&mut self.last_start, now) != now {
                self.just_begun.clear();
            }
            self.just_begun.push((ticket.turn, slot));
        }
        if !self.is_interruptible {
            self.record_wait(slot);
        }
        true
    }

    #[inline(always)]
    pub(super) fn free_unit(&mut self, slot: usize, now: Time) {
        self.finishes.remove(slot);
        self.crew.give_back(slot, 1);
        let job = &mut self.line.tickets[slot].extra;
        if let Some(up_left) = job.up_left.take() {
            self.idle_up_times.push(up_left - (now - job.started));
        }
    }

    /// Gives the entity, which has left its unit, and its stage.
    #[inline(always)]
    pub(super) fn discharge(&mut self, slot: usize) -> (T, Option<usize>) {
        if self.is_interruptible {
            self.record_wait(slot);
        }
        let mut ticket = self.line.tickets.remove(slot);
        if let Some(tell) = &self.tell_wait {
            let wait = super::waits::whole_wait(&ticket);
            tell(&mut ticket.entity, wait);
        }
        (ticket.entity, ticket.extra.stage)
    }

    pub(super) fn preempt(&mut self, slot: usize, cause: Cause, now: Time) {
        let preemption = if cause == Cause::Urgency { self.for_urgency } else { self.at_shift_end };
        if self.line.tickets[slot].extra.started == now {
            return self.revoke(slot, now);
        }
        self.free_unit(slot, now);
        self.preemptions.increment();
        if preemption == Some(Preemption::Leave) {
            let (entity, _) = self.discharge(slot);
            return self.dismissed.push(entity);
        }
        self.send_back_to_line(slot, now);
        if preemption == Some(Preemption::Restart) {
            let job = &mut self.line.tickets[slot].extra;
            job.work_left = job.work;
        }
    }

    fn send_back_to_line(&mut self, slot: usize, now: Time) {
        let ticket = &mut self.line.tickets[slot];
        ticket.extra.work_left -= now - ticket.extra.started;
        ticket.extra.earlier_waits += ticket.extra.started - ticket.since;
        (ticket.since, ticket.gives_up, ticket.extra.was_interrupted) = (now, Time::NEVER, true);
        self.line.put_back(slot);
    }

    #[cold]
    pub(super) fn break_down(&mut self, slot: usize, now: Time) {
        // A repaired unit counts as new, so the time that it had left until a breakdown is not kept.
        self.line.tickets[slot].extra.up_left = None;
        self.free_unit(slot, now);
        self.send_back_to_line(slot, now);
        self.crew.broken_down += 1;
        self.failures.iter_mut().for_each(Counter::increment);
    }

    #[cold]
    pub(super) fn begin_and_end_repairs(&mut self, cx: &mut Cx) {
        let Some(repair_time) = &self.repair_time else { return };
        while self.repairs.len() < self.crew.broken_down {
            let time = cx.delay("repair time", repair_time.sample(&mut self.repair_rng));
            self.repairs.push(Reverse(after(time, cx)));
        }
        while self.repairs.peek() == Some(&Reverse(cx.now())) {
            self.repairs.pop();
            self.crew.broken_down -= 1;
        }
    }

    #[cold]
    pub(super) fn take_back_repaired(&mut self, units: usize, cx: &mut Cx) {
        match self.crew.broken_down.checked_sub(units).filter(|_| self.repair_time.is_none()) {
            Some(still_down) => self.crew.broken_down = still_down,
            None => cx.fail("a message came on `repaired`, but the server has called no crew"),
        }
    }
}
