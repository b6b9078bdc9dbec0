//! What a `Machine` does.

use super::{Machine, Phase, Request};
use crate::Standstill;
use crate::blocks::{Breakdown, Credit, Handover};
use crate::library::queueing::{Demand, Turn, after, apply_wait_limit};
use crate::prelude::*;
use crate::stats::Reporter;
use std::mem;

/// A machine has one holder at most, and never ranks it against others.
const WHOLE_MACHINE: Demand = Demand { turn: Turn { rank: 0, serial: 0 }, units: 1 };

impl<T: Message> Atomic for Machine<T> {
    const VERSION: u32 = 1;

    fn start(&mut self, cx: &mut Cx) {
        apply_wait_limit(self.wait_limit, &mut self.wait, cx);
        self.check(cx);
        self.line.start(&[]);
        self.unit.adopt(self.shifts.as_ref(), cx);
        self.follow_shifts(cx);
        self.renew(cx);
        self.react(false, cx);
    }

    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        match self.phase {
            _ if self.until != cx.now() => {}
            Phase::Busy if self.fails_first() => {
                out.broken.extend(self.repair_time.is_none().then(|| Breakdown { at: cx.now() }));
            }
            Phase::Busy if self.is_blocking => out.downstream.send(Handover::Ready),
            Phase::Busy => out.output.extend(self.part.take()),
            Phase::Unloading => out.downstream.extend(self.part.take().map(Handover::Part)),
            _ => {}
        }
        if self.request == Request::ToSend {
            self.request = Request::Sent;
            out.upstream.send(Credit);
        }
        self.line.send_off(&mut out.balked, &mut out.reneged);
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.end_phase_if_due(cx);
        self.follow_shifts(cx);
        let has_settled = mem::take(&mut self.is_settling);
        self.react(has_settled, cx);
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.end_phase_if_due(cx);
        self.follow_shifts(cx);
        for Credit in input.downstream.drain() {
            match self.phase {
                Phase::Blocked => (self.phase, self.until) = (Phase::Unloading, cx.now()),
                _ => cx.fail("a credit came on `downstream`, but no part is waiting for one"),
            }
        }
        for _ in input.repaired.drain() {
            match self.phase {
                Phase::Down if self.repair_time.is_none() => self.return_to_work(cx),
                _ => cx.fail("a message came on `repaired`, but the machine has called no crew"),
            }
        }
        if !input.upstream.is_empty() {
            self.request = Request::None;
        }
        for part in input.upstream.drain().chain(input.input.drain()) {
            self.admit(part, cx);
        }
        self.react(false, cx);
    }

    fn confluent(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.external(input, cx);
    }

    fn add_to_report(&self, report: &mut Reporter<'_>) {
        self.line.report_unfinished(report);
    }

    fn at_standstill(&self, standstill: &mut Standstill) {
        if self.phase == Phase::Blocked {
            standstill.blocked_on("downstream");
        }
    }

    #[cfg(feature = "serde")]
    fn upgrade(&mut self, _: &crate::save::Earlier<'_>) -> Result<(), crate::save::SaveError> {
        self.unit = crate::library::queueing::Units::new(1);
        if self.phase != Phase::Starved {
            self.unit.take(0, WHOLE_MACHINE);
        }
        Ok(())
    }
}

impl<T: Message> Machine<T> {
    /// A part that is finished at the instant of a breakdown still leaves.
    fn fails_first(&self) -> bool {
        self.up_left < self.work_left
    }

    fn end_phase_if_due(&mut self, cx: &mut Cx) {
        if self.until != cx.now() {
            return;
        }
        self.until = Time::NEVER;
        match self.phase {
            Phase::Busy if self.fails_first() => {
                self.work_left -= self.up_left;
                self.phase = Phase::Down;
                self.failures.increment();
                if let Some(repair_time) = &self.repair_time {
                    let time = repair_time.sample(&mut self.repair_rng);
                    self.until = after(cx.delay("repair time", time), cx);
                }
            }
            Phase::Busy => {
                self.up_left -= self.work_left;
                self.served.increment();
                if self.is_blocking { self.phase = Phase::Blocked } else { self.become_free() }
            }
            Phase::Down => self.return_to_work(cx),
            _ => self.become_free(),
        }
    }

    fn become_free(&mut self) {
        self.phase = Phase::Starved;
        self.unit.give_back(0, 1);
    }

    fn must_pause(&self) -> bool {
        self.pauses_at_shift_end && self.unit.is_overdrawn()
    }

    #[inline(always)]
    fn follow_shifts(&mut self, cx: &mut Cx) {
        if self.unit.follow(self.shifts.as_ref(), cx.now()) {
            self.pause_or_resume(cx);
        }
    }

    #[cold]
    fn pause_or_resume(&mut self, cx: &mut Cx) {
        if self.phase == Phase::Busy && self.must_pause() {
            let done = cx.now() - self.working_since;
            (self.work_left, self.up_left) = (self.work_left - done, self.up_left - done);
            self.work(cx);
        } else if self.phase == Phase::Paused {
            self.work(cx);
        }
    }

    fn renew(&mut self, cx: &mut Cx) {
        if let Some(up_time) = &self.up_time {
            self.up_left = cx.delay("up time", up_time.sample(&mut self.up_rng));
        }
    }

    fn return_to_work(&mut self, cx: &mut Cx) {
        self.renew(cx);
        self.work(cx);
    }

    fn work(&mut self, cx: &mut Cx) {
        self.working_since = cx.now();
        (self.phase, self.until) = match self.must_pause() {
            true => (Phase::Paused, Time::NEVER),
            false => (Phase::Busy, after(self.work_left.min(self.up_left), cx)),
        };
    }

    fn admit(&mut self, part: T, cx: &mut Cx) {
        let work = self.service.draw("service time", &part, &mut self.service_rng, cx);
        let standing = self.line.terms.assess(&part, &mut self.patience_rng, cx);
        self.line.join(part, work, standing, cx.now());
    }

    fn load(&mut self, cx: &mut Cx) {
        if let Some(supply) = self.supply.as_mut().filter(|_| self.line.len() == 0) {
            let part = supply(self.supplied, cx.now());
            self.supplied += 1;
            self.admit(part, cx);
        }
        if let Some(slot) = self.line.call() {
            let mut ticket = self.line.tickets.remove(slot);
            let wait = cx.now() - ticket.since;
            self.wait.record(wait);
            if let Some(tell) = &self.tell_wait {
                tell(&mut ticket.entity, wait);
            }
            self.unit.take(0, WHOLE_MACHINE);
            (self.part, self.work_left) = (Some(ticket.entity), ticket.extra);
            self.work(cx);
        }
    }

    fn react(&mut self, has_settled: bool, cx: &mut Cx) {
        let now = cx.now();
        if self.unit.free() > 0 && (has_settled || self.line.is_fifo()) {
            self.load(cx);
        }
        if has_settled && cx.is_settled() && self.until > now {
            self.line.shed(now, &mut self.reneges, &mut self.balks);
        }
        let has_work = self.line.len() > 0 || self.supply.is_some();
        let is_free = self.unit.free() > 0;
        if is_free && !has_work && self.request == Request::None {
            self.request = Request::ToSend;
        }
        let is_due = self.until == now || self.request == Request::ToSend;
        self.is_settling = !is_due && self.line.settle(is_free && has_work, cx);
        if is_due {
            cx.hold(0);
        } else if !self.is_settling {
            self.record_levels(cx);
            cx.hold_until(self.until.min(self.unit.next_shift).min(self.line.due(now)));
        }
    }

    fn record_levels(&mut self, cx: &mut Cx) {
        self.queue.set(self.line.len(), cx);
        let is_off_duty = self.phase == Phase::Starved && self.unit.capacity == 0;
        let shown = if is_off_duty { Phase::Paused } else { self.phase };
        for (level, phase) in [
            (&mut self.starved, Phase::Starved),
            (&mut self.busy, Phase::Busy),
            (&mut self.blocked, Phase::Blocked),
            (&mut self.down, Phase::Down),
        ] {
            level.set(shown == phase, cx);
        }
        if let Some(off_duty) = &mut self.off_duty {
            off_duty.set(shown == Phase::Paused, cx);
        }
    }
}
