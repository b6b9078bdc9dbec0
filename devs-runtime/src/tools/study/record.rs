//! What a study keeps of one replication.

use super::sheets::exact;
use crate::stats::{AbsentClasses, Report};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Each statistic's value by name, derived ones included.
pub(super) type Values = BTreeMap<String, Option<f64>>;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Record {
    pub values: Values,
    pub notes: Notes,
}

/// What is needed to interpret the values.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Notes {
    pub remarks: BTreeSet<String>,
    pub unfinished: Vec<Spells>,
    /// For each derived statistic, the names that its formula read.
    pub read_by_formulas: BTreeMap<String, BTreeSet<String>>,
    pub absent_classes: AbsentClasses,
}

/// The stored form of [`Unfinished`](crate::stats::Unfinished).
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Spells {
    pub model: String,
    pub statistic: String,
    pub state: String,
    pub count: u64,
    pub time: f64,
    pub total_time: f64,
}

impl Record {
    pub fn new(report: &Report) -> Self {
        let unfinished = report.unfinished().iter().map(|spells| Spells {
            model: spells.model.clone(),
            statistic: spells.statistic.clone(),
            state: spells.state.clone(),
            count: spells.count,
            time: spells.time,
            total_time: spells.total_time,
        });
        let notes = Notes {
            remarks: report.remarks().iter().map(ToString::to_string).collect(),
            unfinished: unfinished.collect(),
            read_by_formulas: BTreeMap::new(),
            absent_classes: report.absent_classes.clone(),
        };
        Self { values: report.iter().collect(), notes }
    }

    /// The value, if the model has a statistic of this name or would have one if its class occurred.
    pub fn value(&self, name: &str) -> Option<Option<f64>> {
        self.values.get(name).copied().or_else(|| self.notes.absent_classes.value(name))
    }

    /// Describes the first of the `earlier` values that this record does not repeat.
    pub fn changed_value(&self, earlier: &Values) -> Option<String> {
        let text = |value: Option<f64>| value.map_or("missing".to_owned(), |_| exact(value));
        earlier.iter().find_map(|(name, &was)| match self.values.get(name) {
            Some(&is) if is == was => None,
            Some(&is) => Some(format!("`{name}` was {} and is now {}", text(was), text(is))),
            None => Some(format!("`{name}` is no longer reported")),
        })
    }

    /// Describes how this record differs from an earlier one, if it does.
    pub fn change_from(&self, earlier: &Self) -> Option<String> {
        let added = || self.values.keys().find(|name| !earlier.values.contains_key(*name));
        self.changed_value(&earlier.values)
            .or_else(|| added().map(|name| format!("`{name}` is new")))
            .or_else(|| {
                (self != earlier).then(|| "its remarks, classes or formulas differ".to_owned())
            })
    }
}
