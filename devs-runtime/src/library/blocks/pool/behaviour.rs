//! What a `Pool` does.

use super::Pool;
use crate::Standstill;
use crate::library::queueing::{Move, apply_wait_limit};
use crate::prelude::*;
use crate::stats::Reporter;
use std::mem;

impl<T: Message> Atomic for Pool<T> {
    const VERSION: u32 = 1;

    fn start(&mut self, cx: &mut Cx) {
        apply_wait_limit(self.wait_limit, &mut self.wait, cx);
        self.line.start(&[]);
        self.line.terms.given.check(cx);
        if self.most_units() == 0 {
            return cx.fail("invalid number of units: it must be positive, and is 0");
        }
        if self.preempts_for_urgency && self.line.is_fifo() {
            cx.fail("`preemptive` needs `priority` or `lifo`, or nobody would ever be pre-empted");
        }
        if self.preempts_at_shift_end && self.shifts.is_none() {
            cx.fail("`preempt_at_shift_end` needs `shifts`");
        }
        self.stock.allow_preemption(self.preempts_for_urgency, self.preempts_at_shift_end);
        self.stock.adopt(self.shifts.as_ref(), cx);
        self.react(false, cx);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.granted.extend(self.leaving_with_unit.drain(..));
        out.released.extend(self.leaving_without.drain(..));
        if !self.dispossessed.is_empty() {
            out.preempted.extend(self.dispossessed.drain(..));
        }
        self.line.send_off(&mut out.balked, &mut out.reneged);
    }

    fn internal(&mut self, cx: &mut Cx) {
        let has_settled = mem::take(&mut self.is_settling);
        self.react(has_settled, cx);
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for entity in input.release.drain() {
            let id = (self.id)(&entity);
            match self.holding.remove(id) {
                Some((_, 0)) => {}
                Some((slot, units)) => self.stock.give_back(slot, units),
                None => cx.fail(format_args!("the entity with id {id} holds no unit to release")),
            }
            self.leaving_without.push(entity);
        }
        for entity in input.seize.drain() {
            let mut standing = self.line.terms.assess(&entity, &mut self.patience_rng, cx);
            if let Some(units_each) = &self.units_each {
                standing.units = units_each(&entity);
                self.check_request(&entity, standing.units, cx);
            }
            self.line.join(entity, (), standing, cx.now());
            self.arrived.increment();
        }
        self.is_settling = false;
        self.react(false, cx);
    }

    fn confluent(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.external(input, cx);
    }

    fn add_to_report(&self, report: &mut Reporter<'_>) {
        if self.duty.is_none() {
            let busy = report.get("utilisation.mean").map(|share| share * self.units as f64);
            report.set("busy", [("mean", busy)]);
        }
        self.line.report_unfinished(report);
        let holds = self.holding.holds.iter().map(|(_, hold)| (hold.since, hold.units));
        report.unfinished("held", "still held", holds, "busy");
    }

    fn at_standstill(&self, standstill: &mut Standstill) {
        if self.line.len() > 0 {
            standstill.held_by(self.holding.ids());
            standstill.awaited_by(self.line.waiting().map(|ticket| (self.id)(&ticket.entity)));
        }
    }

    /// Version 0 kept only how many units each id held, so those count as held from now.
    #[cfg(feature = "serde")]
    fn upgrade(
        &mut self,
        earlier: &crate::save::Earlier<'_>,
    ) -> Result<(), crate::save::SaveError> {
        let one_unit = crate::library::queueing::Demand { turn: Default::default(), units: 1 };
        for (id, units) in earlier.get::<std::collections::BTreeMap<u64, usize>>("holders")? {
            for _ in 0..units {
                self.stock.take(self.holding.add(id, 1, earlier.now(), None), one_unit);
            }
        }
        Ok(())
    }
}

impl<T: Message> Pool<T> {
    fn most_units(&self) -> usize {
        let shifts = self.shifts.iter().flat_map(|shifts| shifts.rows());
        shifts.map(|(_, units)| *units).fold(self.units, usize::max)
    }

    /// A request that could never be met would hold up the line for ever.
    fn check_request(&self, entity: &T, units: usize, cx: &mut Cx) {
        if units == 0 || units > self.stock.capacity && units > self.most_units() {
            let most = self.most_units();
            cx.fail(format_args!("{entity:?} asks for {units} units, and may ask for 1 to {most}"));
        }
    }

    #[inline(never)]
    fn grant(&mut self, now: Time) {
        let slot = self.line.call().expect("somebody is first in line");
        let ticket = self.line.tickets.remove(slot);
        let (demand, wait, mut entity) = (ticket.demand(), now - ticket.since, ticket.entity);
        self.grants.increment();
        self.wait.record(wait);
        if let Some(classify) = &self.classify {
            let of_class = self.wait_by_class.entry(classify(&entity));
            of_class.or_insert_with(|| self.wait.emptied()).record(wait);
        }
        if let Some(tell) = &self.tell_wait {
            tell(&mut entity, wait);
        }
        let copy = self.preemptions.is_some().then(|| entity.clone());
        self.stock.take(self.holding.add((self.id)(&entity), demand.units, now, copy), demand);
        self.leaving_with_unit.push(entity);
    }

    #[cold]
    fn preempt(&mut self, slot: usize) {
        let hold = &mut self.holding.holds[slot];
        self.stock.give_back(slot, mem::take(&mut hold.units));
        self.dispossessed.extend(hold.entity.take());
        self.preemptions.iter_mut().for_each(Counter::increment);
    }

    fn react(&mut self, has_settled: bool, cx: &mut Cx) {
        let now = cx.now();
        self.stock.follow(self.shifts.as_ref(), now);
        // A release later in this instant may spare a holder from the end of a shift.
        let is_first_come = self.line.is_fifo() && !self.stock.is_overdrawn();
        if has_settled || is_first_come && self.line.len() > 0 {
            while let Some(next) = self.stock.next_move(self.line.first_demand()) {
                match next {
                    Move::Grant => self.grant(now),
                    Move::Preempt(slot, _) => self.preempt(slot),
                }
            }
        }
        self.in_use = self.stock.in_use();
        // Those on their way out may release a unit, or ask for one, within this instant.
        if self.leaving_with_unit.len() + self.leaving_without.len() + self.dispossessed.len() > 0 {
            return cx.hold(0);
        }
        if has_settled && cx.is_settled() {
            self.line.shed(now, &mut self.reneges, &mut self.balks);
        }
        let is_contested =
            !has_settled && !is_first_come && self.stock.is_contested(self.line.first_demand());
        self.is_settling = self.line.settle(is_contested, cx);
        if self.is_settling {
            return;
        }
        self.queue.set(self.line.len(), cx);
        let present = self.stock.capacity.max(self.in_use).max(1);
        self.utilisation.set(self.in_use as f64 / present as f64, cx);
        if let Some(duty) = &mut self.duty {
            duty.record(&mut self.stock, now);
        }
        cx.hold_until(self.line.due(now).min(self.stock.next_shift));
    }
}
