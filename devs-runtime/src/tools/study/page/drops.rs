//! Messages that were sent where no wire leaves.

use crate::Observer;
use crate::observe::Endpoint;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// Names from a port up to the root, each with whether it has an index.
type Names = Vec<(&'static str, bool)>;

/// Counts dropped messages by port, with all the members of an array together. It follows no
/// other message, so the rest of the run is at full speed.
#[derive(Default)]
pub(in crate::tools::study) struct Drops {
    counts: FxHashMap<Names, u64>,
    scratch: Names,
}

impl Drops {
    /// Each port's name and count, with the most drops first.
    pub(super) fn ranked(&self) -> Vec<(String, u64)> {
        let mut drops: Vec<_> = self.counts.iter().map(|(port, &n)| (text(port), n)).collect();
        drops.sort_by(|a, b| (Reverse(a.1), &a.0).cmp(&(Reverse(b.1), &b.0)));
        drops
    }
}

impl Observer for Drops {
    const ACTIVE: bool = false;
    const COUNTS_DROPS: bool = true;

    fn __count_drop(&mut self, at: &Endpoint<'_>) {
        self.scratch.clear();
        self.scratch.push((at.port, at.index.is_some()));
        self.scratch.extend(at.path.segments_upward().map(|(name, index)| (name, index.is_some())));
        match self.counts.get_mut(&self.scratch) {
            Some(count) => *count += 1,
            None => drop(self.counts.insert(self.scratch.clone(), 1)),
        }
    }
}

fn text(names: &Names) -> String {
    let name =
        |&(name, indexed): &(&str, bool)| format!("{name}{}", if indexed { "[_]" } else { "" });
    names.iter().rev().map(name).collect::<Vec<_>>().join(".")
}
