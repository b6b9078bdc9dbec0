//! What a study asks of a report, beyond its values.

use super::report::Entry;
use super::{AbsentClasses, Bin, Report, Unfinished};
use crate::Time;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

/// Stands for every name, among those that a formula has read.
pub(crate) const EVERY_NAME: &str = "*";

/// The names that are read while a study's formula has the report.
#[derive(Clone, Default)]
pub(super) struct NamesRead(Option<Arc<Mutex<BTreeSet<String>>>>);

/// Reading a report does not change it.
impl PartialEq for NamesRead {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Report {
    /// Gives what `formula` returns, and the names that it read. To the formula, a class that
    /// never occurred has the values of an empty statistic, so the caller must check those names.
    pub(crate) fn lend<T>(&mut self, formula: impl FnOnce(&Self) -> T) -> (T, BTreeSet<String>) {
        let names = Arc::new(Mutex::default());
        self.names_read = NamesRead(Some(Arc::clone(&names)));
        let value = formula(self);
        self.names_read = NamesRead(None);
        (value, std::mem::take(&mut names.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    /// If a formula has the report, notes the name and gives its value for an absent class.
    pub(super) fn read_by_formula(&self, name: &str) -> Option<Option<f64>> {
        let names = self.names_read.0.as_ref()?;
        names.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned());
        self.absent_classes.value(name)
    }

    /// Learns the measures of an absent class of `field`. `report_empty` reports an empty statistic
    /// as `field[]`, which is then taken out again.
    pub(super) fn learn_absent_class(
        &mut self,
        field: String,
        report_empty: impl FnOnce(&mut Self),
    ) {
        let (entries, remarks, unfinished) =
            (self.entries.len(), self.remarks.len(), self.unfinished.len());
        report_empty(self);
        self.remarks.truncate(remarks);
        self.unfinished.truncate(unfinished);
        // A class may have classes of its own.
        let mut learnt = self.absent_classes.remove(&format!("{field}[]"));
        for Entry { name, measures, .. } in self.entries.split_off(entries) {
            self.index.remove(&name);
            if let Some(ending) = name.strip_prefix(&field).and_then(|rest| rest.strip_prefix('['))
            {
                learnt.extend(measures.into_iter().map(|(measure, value)| {
                    (format!("{ending}.{measure}"), value.filter(|value| value.is_finite()))
                }));
            }
        }
        self.absent_classes.insert(field, learnt);
    }

    /// Each statistic's name, with its measures and their values.
    pub(crate) fn statistics(
        &self,
    ) -> impl Iterator<Item = (&str, &[(&'static str, Option<f64>)])> {
        self.entries.iter().map(|entry| (&*entry.name, &*entry.measures))
    }

    pub(crate) fn forget_statistics(&mut self) {
        self.entries.clear();
        self.index.clear();
    }

    pub(crate) fn into_unfinished_and_absent(self) -> (Vec<Unfinished>, AbsentClasses) {
        (self.unfinished, self.absent_classes)
    }

    /// The time at which it was made.
    pub(crate) fn end(&self) -> Time {
        self.period().to
    }

    pub(crate) fn histograms(&self) -> impl Iterator<Item = (&str, &[Bin])> {
        self.entries.iter().filter_map(|entry| Some((&*entry.name, entry.histogram.as_deref()?)))
    }

    pub(crate) fn courses(&self) -> impl Iterator<Item = (&str, &[(Time, f64)])> {
        self.entries.iter().filter_map(|entry| Some((&*entry.name, entry.series.as_deref()?)))
    }
}
