//! The statistics of a `Server` that count each entity's wait once.

use super::{Job, Server};
use crate::blocks::Class;
use crate::library::queueing::Ticket;
use crate::prelude::*;
use crate::stats::{Reporter, Statistic};
use std::collections::BTreeMap;

/// The sum of the waits of an entity that has reached a unit.
#[inline]
pub(super) fn whole_wait<T>(ticket: &Ticket<T, Job>) -> Time {
    ticket.extra.started - ticket.since + ticket.extra.earlier_waits
}

struct Tallies<'a> {
    all: &'a mut Tally,
    by_class: &'a mut BTreeMap<Class, Tally>,
    by_stage: &'a mut BTreeMap<usize, Tally>,
}

impl Tallies<'_> {
    /// Applies `change` to each tally that covers an entity of this class and stage.
    #[inline(always)]
    fn update(self, class: Option<Class>, stage: Option<usize>, change: impl Fn(&mut Tally)) {
        change(self.all);
        if let Some(class) = class {
            change(self.by_class.entry(class).or_insert_with(|| self.all.emptied()));
        }
        if let Some(stage) = stage {
            change(self.by_stage.entry(stage).or_insert_with(|| self.all.emptied()));
        }
    }
}

impl<T> Server<T> {
    #[inline(always)]
    pub(super) fn record_wait(&mut self, slot: usize) {
        let ticket = &self.line.tickets[slot];
        let (wait, started) = (whole_wait(ticket).as_f64(), ticket.extra.started);
        self.waited.add(u64::from(wait > 0.0));
        self.update_tallies(slot, |tally| tally.record_revocably(wait, started));
    }

    /// Undoes [`record_wait`](Self::record_wait), within the same instant.
    pub(super) fn withdraw_wait(&mut self, slot: usize) {
        let wait = whole_wait(&self.line.tickets[slot]).as_f64();
        let waited = self.waited.count() - u64::from(wait > 0.0);
        self.waited.reset();
        self.waited.add(waited);
        self.update_tallies(slot, |tally| tally.withdraw(wait));
    }

    /// Reports the waits again, with those of the entities that have begun service and not left.
    pub(super) fn report_waits_so_far(&self, report: &mut Reporter<'_>) {
        let (mut waited, mut wait) = (self.waited.clone(), self.wait.clone());
        let (mut classes, mut stages) = (self.wait_by_class.clone(), self.wait_by_stage.clone());
        let warm_up = report.now() - report.measured_time().unwrap_or_default();
        for (_, ticket) in &self.line.tickets {
            let job = &ticket.extra;
            let so_far = match ticket.is_waiting {
                true if job.was_interrupted => report.now() - ticket.since + job.earlier_waits,
                false if job.started >= warm_up => whole_wait(ticket),
                _ => continue,
            };
            waited.add(u64::from(so_far > Time::ZERO));
            let tallies = Tallies { all: &mut wait, by_class: &mut classes, by_stage: &mut stages };
            tallies.update(self.class_of(&ticket.entity), job.stage, |tally| tally.record(so_far));
        }
        waited.report("waited", report);
        wait.report("wait", report);
        classes.report("wait_by_class", report);
        stages.report("wait_by_stage", report);
    }

    #[inline(always)]
    fn update_tallies(&mut self, slot: usize, change: impl Fn(&mut Tally)) {
        let ticket = &self.line.tickets[slot];
        let (class, stage) = (self.class_of(&ticket.entity), ticket.extra.stage);
        let Self { wait: all, wait_by_class: by_class, wait_by_stage: by_stage, .. } = self;
        Tallies { all, by_class, by_stage }.update(class, stage, change);
    }

    #[inline(always)]
    fn class_of(&self, entity: &T) -> Option<Class> {
        self.classify.as_ref().map(|classify| classify(entity))
    }
}
