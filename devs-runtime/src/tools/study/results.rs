//! What a study found.

use super::catalogue::Catalogue;
use super::plan::{Job, Plan};
use super::record::Records;
use super::{Scenario, StudyError};
use crate::base::wording::unknown;
use crate::stats::EVERY_NAME;
use std::sync::Arc;

/// The statistics of every scenario and replication. It prints as a table, followed by any remarks.
///
/// [`Study`](super::Study) and [`Scenario`] have examples.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    scenarios: Vec<Scenario>,
    replications: u64,
    /// Whether every interval is as narrow as was asked. More replications would then not help.
    pub(super) widths_are_met: bool,
    /// A sentence for each precision that a scenario did not reach.
    pub(super) shortfalls: Vec<String>,
    pub(super) shown: Vec<String>,
}

impl Results {
    /// `records` holds the first `replications` of every scenario.
    pub(super) fn new(plan: &Plan, replications: u64, records: &Records) -> Self {
        let catalogue = Arc::new(Catalogue::new(plan.jobs(replications).map(|job| &records[&job])));
        let scenarios = Vec::from_iter((0..plan.scenarios()).map(|scenario| {
            let jobs = (0..replications).map(|replication| Job { replication, scenario });
            Scenario::new(
                plan,
                scenario,
                jobs.map(|job| records[&job].clone()).collect(),
                &catalogue,
            )
        }));
        let (mut widths_are_met, mut shortfalls) = (true, Vec::new());
        for (name, precision) in &plan.precisions {
            // It may be of a class that has not occurred yet.
            widths_are_met &= catalogue.contains(name);
            for scenario in scenarios.iter().filter(|scenario| scenario.reports(name)) {
                let too_wide = precision.shortfall(scenario.estimate(name));
                widths_are_met &= too_wide.is_none();
                if let Some(reason) = scenario.remarks.why_incomplete(name).or(too_wide) {
                    shortfalls
                        .push(scenario.labelled(&format!("`{name}` is not precise: {reason}")));
                }
            }
        }
        Self { scenarios, replications, widths_are_met, shortfalls, shown: Vec::new() }
    }

    pub(super) fn catalogue(&self) -> &Catalogue {
        &self.scenarios[0].catalogue
    }

    pub(super) fn check_name(&self, name: &str) -> Result<(), StudyError> {
        if self.catalogue().contains(name) {
            return Ok(());
        }
        let known = self.catalogue().names();
        Err(StudyError::new(unknown("statistic", name, known)))
    }

    /// A formula may read a class that is absent from a replication, but not from the whole study.
    pub(super) fn check_formulas(&self) -> Result<(), StudyError> {
        let formulas =
            self.scenarios.iter().flat_map(|scenario| &scenario.remarks.read_by_formulas);
        for (derived, read) in formulas {
            let mut names = read.iter().filter(|name| *name != EVERY_NAME);
            names.try_for_each(|name| self.check_name(name)).map_err(|error| {
                StudyError::new(format!(
                    "cannot derive `{derived}`: {error}; if that class may occur in no \
                     replication at all, ask `Report::contains` first"
                ))
            })?;
        }
        Ok(())
    }

    /// The scenarios, with values in the order given and the last parameter changing fastest.
    #[must_use]
    pub fn scenarios(&self) -> &[Scenario] {
        &self.scenarios
    }

    /// The number of replications of each scenario.
    #[must_use]
    pub fn replications(&self) -> u64 {
        self.replications
    }

    /// Whether every [`precision`](super::Study::precision) that was asked for was reached, by a
    /// statistic that is not [incomplete](Scenario::is_incomplete). If not, the printed results say why.
    #[must_use]
    pub fn is_precise(&self) -> bool {
        self.shortfalls.is_empty()
    }
}
