//! What a `Server` does.

use super::{Job, Preemption, Server};
use crate::blocks::duration::after;
use crate::prelude::*;
use std::cmp::Reverse;
use std::mem;

impl<T: Message> Atomic for Server<T> {
    fn start(&mut self, cx: &mut Cx) {
        for (&index, stage) in &mut self.stages.0 {
            stage.terms.inherit(&self.line.terms);
            stage.service_rng = self.service_rng.fork(index as u64);
            stage.patience_rng = self.patience_rng.fork(index as u64);
        }
        self.line.start(&self.stages.0.values().map(|stage| &stage.terms).collect::<Vec<_>>());
        if self.for_urgency.is_some() && self.line.is_fifo() {
            cx.fail("`preemptive` needs `priority` or `lifo`, or nobody would ever be pre-empted");
        }
        if self.shifts.as_ref().is_some_and(|shifts| shifts.check("shift table", cx)) {
            self.change_shift(cx.now());
        }
        self.decide(cx);
    }

    #[inline]
    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        while let Some(slot) = self.finishes.first_due(cx.now()) {
            self.free_unit(slot);
            let ticket = self.line.tickets.remove(slot);
            let (entity, job) = (ticket.entity, ticket.extra);
            self.record_service(&entity, &job, job.started - ticket.since + job.earlier_waits);
            match job.stage {
                None => out.output.send(entity),
                Some(index) => out.leave.send_to(index, entity),
            }
        }
        self.line.send_off(&mut out.balked, &mut out.reneged);
    }

    #[inline]
    fn internal(&mut self, cx: &mut Cx) {
        if self.is_settling {
            return self.decide(cx);
        }
        if self.next_shift == cx.now() {
            self.change_shift(cx.now());
        }
        self.react(cx);
    }

    #[inline]
    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        if self.next_shift == cx.now() {
            self.change_shift(cx.now());
        }
        if let Some(&units) = input.capacity.last() {
            (self.units, self.must_review) = (units, true);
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

    /// Finished services left in `output`, and a freed unit is open to those who arrive with it.
    #[inline]
    fn confluent(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.external(input, cx);
    }
}

impl<T: Message> Server<T> {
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
        let job =
            Job { stage, work, work_left: work, started: Time::NEVER, earlier_waits: Time::ZERO };
        self.line.join(entity, job, standing, cx.now());
        self.arrived.increment();
        if !self.line.is_fifo() && self.last_start == cx.now() {
            self.must_review = true;
        }
    }

    /// Acts at once if nothing else at this instant could matter, and otherwise settles.
    #[inline]
    fn react(&mut self, cx: &mut Cx) {
        let is_contested = if self.must_review {
            true
        } else if self.line.is_fifo() {
            self.fill_units(cx);
            false
        } else {
            self.in_service() < self.units && self.line.len() > 0 || self.displaced().is_some()
        };
        self.is_settling =
            (is_contested || self.line.must_shed(cx.now())) && self.finishes.next_time() > cx.now();
        if self.is_settling { cx.settle() } else { self.rest(cx) }
    }

    /// Shares the units out, having heard everything at this instant.
    fn decide(&mut self, cx: &mut Cx) {
        self.is_settling = false;
        if mem::take(&mut self.must_review) && self.last_start == cx.now() {
            self.take_back_grants(cx.now());
        }
        if let Some(preemption) = self.at_shift_end {
            while let Some((_, slot)) =
                self.victims.first().filter(|_| self.in_service() > self.units)
            {
                self.preempt(slot, preemption, cx.now());
            }
        }
        self.fill_units(cx);
        while let Some((slot, preemption)) = self.displaced() {
            self.preempt(slot, preemption, cx.now());
            self.serve_next(cx);
        }
        // A service that takes no time is about to free its unit.
        if self.finishes.next_time() > cx.now() {
            self.line.shed(cx.now(), &mut self.reneges, &mut self.balks);
        }
        self.rest(cx);
    }

    /// A service that began at this instant has done nothing yet, so it can be undone. That is
    /// what lets FIFO grant without settling, and lets a server hear what others decide in theirs.
    #[cold]
    fn take_back_grants(&mut self, now: Time) {
        let just_begun = |&slot: &usize| self.line.tickets[slot].extra.started == now;
        self.scratch.clear();
        self.scratch.extend(self.finishes.slots().filter(just_begun));
        self.scratch.sort_unstable_by_key(|&slot| self.line.tickets[slot].turn);
        while let Some(slot) = self.scratch.pop() {
            self.free_unit(slot);
            self.line.put_back(slot);
        }
    }

    #[inline(always)]
    fn fill_units(&mut self, cx: &mut Cx) {
        while self.in_service() < self.units && self.serve_next(cx) {}
    }

    /// Says whether anyone was waiting.
    #[inline(always)]
    fn serve_next(&mut self, cx: &mut Cx) -> bool {
        let Some(slot) = self.line.call() else { return false };
        let is_preemptive = self.is_preemptive();
        let ticket = &mut self.line.tickets[slot];
        (ticket.extra.started, self.last_start) = (cx.now(), cx.now());
        self.finishes.insert((after(ticket.extra.work_left, cx), ticket.turn.serial), slot);
        if is_preemptive {
            self.victims.insert(Reverse(ticket.turn), slot);
        }
        true
    }

    /// Gives the time at which the service was to end.
    #[inline(always)]
    fn free_unit(&mut self, slot: usize) -> Time {
        if self.is_preemptive() {
            self.victims.remove(slot);
        }
        self.finishes.remove(slot).0
    }

    /// The entity in service that must make way for the first in line.
    fn displaced(&mut self) -> Option<(usize, Preemption)> {
        let (preemption, rival) = (self.for_urgency?, self.line.first()?);
        let turn = |&slot: &usize| self.line.tickets[slot].turn;
        let victim = if self.in_service() <= self.units {
            self.victims.first()?.1
        } else {
            // Units past their shift take on nobody new. They are finishing the least urgent.
            self.scratch.clear();
            self.scratch.extend(self.finishes.slots());
            *self.scratch.select_nth_unstable_by_key(self.units.checked_sub(1)?, turn).1
        };
        (turn(&rival) < turn(&victim)).then_some((victim, preemption))
    }

    fn preempt(&mut self, slot: usize, preemption: Preemption, now: Time) {
        let end = self.free_unit(slot);
        let ticket = &mut self.line.tickets[slot];
        ticket.extra.work_left = match preemption {
            Preemption::Resume => end - now,
            Preemption::Restart => ticket.extra.work,
        };
        ticket.extra.earlier_waits += ticket.extra.started - ticket.since;
        (ticket.since, ticket.gives_up) = (now, Time::NEVER);
        self.line.put_back(slot);
        self.preemptions.increment();
    }

    #[cold]
    fn change_shift(&mut self, now: Time) {
        if let Some((units, next_shift)) = self.shifts.as_ref().map(|shifts| shifts.at(now)) {
            (self.units, self.next_shift) = (units.unwrap_or(self.units), next_shift);
            self.must_review = true;
        }
    }

    /// Records the levels, and waits for the next thing to happen.
    #[inline]
    fn rest(&mut self, cx: &mut Cx) {
        self.queue.set(self.line.len(), cx);
        let (busy, on_duty) = (self.in_service(), self.units.max(self.in_service()));
        let before = self.recorded.replace((busy, on_duty));
        if before != self.recorded {
            self.busy.set(busy, cx);
            self.utilisation.set(busy, on_duty, cx);
            if before.is_none_or(|(_, before)| before != on_duty) {
                self.on_duty.set(on_duty, cx);
            }
        }
        cx.hold_until(self.finishes.next_time().min(self.next_shift).min(self.line.due(cx.now())));
    }

    #[inline(always)]
    fn record_service(&mut self, entity: &T, job: &Job, wait: Time) {
        self.served.increment();
        self.waited.add(u64::from(wait > Time::ZERO));
        let wait = wait.as_f64();
        self.wait.record(wait);
        if let Some(classify) = &self.classify {
            self.wait_by_class.entry(classify(entity)).or_default().record(wait);
        }
        if let Some(index) = job.stage {
            self.wait_by_stage.entry(index).or_default().record(wait);
        }
    }

    #[inline]
    fn is_preemptive(&self) -> bool {
        self.for_urgency.is_some() || self.at_shift_end.is_some()
    }
}
