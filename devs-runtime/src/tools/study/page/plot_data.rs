//! What the report plots of one replication: its histograms, levels over time and dropped messages.

use super::Drops;
use super::labels::Labels;
use crate::Time;
use crate::stats::Report;
use crate::study::names::is_indexed;
use crate::study::plan::{Job, Plan};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// As many as can be told apart by colour.
pub(super) const MOST_PLOTTED: usize = 6;
/// The limit for each of tallies, levels and ports.
const MOST_KEPT: usize = 200;
const STRETCHES: usize = 100;

/// The scenarios whose first replication is plotted, spread evenly from the first to the last.
pub(super) fn plotted(plan: &Plan) -> impl Iterator<Item = usize> + use<> {
    let (last, count) = (plan.scenarios() - 1, plan.scenarios().min(MOST_PLOTTED));
    (0..count).map(move |place| place * last / (count - 1).max(1))
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(in crate::tools::study) struct PlotData {
    pub(super) end: f64,
    /// The edges and count of each bin.
    pub(super) tallies: FirstFew<Vec<(f64, f64, u64)>>,
    /// The mean in each of the equal stretches from time 0 to the end.
    pub(super) levels: FirstFew<Vec<f64>>,
    pub(super) drops: FirstFew<u64>,
    pub labels: Labels,
}

/// The first [`MOST_KEPT`] entries of a list, by name, and the length of the whole list.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct FirstFew<T> {
    pub first: Vec<(String, T)>,
    pub total: usize,
}

impl<T> FirstFew<T> {
    fn new<S>(all: Vec<(&str, S)>, keep: impl Fn(&str, S) -> T) -> Self {
        let total = all.len();
        let first = all.into_iter().take(MOST_KEPT);
        Self { first: first.map(|(name, one)| (name.to_owned(), keep(name, one))).collect(), total }
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.first.iter().find(|(known, _)| known == name).map(|(_, one)| one)
    }
}

impl PlotData {
    pub fn is_taken_in(job: Job, plan: &Plan) -> bool {
        !plan.is_search()
            && job.replication == 0
            && plotted(plan).any(|scenario| scenario == job.scenario)
    }

    pub fn new(warm_up: Option<&Report>, report: &Report, end: Time, drops: &Drops) -> Self {
        let (end, mut tallies, mut levels) = (
            end.as_f64(),
            Vec::from_iter(report.histograms().filter(|(_, bins)| !bins.is_empty())),
            Vec::from_iter(report.courses().filter(|(_, steps)| !steps.is_empty())),
        );
        // The members of a large array must not crowd out the rest.
        tallies.sort_by_key(|(name, _)| is_indexed(name));
        levels.sort_by_key(|(name, _)| is_indexed(name));
        let earlier: FxHashMap<_, _> = warm_up.into_iter().flat_map(Report::courses).collect();
        let drops = drops.ranked();
        Self {
            end,
            labels: Labels::new(),
            tallies: FirstFew::new(tallies, |_, bins| {
                bins.iter().map(|bin| (bin.from, bin.to, bin.count)).collect()
            }),
            levels: FirstFew::new(levels, |name, steps| {
                in_equal_stretches(
                    &[earlier.get(name).copied().unwrap_or_default(), steps].concat(),
                    end,
                )
            }),
            drops: FirstFew::new(drops.iter().map(|(port, n)| (&**port, *n)).collect(), |_, n| n),
        }
    }

    /// JSON, then a checksum that covers the job too, so that a copy of another job's is refused.
    pub fn encode(&self, job: Job) -> Vec<u8> {
        let json = serde_json::to_string(self).expect("every key is text");
        let checksum = crc32fast::hash((job.file_stem() + &json).as_bytes());
        format!("[{json},{checksum}]\n").into_bytes()
    }

    pub fn decode(job: Job, bytes: &[u8]) -> Option<Self> {
        let (data, _): (Self, u32) = serde_json::from_slice(bytes).ok()?;
        (data.encode(job) == bytes).then_some(data)
    }
}

/// Averages the steps over equal stretches. The warm-up comes in as many steps as the rest of the run,
/// so plotted directly it would seem noisier.
fn in_equal_stretches(steps: &[(Time, f64)], end: f64) -> Vec<f64> {
    let ends = steps.iter().skip(1).map(|step| step.0.as_f64()).chain([end]);
    let steps: Vec<_> =
        steps.iter().zip(ends).map(|(step, to)| (step.0.as_f64(), to, step.1)).collect();
    let means = (0..STRETCHES).map(|stretch| {
        let [start, stop] = [stretch, stretch + 1].map(|edge| end * edge as f64 / STRETCHES as f64);
        let share = |from: f64, to: f64| (to.min(stop) - from.max(start)).max(0.0) / (stop - start);
        steps.iter().map(|&(from, to, value)| value * share(from, to)).sum()
    });
    means.collect()
}
