//! What a study found.

use super::catalogue::Catalogue;
use super::plan::Plan;
use super::search::Answer;
use super::{Scenario, StudyError};
use crate::Time;
use crate::stats::EVERY_NAME;

/// The statistics of every scenario and replication. It prints as a table, followed by any remarks.
/// The results of a search print as its answer.
///
/// [`Study`](super::Study) and [`Scenario`] have examples.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    scenarios: Vec<Scenario>,
    pub(super) answer: Option<Answer>,
    /// Whether every interval is as narrow as was asked. More replications would then not help.
    pub(super) widths_are_met: bool,
    /// A sentence for each precision that a scenario did not reach.
    pub(super) shortfalls: Vec<String>,
    pub(super) shown: Vec<String>,
    warm_up: Time,
    pub(super) is_warm_up_chosen: bool,
}

impl Results {
    /// In a search, a precision is asked only of the best scenario.
    pub(super) fn new(plan: &Plan, scenarios: Vec<Scenario>, answer: Option<Answer>) -> Self {
        let catalogue = &scenarios[0].catalogue;
        let judged = match &answer {
            Some(answer) => Vec::from_iter(answer.best.iter().map(|best| &best.fresh)),
            None => Vec::from_iter(&scenarios),
        };
        let (mut widths_are_met, mut shortfalls) = (true, Vec::new());
        for (name, precision) in &plan.precisions {
            // It may be of a class that has not occurred yet.
            widths_are_met &= catalogue.contains(name);
            for scenario in judged.iter().filter(|scenario| scenario.reports(name)) {
                let too_wide = precision.shortfall(scenario.estimate(name));
                widths_are_met &= too_wide.is_none();
                if let Some(reason) = scenario.remarks.why_incomplete(name).or(too_wide) {
                    shortfalls
                        .push(scenario.labelled(&format!("`{name}` is not precise: {reason}")));
                }
            }
        }
        Self {
            scenarios,
            answer,
            widths_are_met,
            shortfalls,
            shown: Vec::new(),
            warm_up: plan.warm_up.end(),
            is_warm_up_chosen: plan.warm_up.given().is_none(),
        }
    }

    pub(super) fn catalogue(&self) -> &Catalogue {
        &self.scenarios[0].catalogue
    }

    /// A formula may read a class that is absent from a replication, but not from the whole study.
    pub(super) fn check_formulas(&self) -> Result<(), StudyError> {
        let formulas =
            self.scenarios.iter().flat_map(|scenario| &scenario.remarks.read_by_formulas);
        for (derived, read) in formulas {
            let mut names = read.iter().filter(|name| *name != EVERY_NAME);
            names.try_for_each(|name| self.catalogue().check(name)).map_err(|error| {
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

    /// The number of replications of each scenario. In a search some have more.
    #[must_use]
    pub fn replications(&self) -> u64 {
        self.scenarios.iter().map(Scenario::replications).min().unwrap_or(0)
    }

    /// When the warm-up ended, whether it was given or [chosen](super::Study::auto_warm_up).
    #[must_use]
    pub fn warm_up(&self) -> Time {
        self.warm_up
    }

    /// Whether every [`precision`](super::Study::precision) that was asked for was reached, by a
    /// statistic that is not [incomplete](Scenario::is_incomplete). If not, the printed results say why.
    #[must_use]
    pub fn is_precise(&self) -> bool {
        self.shortfalls.is_empty()
    }
}
