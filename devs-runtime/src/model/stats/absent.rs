//! What a class would have reported if it never occurred, which a study needs to compare runs.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The end of a name, such as `].count`, with its value for a class that never occurred.
pub(super) type Measures = Vec<(String, Option<f64>)>;

/// The fields that are reported by class, grouped by the measures of an absent class.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct AbsentClasses(Vec<(Measures, BTreeSet<String>)>);

impl AbsentClasses {
    pub(super) fn insert(&mut self, field: String, measures: Measures) {
        match self.0.iter_mut().find(|(known, _)| *known == measures) {
            Some((_, fields)) => drop(fields.insert(field)),
            None => self.0.push((measures, BTreeSet::from([field]))),
        }
    }

    pub(super) fn remove(&mut self, field: &str) -> Measures {
        let mut groups = self.0.iter_mut();
        let removed =
            groups.find_map(|(measures, fields)| fields.remove(field).then_some(measures));
        removed.cloned().unwrap_or_default()
    }

    /// The value for an absent class, if `name` is that of a measure of some class.
    pub fn value(&self, name: &str) -> Option<Option<f64>> {
        name.rmatch_indices('[').find_map(|(bracket, _)| {
            let (measures, _) =
                self.0.iter().find(|(_, fields)| fields.contains(&name[..bracket]))?;
            measures.iter().find(|(ending, _)| name.ends_with(ending)).map(|(_, value)| *value)
        })
    }
}
