//! What a `Resource` reports.

use super::desk::{Desk, Stage};
use crate::TimeError;
use crate::library::queueing::{Duty, Units};
use crate::prelude::*;
use crate::stats::{Reporter, Statistic};

#[derive(Default)]
pub(super) struct Statistics {
    pub arrived: Counter,
    pub grants: Counter,
    pub reneges: Counter,
    pub preemptions: Counter,
    pub wait: Tally,
    /// Each that was set. More than one is a mistake.
    pub wait_limits: Vec<Result<Time, TimeError>>,
    queue: Level,
    duty: Duty,
}

impl Statistics {
    pub fn start(&mut self) -> Result<(), String> {
        match self.wait_limits[..] {
            [] => {}
            [Ok(limit)] => self.wait = Tally::with_limit(limit),
            [Err(error)] => return Err(format!("in its wait limit, {error}")),
            _ => return Err("`wait_limit` is set twice, so the first would have no effect".into()),
        }
        Ok(())
    }

    #[inline]
    pub fn record_levels(&mut self, waiting: usize, units: &mut Units, now: Time) {
        if self.queue.value() != waiting as f64 {
            self.queue.set_at(waiting, now);
        }
        self.duty.record(units, now);
    }

    pub fn reset(&mut self) {
        let Self { arrived, grants, reneges, preemptions, wait, queue, duty, wait_limits: _ } =
            self;
        let all: [&mut dyn Statistic; 7] =
            [arrived, grants, reneges, preemptions, wait, queue, duty];
        all.into_iter().for_each(Statistic::reset);
    }
}

impl Desk {
    pub fn report(&self, name: &str, report: &mut Reporter<'_>) {
        let (own, wait) = (&self.statistics, self.waits_so_far(report));
        let all: [(&str, &dyn Statistic); 7] = [
            ("arrived", &own.arrived),
            ("grants", &own.grants),
            ("reneges", &own.reneges),
            ("preemptions", &own.preemptions),
            ("wait", &wait),
            ("queue", &own.queue),
            ("duty", &own.duty),
        ];
        let part = |part| format!("{name}.{part}");
        all.into_iter().for_each(|(field, statistic)| statistic.report(&part(field), report));

        let waiting = self.line.waiting().map(|ticket| (ticket.since, 1));
        let state = format!("still waiting for `{name}`");
        report.unfinished(&part("wait"), &state, waiting, &part("queue"));
        let tickets = self.line.tickets.iter().map(|(_, ticket)| ticket);
        let holding = tickets.filter(|ticket| ticket.extra.stage == Stage::Holding);
        let held = holding.filter_map(|ticket| Some((ticket.extra.granted?, ticket.units)));
        report.unfinished(&part("held"), &format!("still held of `{name}`"), held, &part("busy"));
    }

    /// Where holders can be pre-empted, this adds those who have been granted and not yet left.
    fn waits_so_far(&self, report: &Reporter<'_>) -> Tally {
        let mut waits = self.statistics.wait.clone();
        let warm_up = report.now() - report.measured_time().unwrap_or_default();
        let adds_holders = self.is_preemptive() && !report.is_interim();
        for (_, ticket) in self.line.tickets.iter().filter(|_| adds_holders) {
            let visit = &ticket.extra;
            match visit.granted {
                Some(_) if visit.stage == Stage::Waiting => {
                    waits.record(visit.waited + (report.now() - ticket.since));
                }
                Some(granted) if granted >= warm_up => waits.record(visit.waited),
                _ => {}
            }
        }
        waits
    }
}
