//! What a `Server` does.

use super::{Job, Server};
use crate::blocks::Breakdown;
use crate::blocks::breakdowns::check_repairs;
use crate::library::queueing::{Demand, DutyLevels, Move, Turn, apply_wait_limit};
use crate::prelude::*;
use crate::stats::Reporter;
use std::cmp::Reverse;
use std::mem;

impl<T: Message> Atomic for Server<T> {
    const VERSION: u32 = 1;

    fn start(&mut self, cx: &mut Cx) {
        apply_wait_limit(self.wait_limit, &mut self.wait, cx);
        for (&index, stage) in &mut self.stages.0 {
            stage.terms.inherit(&self.line.terms);
            stage.service_rng = self.service_rng.fork(index as u64);
            stage.patience_rng = self.patience_rng.fork(index as u64);
        }
        self.line.start(&self.stages.0.values().map(|stage| &stage.terms).collect::<Vec<_>>());
        self.check(cx);
        let breaks_down = self.up_time.is_some();
        let (for_urgency, at_shift_end) = (self.for_urgency.is_some(), self.at_shift_end.is_some());
        self.is_interruptible = breaks_down || for_urgency || at_shift_end;
        self.has_capacity_wire = self.wires.input("capacity").is_wired();
        self.wires = Default::default();
        (self.failures, self.down) = breaks_down.then(Default::default).unzip();
        self.crew.allow_preemption(for_urgency, at_shift_end);
        self.crew.adopt(self.shifts.as_ref(), cx);
        self.catch_up(cx);
        self.decide(cx);
    }

    #[inline]
    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        while let Some(slot) = self.finishes.first_due(cx.now()) {
            if self.line.tickets[slot].extra.ends_in_breakdown() {
                self.break_down(slot, cx.now());
                out.broken.extend(self.repair_time.is_none().then(|| Breakdown { at: cx.now() }));
                continue;
            }
            self.free_unit(slot, cx.now());
            self.served.increment();
            match self.discharge(slot) {
                (entity, None) => out.output.send(entity),
                (entity, Some(index)) => out.leave.send_to(index, entity),
            }
        }
        self.line.send_off(&mut out.balked, &mut out.reneged);
        if !self.dismissed.is_empty() {
            out.preempted.extend(self.dismissed.drain(..));
        }
    }

    #[inline]
    fn internal(&mut self, cx: &mut Cx) {
        if self.is_settling {
            return self.decide(cx);
        }
        self.catch_up(cx);
        self.react(cx);
    }

    #[inline]
    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.catch_up(cx);
        if let Some(&units) = input.capacity.last() {
            (self.crew.capacity, self.units, self.must_review) = (units, units, true);
        }
        if !input.repaired.is_empty() {
            self.take_back_repaired(input.repaired.len(), cx);
        }
        for entity in input.input.drain() {
            self.admit(entity, None, cx);
        }
        if !input.enter.is_empty() {
            for (index, entity) in input.enter.drain() {
                self.admit(entity, Some(index), cx);
            }
        }
        self.react(cx);
    }

    /// Finished services have already left in `output`, so those who arrive in this same step can
    /// take the units that they freed.
    #[inline]
    fn confluent(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.external(input, cx);
    }

    fn add_to_report(&self, report: &mut Reporter<'_>) {
        if self.is_interruptible && !report.is_interim() {
            self.report_waits_so_far(report);
        }
        self.line.report_unfinished(report);
    }

    #[cfg(feature = "serde")]
    fn upgrade(
        &mut self,
        earlier: &crate::save::Earlier<'_>,
    ) -> Result<(), crate::save::SaveError> {
        self.upgrade_from_version_0(earlier)
    }
}

impl<T: Message> Server<T> {
    /// Refuses the settings that would have no effect.
    fn check(&self, cx: &mut Cx) {
        self.line.terms.given.check(cx);
        check_repairs(self.up_time.is_some(), self.repair_time.is_some(), &self.wires, cx);
        if self.for_urgency.is_some() && self.line.is_fifo() {
            cx.fail("`preemptive` needs `priority` or `lifo`, or nobody would ever be pre-empted");
        }
        let can_change = self.shifts.is_some() || self.wires.input("capacity").is_wired();
        if self.at_shift_end.is_some() && !can_change {
            cx.fail("`preempt_at_shift_end` needs `shifts`, or a wire to `capacity`");
        }
        for (&index, stage) in &self.stages.0 {
            stage.terms.given.check(cx);
            if !self.wires.input("enter").is_wired_at(index) {
                cx.fail(format_args!("nobody could reach stage {index}, so wire `enter[{index}]`"));
            }
        }
    }

    /// Begins the shift and ends the repairs that are due.
    #[inline(always)]
    fn catch_up(&mut self, cx: &mut Cx) {
        if self.crew.follow(self.shifts.as_ref(), cx.now()) {
            (self.units, self.must_review) = (self.crew.capacity, true);
        }
        if self.crew.broken_down > 0 {
            self.begin_and_end_repairs(cx);
        }
    }

    #[inline(always)]
    fn admit(&mut self, entity: T, stage: Option<usize>, cx: &mut Cx) {
        let (service, terms, service_rng, patience_rng) = match stage
            .and_then(|index| self.stages.0.get_mut(&index))
        {
            Some(own) => (&own.service, &own.terms, &mut own.service_rng, &mut own.patience_rng),
            None => {
                (&self.service, &self.line.terms, &mut self.service_rng, &mut self.patience_rng)
            }
        };
        let work = service.draw("service time", &entity, service_rng, cx);
        let standing = terms.assess(&entity, patience_rng, cx);
        let job = Job {
            stage,
            work,
            work_left: work,
            started: Time::NEVER,
            earlier_waits: Time::ZERO,
            was_interrupted: false,
            up_left: None,
        };
        self.line.join(entity, job, standing, cx.now());
        self.arrived.increment();
    }

    /// Acts at once if nothing else at this instant could matter, and otherwise settles.
    #[inline]
    fn react(&mut self, cx: &mut Cx) {
        let is_contested = if self.must_review {
            true
        } else if self.line.is_fifo() {
            while self.crew.free() > 0 && self.serve_next(cx) {}
            false
        } else {
            self.crew.is_contested(self.first_demand()) || self.overtaken(cx.now()).is_some()
        };
        self.schedule(is_contested, cx);
    }

    /// Shares the units out, having heard the ordinary steps of this instant.
    fn decide(&mut self, cx: &mut Cx) {
        let now = cx.now();
        if mem::take(&mut self.must_review) {
            while let Some((_, slot)) = self.last_begun(now).filter(|_| self.crew.is_overdrawn()) {
                self.revoke(slot, now);
            }
        }
        while self.crew.free() > 0 && self.serve_next(cx) {}
        // A more urgent entity takes the place of one that has only just begun, before any other.
        while let Some(slot) = self.overtaken(now) {
            self.revoke(slot, now);
            self.serve_next(cx);
        }
        while self.is_interruptible
            && let Some(next) = self.crew.next_move(self.first_demand())
        {
            match next {
                Move::Grant => _ = self.serve_next(cx),
                Move::Preempt(slot, cause) => self.preempt(slot, cause, now),
            }
        }
        // A service that takes no time is about to free its unit.
        if cx.is_settled() && self.finishes.next_time() > now {
            self.line.shed(now, &mut self.reneges, &mut self.balks);
        }
        self.schedule(false, cx);
    }

    #[inline(always)]
    fn first_demand(&self) -> Option<Demand> {
        self.line.first_turn().map(|turn| Demand { turn, units: 1 })
    }

    /// The turn and slot of the least urgent entity whose service began at this instant.
    #[inline(never)]
    fn last_begun(&mut self, now: Time) -> Option<(Turn, usize)> {
        while let Some(&(turn, slot)) = self.just_begun.peek().filter(|_| self.last_start == now) {
            let ticket = self.line.tickets.get(slot);
            if ticket.is_some_and(|ticket| ticket.turn == turn && !ticket.is_waiting) {
                return Some((turn, slot));
            }
            self.just_begun.pop();
        }
        None
    }

    /// An entity whose service began at this instant, though the first in line comes before it.
    #[inline(always)]
    fn overtaken(&mut self, now: Time) -> Option<usize> {
        let first = self.line.first_turn().filter(|_| self.last_start == now)?;
        self.just_begun.peek().filter(|(turn, _)| first < *turn)?;
        self.last_begun(now).filter(|(turn, _)| first < *turn).map(|(_, slot)| slot)
    }

    /// Settles, or else records the levels and waits for the next thing to happen.
    #[inline]
    fn schedule(&mut self, is_contested: bool, cx: &mut Cx) {
        let now = cx.now();
        let mut next = if self.dismissed.is_empty() { self.finishes.next_time() } else { now };
        self.is_settling = next > now && self.line.settle(is_contested, cx);
        if self.is_settling {
            return;
        }
        self.queue.set(self.line.len(), cx);
        let Self { busy, on_duty, overtime, utilisation, .. } = self;
        DutyLevels { busy, on_duty, overtime, utilisation }.record(&mut self.crew, now);
        if let Some(down) = &mut self.down {
            down.set(self.crew.broken_down, cx);
            next = self.repairs.peek().map_or(next, |Reverse(end)| next.min(*end));
        }
        cx.hold_until(next.min(self.crew.next_shift).min(self.line.due(now)));
    }
}
