//! Restores a `Server` that was saved at version 0. That tallied a wait when the entity left, and
//! counted overtime in `on_duty`.

use super::Server;
use crate::library::queueing::Units;
use crate::prelude::*;
use crate::save::{Earlier, SaveError};

impl<T: Message> Server<T> {
    pub(super) fn upgrade_from_version_0(
        &mut self,
        earlier: &Earlier<'_>,
    ) -> Result<(), SaveError> {
        let now = earlier.now();
        self.crew = Units::new(self.units);
        self.crew.allow_preemption(self.for_urgency.is_some(), self.at_shift_end.is_some());
        self.crew.next_shift = earlier.get("next_shift")?;
        for slot in Vec::from_iter(self.line.tickets.iter().map(|(slot, _)| slot)) {
            let ticket = &mut self.line.tickets[slot];
            ticket.extra.was_interrupted =
                ticket.extra.started < ticket.since || ticket.extra.earlier_waits > Time::ZERO;
            if ticket.is_waiting {
                continue;
            }
            self.crew.take(slot, ticket.demand());
            if ticket.extra.started == now {
                self.just_begun.push((ticket.turn, slot));
            }
        }
        if !self.is_interruptible {
            self.record_waits_in_service(earlier.measured_from());
        }
        self.crew.assume_recorded();
        self.separate_overtime(&earlier.get("on_duty")?, earlier.measured_from(), now);
        Ok(())
    }

    fn record_waits_in_service(&mut self, from: Time) {
        let serving = self.line.tickets.iter().filter(|(_, ticket)| !ticket.is_waiting);
        let mut starts = Vec::from_iter(serving.map(|(slot, ticket)| (ticket.extra.started, slot)));
        starts.sort_unstable();
        for (_, slot) in starts.into_iter().filter(|(started, _)| *started >= from) {
            self.record_wait(slot);
        }
    }

    /// Replays the shifts, and takes what `present` has above them as overtime. Changes that came
    /// on `capacity` were not saved, so overtime after those stays in `on_duty` up to now.
    fn separate_overtime(&mut self, present: &SavedLevel, from: Time, now: Time) {
        if let Some(shifts) = self.shifts.as_ref().filter(|_| !self.has_capacity_wire) {
            self.on_duty = Level::default();
            let mut time = from;
            for (end, area) in present.stretches(from, now) {
                let (start, mut scheduled_area) = (time, 0.0);
                while time < end {
                    let (capacity, next_shift) = shifts.at(time);
                    let capacity = capacity.unwrap_or(self.given_units) as f64;
                    if time == from || capacity != self.on_duty.value() {
                        self.on_duty.set_at(capacity, time);
                    }
                    scheduled_area += capacity * (next_shift.min(end) - time).ticks() as f64;
                    time = next_shift.min(end);
                }
                let overtime = (area - scheduled_area).max(0.0) / (end - start).ticks() as f64;
                if overtime != self.overtime.value() {
                    self.overtime.set_at(overtime, start);
                }
            }
        }
        let overtime = self.crew.in_use().saturating_sub(self.units);
        for (level, value) in [(&mut self.on_duty, self.units), (&mut self.overtime, overtime)] {
            if level.value() != value as f64 {
                level.set_at(value, now);
            }
        }
    }
}

/// A `Level` as snapshots hold it. Areas are in ticks, and count from the first mark.
#[derive(serde::Deserialize)]
struct SavedLevel {
    value: f64,
    changed: Time,
    area: f64,
    marks: Vec<(Time, f64)>,
    opening: f64,
}

impl SavedLevel {
    /// The end and the area of each successive stretch of time from `from` to `to`.
    fn stretches(&self, from: Time, to: Time) -> Vec<(Time, f64)> {
        let over = |value: f64, start: Time, end: Time| value * (end - start).ticks() as f64;
        let Some(&(first, _)) = self.marks.first() else {
            return Vec::from_iter((to > from).then(|| (to, over(self.value, from, to))));
        };
        let mut points = vec![(from, -over(self.opening, from, first))];
        points.extend(&self.marks);
        points.push((self.changed, self.area));
        points.push((to, self.area + over(self.value, self.changed, to)));
        points.dedup_by_key(|(time, _)| *time);
        points.windows(2).map(|ends| (ends[1].0, ends[1].1 - ends[0].1)).collect()
    }
}
