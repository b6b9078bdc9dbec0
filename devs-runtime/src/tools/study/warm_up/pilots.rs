//! The pilot runs from which a warm-up is chosen.

use super::mser::{Settling, settling};
use crate::Time;
use crate::study::StudyError;
use crate::study::names::sorted;
use crate::study::periods::{Grid, Profiles};
use crate::study::plan::{Job, Plan};
use crate::study::workers::Workers;

/// Of each scenario.
pub(in crate::tools::study) const PILOT_RUNS: u64 = 40;
const STRETCHES: i64 = 100;
/// MSER stops where the bias is lost in the pilots' noise, which leaves about half of it in a queue
/// that starts empty.
const SAFETY_FACTOR: usize = 3;
/// For the report, which draws those that took longest to settle.
const SERIES_KEPT: usize = 6;

pub(in crate::tools::study) struct Pilots {
    pub warm_up: Time,
    /// The length of a stretch.
    pub stretch: Time,
    /// For each scenario, the statistics that had not settled by the middle of the run.
    unsettled: Vec<Vec<String>>,
    pub slowest: Vec<Series>,
}

/// A statistic in each stretch of a scenario's run, over all its pilots.
pub(in crate::tools::study) struct Series {
    pub scenario: usize,
    pub statistic: String,
    pub values: Vec<Option<f64>>,
    /// How many stretches pass before it settles, or all of them.
    transient: usize,
}

impl Pilots {
    pub(super) fn run(workers: &Workers<'_>) -> Result<Self, StudyError> {
        let (study, plan) = (workers.study, &workers.study.plan);
        let grid = stretches(plan);
        let count = grid.slots() as usize;
        let (mut unsettled, mut slowest) = (Vec::new(), Vec::new());
        for scenario in 0..plan.scenarios() {
            let jobs =
                Vec::from_iter((0..PILOT_RUNS).map(|replication| Job { replication, scenario }));
            workers.around.bar.set_message(format!(
                "pilots of scenario {} of {}",
                scenario + 1,
                plan.scenarios()
            ));
            let runs = workers.in_parallel(&jobs, |job| {
                let profiles = study.catching(job, || study.profiles(job, &grid, plan.until));
                workers.around.inputs.note_reads();
                profiles
            })?;
            let runs = Vec::from_iter(runs.into_values());
            let names = sorted(runs.iter().flat_map(Profiles::names));
            let all =
                Vec::from_iter(names.iter().map(|name| Series::new(scenario, name, &runs, count)));
            let late = all.iter().filter(|series| series.transient == count);
            unsettled.push(late.map(|series| series.statistic.clone()).collect());
            slowest.extend(all);
            slowest.sort_by_key(|series| std::cmp::Reverse(series.transient));
            slowest.truncate(SERIES_KEPT);
        }
        workers.around.bar.set_message("");
        // One more, since a bias within the first stretch is too small to be seen.
        let transient = slowest.first().map_or(0, |series| series.transient) + 1;
        let warm_up = grid.start_of((SAFETY_FACTOR * transient).min(count / 2));
        Ok(Self { warm_up, stretch: grid.length(), unsettled, slowest })
    }

    /// The warning for a scenario that did not settle.
    pub fn remark(&self, scenario: usize) -> Option<String> {
        let (first, others) = self.unsettled[scenario].split_first()?;
        let others =
            if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        Some(format!(
            "`{first}`{others} had not settled by the middle of the pilot runs: the run is too \
             short, or the model never settles"
        ))
    }
}

impl Series {
    fn new(scenario: usize, statistic: &str, runs: &[Profiles], stretches: usize) -> Self {
        let values = Vec::from_iter((0..stretches).map(|stretch| {
            let fractions = runs.iter().map(|run| run.fraction(statistic, stretch));
            let [above, below] =
                fractions.fold([0.0; 2], |sum, one| [sum[0] + one[0], sum[1] + one[1]]);
            (below != 0.0).then(|| above / below)
        }));
        let transient = match settling(&values) {
            Settling::After(transient) => transient,
            Settling::NotByHalfway => stretches,
        };
        Self { scenario, statistic: statistic.to_owned(), values, transient }
    }
}

/// Each stretch is a whole number of cycles, so that a day's rise and fall is not taken for a trend.
fn stretches(plan: &Plan) -> Grid {
    let step = plan.cycle.map_or(1, Time::ticks);
    let length = (plan.until.ticks() / step / STRETCHES).max(1) * step;
    Grid::new(Time::from_ticks(length), None, Time::ZERO, plan.until)
}
