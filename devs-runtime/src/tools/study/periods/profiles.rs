//! One replication's values by period.

use super::Grid;
use crate::stats::Report;
use crate::study::plan::Job;
use crate::study::ratio::{Fraction, Ratios, fraction, parts_of, unobserved};
use crate::study::record::Record;
use crate::study::replication::Purpose;
use crate::study::{Study, names};
use crate::{Model, Simulation, Time};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Keeps a large model from filling the memory.
const MOST_VALUES: usize = 1_000_000;

/// Every value is kept as a fraction, so that cycles and replications are pooled by adding.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::tools::study) struct Profiles {
    /// How many periods were folded into each slot.
    visits: Vec<u32>,
    /// By statistic, and then by slot.
    fractions: BTreeMap<String, Vec<Fraction>>,
}

/// Is given each period's slot and report.
pub(in crate::tools::study) type TakePeriod<'a> =
    &'a mut dyn FnMut(usize, Report) -> Result<(), String>;

impl Profiles {
    pub fn is_empty(&self) -> bool {
        self.visits.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.fractions.keys().map(String::as_str)
    }

    pub fn fraction(&self, name: &str, slot: usize) -> Fraction {
        let fraction = self.fractions.get(name).map_or([0.0; 2], |slots| slots[slot]);
        match unobserved(name) {
            // A class was 0 in the periods before it first occurred.
            Some(_) => [fraction[0], self.visits[slot].into()],
            None => fraction,
        }
    }

    fn add(&mut self, slot: usize, name: String, [above, below]: Fraction) -> Result<(), String> {
        let slots = self.visits.len();
        let sum = &mut self.fractions.entry(name).or_insert_with(|| vec![[0.0; 2]; slots])[slot];
        *sum = [sum[0] + above, sum[1] + below];
        if !sum.iter().all(|part| part.is_finite()) {
            Err("the sum of a period's values is too large for a float".to_owned())
        } else if self.fractions.len() * slots > MOST_VALUES {
            Err(format!("its periods have over {MOST_VALUES} values; show fewer statistics"))
        } else {
            Ok(())
        }
    }
}

/// A tally's mean is weighted by its count, since a period may hold few observations or none.
fn fraction_in(period: &Record, name: &str, ratios: &Ratios) -> Fraction {
    // A formula that is sound for a whole run may divide by 0 in a quiet period.
    let value =
        |name: &str| period.value(name).unwrap_or(unobserved(name)).filter(|it| it.is_finite());
    if let Some(parts) = parts_of(ratios, name) {
        return fraction(parts.map(|part| value(&part)));
    }
    let count = name.strip_suffix(".mean").and_then(|it| period.reported(&format!("{it}.count")));
    let weight = count.flatten().unwrap_or(1.0);
    value(name).map_or([0.0; 2], |value| [value * weight, weight])
}

impl Study<'_> {
    /// Runs a job up to `end` at most, with its statistics cleared at the start of each period.
    pub(in crate::tools::study) fn profiles(
        &self,
        job: Job,
        grid: &Grid,
        end: Time,
    ) -> Result<Profiles, String> {
        let mut profiles =
            Profiles { visits: vec![0; grid.slots() as usize], ..Default::default() };
        let mut take = |slot: usize, report| {
            let period = self.complete(job, Record::default(), report)?;
            profiles.visits[slot] += 1;
            period.names().filter(|name| self.follows(name, &period)).try_for_each(|name| {
                let fraction = fraction_in(&period, &name, &self.plan.ratios);
                profiles.add(slot, name, fraction)
            })
        };
        (self.simulate)(&self.plan, job, Purpose::Periods(grid, end, &mut take), None)?;
        Ok(profiles)
    }

    /// Whether a statistic is one that the study is about, and so is followed through time.
    fn follows(&self, name: &str, period: &Record) -> bool {
        self.named().any(|named| names::matcher(named)(name))
            || self.shown.is_empty() && names::is_headline(name, |it| period.reported(it).is_some())
    }
}

/// Periods that end after `end`, or after a model has stopped the run, are left out.
pub(in crate::tools::study) fn run_by_period<M: Model>(
    mut sim: Simulation<M>,
    grid: &Grid,
    end: Time,
    take: TakePeriod<'_>,
) -> Result<(), String> {
    let mut run_before = |time| {
        sim.run_before(time).map_err(|error| error.to_string())?;
        Ok::<_, String>((sim.now() == time).then(|| sim.end_period()))
    };
    // What the models record as they start belongs to a period that begins at 0.
    if grid.start() > end || grid.start() > Time::ZERO && run_before(grid.start())?.is_none() {
        return Ok(());
    }
    for (slot, time) in grid.ends().take_while(|&(_, time)| time <= end) {
        let Some(report) = run_before(time)? else { break };
        take(slot, report)?;
    }
    Ok(())
}
