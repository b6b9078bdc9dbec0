//! What a study found.

use super::plan::{Job, Plan};
use super::replication::Record;
use super::{Estimate, StudyError};
use crate::wording::unknown;
use std::collections::BTreeMap;

/// The statistics of every scenario and replication. It prints as a table.
///
/// [`Study`](super::Study) and [`Scenario`] have examples.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    scenarios: Vec<Scenario>,
    replications: u64,
    precise: bool,
    pub(super) shown: Vec<String>,
}

/// One combination of the parameters' values, with its replications.
///
/// With the model of [`Study`](super::Study):
///
/// ```
/// # use devs_runtime::blocks::*;
/// # use devs_runtime::prelude::*;
/// # parameters! {
/// #     struct Plan {
/// #         period: u32 = "2,5",
/// #     }
/// # }
/// # coupled! {
/// #     struct Line(plan: Plan) {
/// #         press: ConstantGenerator<()> = ConstantGenerator::new((), plan.period),
/// #         store: Sink<()> = Sink::new(),
/// #     }
/// #     wires {
/// #         press.output -> store.input;
/// #     }
/// # }
/// let results = Study::new(Line::new).until(100).replications(2).run()?;
/// let [fast, slow] = results.scenarios() else { unreachable!() };
/// assert_eq!(slow.values("store.arrived.count"), [Some(20.0), Some(20.0)]);
/// assert_eq!(fast.minus(slow, "store.arrived.count").mean(), Some(30.0));
/// # Ok::<(), devs_runtime::study::StudyError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    parameters: Vec<(&'static str, String)>,
    pub(super) columns: BTreeMap<String, Vec<Option<f64>>>,
}

impl Results {
    /// `records` holds the first `replications` of every scenario.
    pub(super) fn new(
        plan: &Plan,
        replications: u64,
        records: &BTreeMap<Job, Record>,
    ) -> Result<Self, StudyError> {
        let scenarios = (0..plan.scenarios()).map(|scenario| {
            let values = plan.values(scenario).into_iter().map(str::to_owned);
            let jobs = (0..replications).map(|replication| Job { replication, scenario });
            let records: Vec<_> = jobs.map(|job| &records[&job]).collect();
            Scenario { parameters: plan.names().zip(values).collect(), columns: columns(&records) }
        });
        let mut results =
            Self { scenarios: scenarios.collect(), replications, precise: true, shown: Vec::new() };
        for (name, precision) in &plan.precisions {
            results.check_name(name)?;
            let mut reporting = results.scenarios.iter().filter(|scenario| scenario.reports(name));
            results.precise &=
                reporting.all(|scenario| precision.is_met_by(scenario.estimate(name)));
        }
        Ok(results)
    }

    pub(super) fn check_name(&self, name: &str) -> Result<(), StudyError> {
        if self.scenarios.iter().any(|scenario| scenario.reports(name)) {
            return Ok(());
        }
        let known = self.scenarios.iter().flat_map(Scenario::statistics);
        Err(StudyError::new(unknown("statistic", name, known)))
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

    /// Whether every [`precision`](super::Study::precision) that was asked for was reached.
    #[must_use]
    pub fn is_precise(&self) -> bool {
        self.precise
    }
}

fn columns(records: &[&Record]) -> BTreeMap<String, Vec<Option<f64>>> {
    let mut columns = BTreeMap::new();
    for name in records.iter().flat_map(|record| record.keys()) {
        if !columns.contains_key(name) {
            // A class that did not occur in a replication occurred 0 times. Leaving that
            // replication out would inflate the mean.
            let absent = (name.ends_with(".count") || name.ends_with(".rate")).then_some(0.0);
            let values = records.iter().map(|record| record.get(name).copied().unwrap_or(absent));
            columns.insert(name.clone(), values.collect());
        }
    }
    columns
}

impl Scenario {
    /// Each parameter's name and value, as declared.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, &str)> {
        self.parameters.iter().map(|(name, value)| (*name, value.as_str()))
    }

    /// The names of the statistics, such as `station.wait.mean`, sorted.
    pub fn statistics(&self) -> impl Iterator<Item = &str> {
        self.columns.keys().map(String::as_str)
    }

    /// A statistic's value in each replication, where it has one.
    ///
    /// # Panics
    ///
    /// If no statistic has that name.
    #[must_use]
    #[track_caller]
    pub fn values(&self, statistic: &str) -> &[Option<f64>] {
        match self.columns.get(statistic) {
            Some(values) => values,
            None => panic!("{}", unknown("statistic", statistic, self.statistics())),
        }
    }

    /// A statistic's mean over the replications that have a value.
    ///
    /// # Panics
    ///
    /// If no statistic has that name.
    #[must_use]
    #[track_caller]
    pub fn estimate(&self, statistic: &str) -> Estimate {
        Estimate::of(self.values(statistic).iter().flatten().copied())
    }

    /// A statistic here minus the same in `other`, paired replication by replication.
    ///
    /// # Panics
    ///
    /// If either has no statistic of that name.
    #[must_use]
    #[track_caller]
    pub fn minus(&self, other: &Self, statistic: &str) -> Estimate {
        let pairs = self.values(statistic).iter().zip(other.values(statistic));
        Estimate::of(pairs.filter_map(|(&ours, &theirs)| Some(ours? - theirs?)))
    }

    pub(super) fn reports(&self, statistic: &str) -> bool {
        self.columns.contains_key(statistic)
    }
}
