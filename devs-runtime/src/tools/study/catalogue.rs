//! The names of all the values in a study.

use super::record::{Layout, Record};
use crate::stats::natural_order;
use rustc_hash::FxHashSet;
use std::sync::{Arc, OnceLock};

pub(super) struct Catalogue {
    layouts: Vec<Arc<Layout>>,
    /// Made only when it is needed, since a large model has millions.
    sorted: OnceLock<Vec<String>>,
}

impl Catalogue {
    pub fn new<'a>(records: impl Iterator<Item = &'a Arc<Record>>) -> Self {
        let mut seen = FxHashSet::default();
        let layouts = records.map(|record| &record.layout);
        let layouts = layouts.filter(|layout| seen.insert(Arc::as_ptr(layout)));
        Self { layouts: layouts.cloned().collect(), sorted: OnceLock::new() }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.layouts.iter().any(|layout| layout.index.position(name).is_some())
    }

    /// Each name once, with the numbers within names by value.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sorted.get_or_init(|| self.select(|_| true)).iter().map(String::as_str)
    }

    /// Those of the [`names`](Self::names) that are wanted.
    pub fn select(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let names = self.layouts.iter().flat_map(|layout| layout.index.names());
        let mut names = Vec::from_iter(FxHashSet::from_iter(names.filter(|name| is_wanted(name))));
        names.sort_unstable_by(|a, b| natural_order(a, b));
        names
    }
}
