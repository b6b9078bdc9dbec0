//! What a study found in one scenario.

use super::Estimate;
use super::names::sorted;
use super::plan::Plan;
use super::record::Record;
use super::remarks::Remarks;
use crate::base::wording::unknown;
use std::collections::{BTreeMap, BTreeSet};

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
    /// The parameters that differ between scenarios.
    pub(super) swept: Vec<(&'static str, String)>,
    pub(super) columns: BTreeMap<String, Vec<Option<f64>>>,
    pub(super) remarks: Remarks,
}

impl Scenario {
    /// `names` are those of every scenario, since a class may have occurred only in others.
    pub(super) fn new(
        plan: &Plan,
        index: usize,
        records: &[&Record],
        names: &BTreeSet<&str>,
    ) -> Self {
        let column = |name: &str| {
            // An optional statistic that was never made observed nothing. Leaving that replication
            // out would inflate the mean.
            let absent = (name.ends_with(".count") || name.ends_with(".rate")).then_some(0.0);
            records.iter().map(|record| record.value(name).unwrap_or(absent)).collect()
        };
        let is_reported = |name: &&&str| records.iter().any(|record| record.value(name).is_some());
        let columns = names.iter().filter(is_reported).map(|&name| (name.to_owned(), column(name)));
        Self {
            parameters: plan
                .names()
                .zip(plan.values(index).into_iter().map(str::to_owned))
                .collect(),
            swept: plan.swept(index).map(|(name, value)| (name, value.to_owned())).collect(),
            columns: columns.collect(),
            remarks: Remarks::pooled(records),
        }
    }

    /// Each parameter's name and value, as declared.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, &str)> {
        self.parameters.iter().map(|(name, value)| (*name, value.as_str()))
    }

    /// The names of the statistics, such as `station.wait.mean`, sorted with numbers by value.
    pub fn statistics(&self) -> impl Iterator<Item = &str> {
        sorted(self.columns.keys().map(String::as_str)).into_iter()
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

    /// Whether a statistic leaves out too much to be relied on, as a wait does in a line that keeps
    /// growing. The rule is that of [`Unfinished`](crate::stats::Unfinished), over all the
    /// replications together. A derived statistic is incomplete if its formula read one that is.
    ///
    /// # Panics
    ///
    /// If no statistic has that name.
    #[must_use]
    #[track_caller]
    pub fn is_incomplete(&self, statistic: &str) -> bool {
        let _ = self.values(statistic);
        self.remarks.why_incomplete(statistic).is_some()
    }

    /// A sentence for each thing that is incomplete, and then for each remark of a model.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.remarks.all()
    }

    /// The sentence, after the settings that tell this scenario from the others.
    pub(super) fn labelled(&self, sentence: &str) -> String {
        let settings =
            Vec::from_iter(self.swept.iter().map(|(name, value)| format!("{name}={value}")));
        match settings.is_empty() {
            true => sentence.to_owned(),
            false => format!("With {}: {sentence}", settings.join(", ")),
        }
    }

    pub(super) fn reports(&self, statistic: &str) -> bool {
        self.columns.contains_key(statistic)
    }
}
