//! Refusing a misspelt statistic before any replication runs, from the models as they are built.

use super::names::{is_pattern, shape};
use super::plan::Job;
use super::replication::Purpose;
use super::{Study, StudyError};
use crate::base::wording::unknown;
use crate::{Model, Simulation, Time};
use std::collections::BTreeSet;

/// The [shapes](shape) of the names that some models have.
#[derive(Default)]
pub(super) struct Outline {
    /// Whether the models are started first. Most show every name without.
    starts: bool,
    values: BTreeSet<String>,
    fields: BTreeSet<String>,
}

impl Outline {
    pub fn add<M: Model>(&mut self, mut sim: Simulation<M>) -> Result<(), String> {
        if self.starts {
            sim.run_before(Time::ZERO).map_err(|error| error.to_string())?;
        }
        sim.report_in_pieces(&mut |piece| {
            for (statistic, measures) in piece.statistics() {
                let statistic = shape(statistic);
                self.values.extend(measures.iter().map(|(it, _)| [&statistic, *it].join(".")));
            }
        });
        sim.each_statistic_field(&mut |field, _| self.fields.extend([shape(field)]));
        Ok(())
    }

    /// An empty `Option` or map, or the members of a population, may come to have any name.
    fn may_have(&self, name: &str) -> bool {
        let name = shape(name);
        let is_empty = |owner: &str| !self.values.iter().any(|value| is_within(value, owner));
        let is_population = |owner: &str| self.fields.contains(&format!("{owner}.size"));
        self.values.contains(&name)
            || is_pattern(&name)
            || self.fields.iter().any(|field| is_within(&name, field) && is_empty(field))
            || name
                .match_indices("[]")
                .map(|(bracket, _)| &name[..bracket])
                .any(|owner| is_empty(owner) || is_population(owner))
    }
}

/// Whether `name` is of a measure, a class or a part of `owner`.
pub(super) fn is_within(name: &str, owner: &str) -> bool {
    name.strip_prefix(owner).is_some_and(|rest| rest.starts_with(['.', '[']))
}

impl Study<'_> {
    /// Refuses a name that no scenario's model can come to have. Mostly the first model settles it.
    pub(super) fn check_outline(&self) -> Result<(), StudyError> {
        let computed = || self.derived.keys().chain(self.plan.ratios.keys());
        let mut sought = Vec::from_iter(self.named().chain(self.plan.ratios.values().flatten()));
        sought.retain(|name| !computed().any(|known| known == *name));
        let mut known = BTreeSet::new();
        for starts in [false, true] {
            for scenario in 0..self.plan.scenarios() {
                if sought.is_empty() {
                    return Ok(());
                }
                let mut outline = Outline { starts, ..Outline::default() };
                let job = Job { replication: 0, scenario };
                // A model that fails is reported by its replication.
                if self.replicate(job, Purpose::Outline(&mut outline)).is_err() {
                    return Ok(());
                }
                sought.retain(|name| !outline.may_have(name));
                known.append(&mut outline.values);
            }
        }
        let Some(name) = sought.first() else { return Ok(()) };
        let known = known.iter().chain(computed()).map(|name| name.replace("[]", "[*]"));
        let parameters = self.plan.names().filter(|_| self.plan.is_search()).map(str::to_owned);
        Err(StudyError::new(unknown("statistic", name, known.chain(parameters))))
    }
}
