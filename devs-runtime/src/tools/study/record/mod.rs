//! What a study keeps of one replication. Its words are in a layout, which replications share.

mod index;
mod values;

pub(super) use values::Values;

use super::periods::Profiles;
use super::plan::Job;
use super::sheets::exact;
use crate::stats::{AbsentClasses, Report};
use index::{Index, NO_MEASURE};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(super) type Records = BTreeMap<Job, Arc<Record>>;

#[derive(Default, PartialEq)]
pub(super) struct Record {
    pub layout: Arc<Layout>,
    /// In the order of the layout's index. Derived statistics are included.
    pub values: Values,
    pub notes: Notes,
}

/// What is the same in most replications. It differs where classes or members do.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Layout {
    pub index: Index,
    /// The model, statistic and state of each [`Unfinished`](crate::stats::Unfinished).
    pub spells: Vec<[String; 3]>,
    /// For each derived statistic, the names that its formula read.
    pub read_by_formulas: BTreeMap<String, BTreeSet<String>>,
    pub absent_classes: AbsentClasses,
}

/// Its only floats are those of absent classes, which are finite.
impl Eq for Layout {}

impl Hash for Layout {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.index.hash(hasher);
    }
}

/// What one replication has besides its values.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Notes {
    pub remarks: BTreeSet<String>,
    /// The count, time and total time for each of the layout's `spells`.
    pub unfinished: Vec<(u64, f64, f64)>,
    #[serde(default, skip_serializing_if = "Profiles::is_empty")]
    pub periods: Profiles,
}

/// Making a record.
impl Record {
    /// Adds the values of a report, or of a piece of one.
    pub fn add_values(&mut self, report: &Report) {
        let index = &mut Arc::make_mut(&mut self.layout).index;
        for (statistic, measures) in report.statistics() {
            index.push(statistic, measures.iter().map(|(measure, _)| *measure));
            measures.iter().for_each(|(_, value)| self.values.push(*value));
        }
    }

    pub fn add_derived(&mut self, name: &str, value: Option<f64>, read: BTreeSet<String>) {
        let layout = Arc::make_mut(&mut self.layout);
        layout.index.push(name, [NO_MEASURE].into_iter());
        layout.read_by_formulas.insert(name.to_owned(), read);
        self.values.push(value);
    }

    /// Takes from the report all but its values.
    pub fn finish(&mut self, report: Report) {
        self.values.shrink_to_fit();
        self.notes.remarks = report.remarks().iter().map(ToString::to_string).collect();
        let (layout, (unfinished, absent_classes)) =
            (Arc::make_mut(&mut self.layout), report.into_unfinished_and_absent());
        let spells = unfinished.into_iter().map(|one| {
            ([one.model, one.statistic, one.state], (one.count, one.time, one.total_time))
        });
        (layout.spells, self.notes.unfinished) = spells.unzip();
        layout.absent_classes = absent_classes;
    }
}

impl Record {
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.layout.index.names()
    }

    pub fn iter(&self) -> impl Iterator<Item = (String, Option<f64>)> {
        self.names().zip(self.values.iter())
    }

    /// The value, if the model has a statistic of this name.
    pub fn reported(&self, name: &str) -> Option<Option<f64>> {
        Some(self.values.get(self.layout.index.position(name)?))
    }

    /// The value, if the model has a statistic of this name or would have one if its class occurred.
    pub fn value(&self, name: &str) -> Option<Option<f64>> {
        self.reported(name).or_else(|| self.layout.absent_classes.value(name))
    }

    /// Describes the value that this record does not repeat, or the first such by name.
    pub fn changed_value(
        &self,
        earlier: impl Iterator<Item = (String, Option<f64>)>,
    ) -> Option<String> {
        let text = |value: Option<f64>| value.map_or("missing".to_owned(), |_| exact(value));
        let changed = earlier.filter(|(name, was)| self.reported(name) != Some(*was));
        let (name, was) = changed.min_by(|a, b| a.0.cmp(&b.0))?;
        Some(match self.reported(&name) {
            Some(is) => format!("`{name}` was {} and is now {}", text(was), text(is)),
            None => format!("`{name}` is no longer reported"),
        })
    }

    /// Describes how this record differs from an earlier one, other than in the order of its values.
    pub fn change_from(&self, earlier: &Self) -> Option<String> {
        if self == earlier {
            return None;
        }
        let added = || self.names().find(|name| earlier.reported(name).is_none());
        let [is, was] = [self, earlier].map(|Self { layout, notes, .. }| {
            (notes, &layout.spells, &layout.read_by_formulas, &layout.absent_classes)
        });
        self.changed_value(earlier.iter())
            .or_else(|| added().map(|name| format!("`{name}` is new")))
            .or_else(|| (is.0.periods != was.0.periods).then(|| "its periods differ".to_owned()))
            .or_else(|| (is != was).then(|| "its remarks, classes or formulas differ".to_owned()))
    }
}
