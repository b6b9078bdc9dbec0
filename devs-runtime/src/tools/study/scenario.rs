//! What a study found in one scenario.

use super::catalogue::Catalogue;
use super::memo::Memo;
use super::periods::Grid;
use super::plan::Plan;
use super::ratio::{Ratios, unobserved};
use super::record::Record;
use super::remarks::Remarks;
use super::{Estimate, Parameters};
use crate::base::wording::unknown;
use std::fmt;
use std::sync::Arc;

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
#[derive(Clone)]
pub struct Scenario {
    name: Option<String>,
    parameters: Vec<(&'static str, String)>,
    /// The parameters that differ between scenarios.
    pub(super) swept: Vec<(&'static str, String)>,
    /// One for each replication, in order.
    pub(super) records: Vec<Arc<Record>>,
    /// Of every scenario, since a class may have occurred only in others.
    pub(super) catalogue: Arc<Catalogue>,
    /// The columns that [`values`](Self::values) has lent.
    columns: Memo<Vec<Option<f64>>>,
    pub(super) remarks: Remarks,
    pub(super) ratios: Ratios,
    pub(super) grid: Option<Grid>,
}

impl Scenario {
    pub(super) fn new(
        plan: &Plan,
        index: usize,
        records: Vec<Arc<Record>>,
        catalogue: &Arc<Catalogue>,
    ) -> Self {
        Self {
            name: plan.name(index).map(str::to_owned),
            parameters: plan
                .names()
                .zip(plan.values(index).into_iter().map(str::to_owned))
                .collect(),
            swept: plan.swept(index).map(|(name, value)| (name, value.to_owned())).collect(),
            remarks: Remarks::pooled(
                &records,
                plan.warm_up.pilots().and_then(|it| it.remark(index)),
            ),
            ratios: plan.ratios.clone(),
            grid: plan.grid(),
            records,
            catalogue: Arc::clone(catalogue),
            columns: Memo::default(),
        }
    }

    /// Each parameter's name and value, as declared.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, &str)> {
        self.parameters.iter().map(|(name, value)| (*name, value.as_str()))
    }

    /// The parameters with their types. [`name`](Self::name) has an example.
    ///
    /// # Panics
    ///
    /// If `P` is not the study's struct of parameters.
    #[must_use]
    #[track_caller]
    pub fn parameters_as<P: Parameters>(&self) -> P {
        let (names, values): (Vec<_>, Vec<_>) = self.parameters().unzip();
        let is_ours = P::__declarations().iter().map(|parameter| parameter.name).eq(names);
        let parsed = P::__parse(&values).ok().filter(|_| is_ours);
        parsed.expect("the type should be that of the study's parameters")
    }

    /// Its name in the study's [list of scenarios](super::Study::scenarios), if that has names.
    ///
    /// ```
    /// use devs_runtime::prelude::*;
    ///
    /// parameters! {
    ///     struct Plan {
    ///         period: u32,
    ///     }
    /// }
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let file = folder.path().join("plans.csv");
    /// std::fs::write(&file, "name,period\nfast,2\nslow,5\n")?;
    /// let study = Study::new(|plan: Plan| ConstantGenerator::new((), plan.period));
    /// let results = study.scenarios(&file).until(100).run()?;
    /// let last = &results.scenarios()[1];
    /// assert_eq!((last.name(), last.parameters_as::<Plan>().period), (Some("slow"), 5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The number of its replications.
    #[must_use]
    pub fn replications(&self) -> u64 {
        self.records.len() as u64
    }

    /// The names of the statistics, such as `station.wait.mean`, sorted with numbers by value.
    pub fn statistics(&self) -> impl Iterator<Item = &str> {
        self.catalogue.names().filter(|name| self.knows(name))
    }

    /// A statistic's value in each replication, where it has one.
    ///
    /// # Panics
    ///
    /// If no statistic has that name.
    #[must_use]
    #[track_caller]
    pub fn values(&self, statistic: &str) -> &[Option<f64>] {
        self.check(statistic);
        self.columns.get_or_make(statistic, || self.column(statistic).collect())
    }

    /// A statistic's mean over the replications that have a value. A [ratio](super::Study::ratio),
    /// and a tally's `within.share`, are pooled over them instead.
    ///
    /// # Panics
    ///
    /// If no statistic has that name.
    #[must_use]
    #[track_caller]
    pub fn estimate(&self, statistic: &str) -> Estimate {
        self.check(statistic);
        Estimate::of(self.terms(statistic).into_iter().flatten())
    }

    /// A statistic here minus the same in `other`, paired replication by replication.
    ///
    /// # Panics
    ///
    /// If either has no statistic of that name.
    #[must_use]
    #[track_caller]
    pub fn minus(&self, other: &Self, statistic: &str) -> Estimate {
        self.check(statistic);
        other.check(statistic);
        let pairs = self.terms(statistic).into_iter().zip(other.terms(statistic));
        Estimate::of(pairs.filter_map(|(ours, theirs)| Some(ours? - theirs?)))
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
        self.check(statistic);
        self.remarks.why_incomplete(statistic).is_some()
    }

    /// A sentence for each thing that is incomplete, and then for each remark of a model.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.remarks.all()
    }

    /// What tells this scenario from the others, as in `clerks=2, desks=3`.
    pub(super) fn settings(&self) -> String {
        Vec::from_iter(self.swept.iter().map(|(name, value)| format!("{name}={value}"))).join(", ")
    }

    pub(super) fn labelled(&self, sentence: &str) -> String {
        match self.swept.is_empty() {
            true => sentence.to_owned(),
            false => format!("With {}: {sentence}", self.settings()),
        }
    }

    pub(super) fn reports(&self, statistic: &str) -> bool {
        self.records[0].reported(statistic).is_some()
            || (self.knows(statistic) && self.catalogue.contains(statistic))
    }

    /// The value in each replication. The name is not checked.
    pub(super) fn column<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Option<f64>> + 'a {
        let absent = unobserved(name);
        self.alike().flat_map(move |records| {
            let position = records[0].layout.index.position(name);
            let otherwise = records[0].value(name).unwrap_or(absent);
            records.iter().map(move |record| position.map_or(otherwise, |at| record.values.get(at)))
        })
    }

    /// Whether the model has a statistic of this name, or would have one if its class occurred.
    fn knows(&self, name: &str) -> bool {
        self.alike().any(|records| records[0].value(name).is_some())
    }

    /// The runs of replications that share a layout.
    fn alike(&self) -> impl Iterator<Item = &[Arc<Record>]> {
        self.records.chunk_by(|a, b| Arc::ptr_eq(&a.layout, &b.layout))
    }

    #[track_caller]
    fn check(&self, statistic: &str) {
        assert!(self.reports(statistic), "{}", unknown("statistic", statistic, self.statistics()));
    }
}

impl PartialEq for Scenario {
    fn eq(&self, other: &Self) -> bool {
        (&self.parameters, &self.swept, &self.records)
            == (&other.parameters, &other.swept, &other.records)
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = self.statistics().map(|name| (name, Vec::from_iter(self.column(name))));
        f.debug_struct("Scenario")
            .field("parameters", &self.parameters)
            .field("values", &Vec::from_iter(columns))
            .field("remarks", &self.remarks)
            .finish()
    }
}
