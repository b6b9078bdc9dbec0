//! How a `Resource` grants and pre-empts, when its executor asks it to.

use super::desk::{Desk, Inner, Parts, Stage};
use crate::Time;
use crate::library::process::runtime::{Facility, Link, ProcessId, Progress, Round};
use crate::library::process::timer::Timer;
use crate::library::queueing::{Demand, Move, Turn};
use crate::process::Task;
use crate::stats::Reporter;
use std::any::Any;
use std::cell::RefMut;
use std::rc::Rc;

impl Facility for Inner {
    fn link(&self) -> &Link {
        &self.link
    }

    fn start(self: Rc<Self>) -> Result<(), String> {
        let desk = &mut *self.desk.borrow_mut();
        desk.statistics.start()?;
        desk.units.allow_preemption(desk.preempts_for_urgency, desk.preempts_at_shift_end);
        match &desk.shifts[..] {
            [] => {}
            [shifts] => {
                shifts
                    .problem()
                    .map_or(Ok(()), |problem| Err(format!("in its shifts, {problem}")))?;
                desk.units.next_shift = self.link.executor().now();
                desk.units.follow(Some(shifts), self.link.executor().now());
                let executor = self.link.shared_executor();
                let rota = Box::pin(Rc::clone(&self).follow_shifts());
                Task::<()>::new(executor, executor.spawn(rota, None)).named("shifts");
            }
            _ => return Err("`shifts` is set twice, so the first would have no effect".into()),
        }
        self.link.contest();
        Ok(())
    }

    fn reset_statistics(&self) {
        self.desk.borrow_mut().statistics.reset();
    }

    fn report(&self, name: &str, report: &mut Reporter<'_>) {
        self.desk.borrow().report(name, report);
    }

    fn is_contested(&self) -> bool {
        let desk = &mut *self.desk.borrow_mut();
        let is_contested = desk.units.is_contested(desk.first_demand());
        if !is_contested {
            self.record_levels(desk);
        }
        is_contested
    }

    fn grant_next(&self, round: Round) -> Progress {
        let mut desk = self.desk.borrow_mut();
        let first = desk.first_demand();
        let turn = first.map_or_else(Turn::default, |first| first.turn);
        let progress = match round.objection_to(desk.units.is_contested(first).then_some(turn)) {
            Some(objection) => objection,
            None => {
                let (has_preempted, can_grant) = match desk.is_preemptive() {
                    true => self.make_way(&mut desk, first),
                    false => (false, true),
                };
                if can_grant {
                    self.grant_first(desk);
                    return Progress::Granted;
                }
                if has_preempted { Progress::Granted } else { Progress::Done }
            }
        };
        if matches!(progress, Progress::Done) {
            self.record_levels(&mut desk);
        }
        progress
    }

    fn holders(&self) -> Vec<ProcessId> {
        let desk = self.desk.borrow();
        let visits = desk.line.tickets.iter().map(|(_, ticket)| &ticket.extra);
        visits.filter(|visit| visit.stage == Stage::Holding).map(|visit| visit.process).collect()
    }
}

impl Desk {
    /// A request for several resources pre-empts nobody, since it may lack another of them.
    #[inline(always)]
    fn first_demand(&self) -> Option<Demand> {
        let first = &self.line.tickets[self.line.first()?];
        (first.extra.parts.is_none() || first.units <= self.units.free()).then(|| first.demand())
    }
}

impl Inner {
    #[inline(always)]
    fn record_levels(&self, desk: &mut Desk) {
        desk.statistics.record_levels(desk.line.len(), &mut desk.units, self.link.executor().now());
    }

    /// Says whether it has pre-empted anyone, and whether the first in line can now have its units.
    #[inline(never)]
    fn make_way(&self, desk: &mut Desk, mut first: Option<Demand>) -> (bool, bool) {
        let mut has_preempted = false;
        loop {
            match desk.units.next_move(first) {
                Some(Move::Preempt(slot, _)) => self.preempt(desk, slot),
                other => return (has_preempted, other.is_some()),
            }
            (has_preempted, first) = (true, desk.first_demand());
        }
    }

    #[inline(always)]
    fn grant_first(&self, mut desk: RefMut<'_, Desk>) {
        let slot = desk.line.first().expect("somebody is first in line");
        desk.leave_line(slot);
        match desk.line.tickets[slot].extra.parts.clone() {
            None => self.grant(&mut desk, slot),
            Some(parts) => {
                drop(desk);
                grant_together(&parts);
            }
        }
    }

    async fn follow_shifts(self: Rc<Self>) -> Box<dyn Any> {
        let next_shift = || Some(self.desk.borrow().units.next_shift);
        while let Some(time) = next_shift().filter(|time| *time != Time::NEVER) {
            Timer::at(self.link.executor(), time).await;
            let desk = &mut *self.desk.borrow_mut();
            desk.units.follow(desk.shifts.first(), time);
            self.note_change();
        }
        Box::new(())
    }

    #[inline(always)]
    fn grant(&self, desk: &mut Desk, slot: usize) {
        let (executor, is_preemptive) = (self.link.executor(), desk.is_preemptive());
        let ticket = &mut desk.line.tickets[slot];
        desk.units.take(slot, ticket.demand());
        let visit = &mut ticket.extra;
        visit.waited += executor.now() - ticket.since;
        (visit.stage, visit.parts) = (Stage::Holding, None);
        if visit.granted.replace(executor.now()).is_none() {
            desk.statistics.grants.increment();
        }
        // Where a holder may wait again, the sum of its waits is recorded when it leaves.
        if !is_preemptive {
            desk.statistics.wait.record(visit.waited);
        }
        if let Some(wait) = visit.wait {
            executor.wake(wait);
        }
        self.link.trace(visit.process, "gets");
        self.link.note_change();
    }

    fn preempt(&self, desk: &mut Desk, slot: usize) {
        let (executor, ticket) = (self.link.executor(), &mut desk.line.tickets[slot]);
        desk.units.give_back(slot, ticket.units);
        desk.statistics.preemptions.increment();
        let visit = &mut ticket.extra;
        visit.stage = Stage::Preempted;
        executor.unnoticed_losses.borrow_mut().insert((visit.process, self.link.place(), slot));
        if let Some(wait) = visit.wait {
            executor.interrupt_timer(wait);
        }
        self.link.trace(visit.process, "loses");
        self.link.note_change();
    }
}

/// Grants every part, or else has the request wait in the line of a resource that it cannot have.
fn grant_together(parts: &Parts) {
    let is_lacking = |(resource, slot): &&(Rc<Inner>, usize)| {
        let desk = resource.desk.borrow();
        let own = desk.line.tickets[*slot].demand();
        let is_behind = desk.line.first_demand().is_some_and(|first| first.turn < own.turn);
        is_behind || own.units > desk.units.free()
    };
    if let Some((resource, slot)) = parts.iter().find(is_lacking) {
        return resource.join_line(*slot);
    }
    for (resource, slot) in parts.iter() {
        resource.grant(&mut resource.desk.borrow_mut(), *slot);
        resource.link.contest();
    }
}
