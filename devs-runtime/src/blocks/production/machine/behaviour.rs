//! What a `Machine` does.

use super::{Machine, Phase, Request};
use crate::blocks::duration::after;
use crate::blocks::{Breakdown, Credit, Handover};
use crate::prelude::*;
use std::mem;

impl<T: Message> Atomic for Machine<T> {
    fn start(&mut self, cx: &mut Cx) {
        if self.repair_time.is_some() && self.up_time.is_none() {
            cx.fail("`repair` needs `breakdowns`, or there would be nothing to repair");
        }
        self.line.start(&[]);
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
        let has_settled = mem::take(&mut self.is_settling);
        self.react(has_settled, cx);
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.end_phase_if_due(cx);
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
}

impl<T: Message> Machine<T> {
    /// A part that is finished at the instant of a breakdown gets away.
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
                self.phase = if self.is_blocking { Phase::Blocked } else { Phase::Starved };
                self.served.increment();
            }
            Phase::Down => self.return_to_work(cx),
            _ => self.phase = Phase::Starved,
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
        (self.phase, self.until) = (Phase::Busy, after(self.work_left.min(self.up_left), cx));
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
            let ticket = self.line.tickets.remove(slot);
            self.wait.record(cx.now() - ticket.since);
            (self.part, self.work_left) = (Some(ticket.entity), ticket.extra);
            self.work(cx);
        }
    }

    fn react(&mut self, has_settled: bool, cx: &mut Cx) {
        let now = cx.now();
        if self.phase == Phase::Starved && (has_settled || self.line.is_fifo()) {
            self.load(cx);
        }
        if has_settled && self.until > now {
            self.line.shed(now, &mut self.reneges, &mut self.balks);
        }
        let has_work = self.line.len() > 0 || self.supply.is_some();
        let is_starved = self.phase == Phase::Starved;
        if is_starved && !has_work && self.request == Request::None {
            self.request = Request::ToSend;
        }
        let is_due = self.until == now || self.request == Request::ToSend;
        self.is_settling = !is_due && (is_starved && has_work || self.line.must_shed(now));
        if self.is_settling {
            cx.settle();
        } else if is_due {
            cx.hold(0);
        } else {
            self.record_levels(cx);
            cx.hold_until(self.until.min(self.line.due(now)));
        }
    }

    fn record_levels(&mut self, cx: &mut Cx) {
        self.queue.set(self.line.len(), cx);
        for (level, phase) in [
            (&mut self.starved, Phase::Starved),
            (&mut self.busy, Phase::Busy),
            (&mut self.blocked, Phase::Blocked),
            (&mut self.down, Phase::Down),
        ] {
            level.set(self.phase == phase, cx);
        }
    }
}
