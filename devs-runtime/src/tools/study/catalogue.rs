//! The names of all the values in a study.

use super::StudyError;
use super::memo::Memo;
use super::names::{is_pattern, matcher};
use super::record::{Layout, Record};
use crate::base::wording::unknown;
use crate::stats::natural_order;
use rustc_hash::FxHashSet;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Catalogue {
    layouts: Vec<Arc<Layout>>,
    /// By pattern. Each list is made only when it is needed, since a large model has millions of names.
    matches: Memo<Vec<String>>,
}

impl Catalogue {
    /// With the names of these records too.
    pub fn extended<'a>(
        self: &Arc<Self>,
        records: impl Iterator<Item = &'a Arc<Record>>,
    ) -> Arc<Self> {
        let mut seen = FxHashSet::from_iter(self.layouts.iter().map(Arc::as_ptr));
        let layouts = records.map(|record| &record.layout);
        let new =
            Vec::from_iter(layouts.filter(|layout| seen.insert(Arc::as_ptr(layout))).cloned());
        match new.is_empty() {
            true => Arc::clone(self),
            false => {
                Arc::new(Self { layouts: [&self.layouts[..], &new].concat(), ..Self::default() })
            }
        }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.layouts.iter().any(|layout| layout.index.position(name).is_some())
    }

    /// Each name once, with the numbers within names by value.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.matching("*").iter().map(String::as_str)
    }

    /// Those of the [`names`](Self::names) that a name or a pattern stands for.
    pub fn matching(&self, pattern: &str) -> &[String] {
        self.matches.get_or_make(pattern, || {
            if !is_pattern(pattern) {
                return Vec::from_iter(self.contains(pattern).then(|| pattern.to_owned()));
            }
            let (names, matches) =
                (self.layouts.iter().flat_map(|it| it.index.names()), matcher(pattern));
            let mut names =
                Vec::from_iter(FxHashSet::from_iter(names.filter(|name| matches(name))));
            names.sort_unstable_by(|a, b| natural_order(a, b));
            names
        })
    }

    /// Refuses a name or a pattern that stands for nothing.
    pub fn check(&self, name: &str) -> Result<(), StudyError> {
        match self.matching(name) {
            [] => Err(StudyError::new(unknown("statistic", name, self.names()))),
            _ => Ok(()),
        }
    }
}
