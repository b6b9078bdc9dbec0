//! What a scenario's replications say in words, and which of its statistics are incomplete.

use super::record::Record;
use super::table::roughly;
use crate::base::wording::grouped;
use crate::stats::{EVERY_NAME, Unfinished, natural_order};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Of each kind, in a table or a page. The file of remarks has all.
const MOST_LISTED: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Remarks {
    replications: usize,
    /// What did not settle in the pilot runs of an automatic warm-up.
    pub of_pilots: Option<String>,
    /// Added up over the replications.
    incomplete: Vec<Unfinished>,
    /// Each remark of a model, with the number of replications that made it.
    pub of_models: Vec<(String, usize)>,
    /// For each derived statistic, the names that its formula read in any replication.
    pub read_by_formulas: BTreeMap<String, BTreeSet<String>>,
}

impl Remarks {
    pub fn pooled(records: &[Arc<Record>], of_pilots: Option<String>) -> Self {
        let (mut totals, mut of_models) = (BTreeMap::new(), BTreeMap::new());
        let mut read_by_formulas: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for Record { layout, notes, .. } in records.iter().map(|record| &**record) {
            for (key, spells) in layout.spells.iter().zip(&notes.unfinished) {
                let (count, time, total_time) = totals.entry(key).or_insert((0, 0.0, 0.0));
                *count += spells.0;
                *time += spells.1;
                *total_time += spells.2;
            }
            for remark in &notes.remarks {
                *of_models.entry(remark.clone()).or_default() += 1;
            }
            for (derived, names) in &layout.read_by_formulas {
                read_by_formulas.entry(derived.clone()).or_default().extend(names.iter().cloned());
            }
        }
        let totals =
            totals.into_iter().map(|([model, statistic, state], (count, time, total_time))| {
                let (model, statistic, state) = (model.clone(), statistic.clone(), state.clone());
                Unfinished { model, statistic, state, count, time, total_time }
            });
        let mut incomplete = Vec::from_iter(totals.filter(Unfinished::is_incomplete));
        incomplete.sort_by(|a, b| natural_order(&a.statistic, &b.statistic));
        let mut of_models: Vec<(String, usize)> = Vec::from_iter(of_models);
        of_models.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| natural_order(&a.0, &b.0)));
        Self { replications: records.len(), of_pilots, incomplete, of_models, read_by_formulas }
    }

    /// Why a statistic is incomplete, if it is. A derived one is if its formula read one that is.
    pub fn why_incomplete(&self, statistic: &str) -> Option<String> {
        let affects = |spells: &&Unfinished| match self.read_by_formulas.get(statistic) {
            Some(read) => read.iter().any(|name| name == EVERY_NAME || spells.affects(name)),
            None => spells.affects(statistic),
        };
        self.incomplete.iter().find(affects).map(|spells| self.describe(spells))
    }

    /// Every remark, beginning with what is incomplete.
    pub fn all(&self) -> impl Iterator<Item = String> {
        self.first(usize::MAX)
    }

    /// As many as a reader can take in.
    pub fn listed(&self) -> Vec<String> {
        let mut listed = Vec::from_iter(self.first(MOST_LISTED));
        let more = self.of_pilots.iter().len() + self.incomplete.len() + self.of_models.len()
            - listed.len();
        listed.extend((more > 0).then(|| format!("and {} more remarks", grouped(more as u64))));
        listed
    }

    fn first(&self, most: usize) -> impl Iterator<Item = String> {
        let of_models = self.of_models.iter().take(most).map(|(remark, count)| {
            format!("{remark} (in {count} of {} replications)", self.replications)
        });
        let incomplete = self.incomplete.iter().take(most).map(|spells| self.describe(spells));
        incomplete.chain(self.of_pilots.clone()).chain(of_models)
    }

    fn describe(&self, spells: &Unfinished) -> String {
        let Unfinished { model, statistic, state, count, time, total_time } = spells;
        let mean = *count as f64 / self.replications as f64;
        let count = if mean < 100.0 { roughly(Some(mean)) } else { format!("{mean:.0}") };
        let percent = (100.0 * time / total_time).min(100.0);
        // The time for which units are held has no statistic of its own.
        let consequence = match statistic.rsplit('.').next() {
            Some("held") => String::new(),
            _ => format!(", so `{statistic}` is incomplete"),
        };
        format!(
            "`{model}`: {count} {state} at the end of the average replication, with {percent:.0}% \
             of all such time{consequence}"
        )
    }
}
