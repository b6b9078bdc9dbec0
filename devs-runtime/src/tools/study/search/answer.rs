//! What a search found.

use super::judgement::{Judge, Reading, Standing};
use super::rounds::{Contest, Entrant};
use super::{Constraint, Goal};
use crate::study::Scenario;
use crate::study::plan::Plan;

/// Of each kind: the undecided, the better ones that fail, and the next best.
const MOST_RUNNERS_UP: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::tools::study) struct Answer {
    pub goal: Goal,
    pub best: Option<Best>,
    /// The numbers of scenarios, the most promising first.
    pub undecided: Vec<usize>,
    /// Each scenario's number and why it was not chosen, in the order of the objective.
    pub runners_up: Vec<(usize, String)>,
    pub most_replications: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::tools::study) struct Best {
    pub index: usize,
    /// With replications that had no part in the choice.
    pub fresh: Scenario,
    /// In the unit of the objective.
    pub tolerance: f64,
}

impl Answer {
    pub(super) fn new(
        plan: &Plan,
        judge: &Judge<'_>,
        entrants: &[Entrant],
        Contest { leader, mut rivals, .. }: Contest,
        fresh: Option<Scenario>,
    ) -> Self {
        let goal = &plan.goal;
        let by_cost = |a: &usize, b: &usize| entrants[*a].cost.total_cmp(&entrants[*b].cost);
        rivals.sort_by(by_cost);
        let is_undecided = Vec::from_iter((0..entrants.len()).map(|it| rivals.contains(&it)));
        let others = (0..entrants.len()).filter(|&it| Some(it) != leader && !is_undecided[it]);
        let (dropped, mut beaten): (Vec<_>, Vec<_>) =
            others.partition(|&it| entrants[it].standing == Standing::Dropped);
        beaten.sort_by(by_cost);
        let bar = leader.map_or(f64::INFINITY, |best| entrants[best].cost);
        let better = dropped.into_iter().filter(|&it| entrants[it].cost <= bar);
        let mut near = Vec::from_iter(better.map(|it| (it, miss(goal, &entrants[it].scenario))));
        near.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));

        let undecided = rivals.iter().map(|&it| (it, "undecided".to_owned()));
        let beaten = beaten.into_iter().map(|it| (it, "no better".to_owned()));
        let near = near.into_iter().map(|(it, (_, reason))| (it, reason));
        let mut runners_up = Vec::from_iter(undecided.take(MOST_RUNNERS_UP));
        runners_up.extend(near.take(MOST_RUNNERS_UP).chain(beaten.take(MOST_RUNNERS_UP)));
        runners_up.sort_by(|a, b| by_cost(&a.0, &b.0));
        let best = leader.zip(fresh).map(|(index, fresh)| {
            let tolerance =
                entrants[index].objective.as_ref().map_or(0.0, |it| judge.tolerance(it));
            Best { index, fresh, tolerance }
        });
        let most_replications = judge.most_replications;
        Self { goal: goal.clone(), best, undecided: rivals, runners_up, most_replications }
    }

    /// The numbers of the best scenario and the runners-up.
    pub fn finalists(&self) -> Vec<usize> {
        let best = self.best.iter().map(|best| best.index);
        best.chain(self.runners_up.iter().map(|(index, _)| *index)).collect()
    }
}

/// The reading that is nearest to the constraint's limit, or furthest beyond it, with its margin.
pub(super) fn tightest(scenario: &Scenario, constraint: &Constraint) -> Option<(Reading, f64)> {
    let with_margin = Reading::all_for(scenario, constraint).into_iter().map(|reading| {
        let mean = reading.estimate.mean().filter(|_| !reading.is_incomplete);
        (reading, mean.map_or(f64::NEG_INFINITY, |mean| constraint.margin(mean)))
    });
    with_margin.min_by(|a, b| a.1.total_cmp(&b.1))
}

/// By what share of a limit a dropped scenario misses its worst constraint, and that in words.
fn miss(goal: &Goal, scenario: &Scenario) -> (f64, String) {
    let unusable = |name: &str, reading: Option<&Reading>| match reading {
        Some(reading) if reading.is_incomplete => Some(format!("{} is incomplete", reading.name)),
        Some(reading) if reading.estimate.mean().is_some() => None,
        _ => Some(format!("{name} has no value")),
    };
    let of_objective = goal.objective.iter().filter_map(|objective| {
        let reading = Reading::of(scenario, &objective.name);
        Some((f64::INFINITY, unusable(&objective.name, reading.as_ref())?))
    });
    let of_constraints = goal.constraints.iter().map(|constraint| {
        let (reading, margin) = tightest(scenario, constraint).unzip();
        let margin = margin.unwrap_or(f64::NEG_INFINITY);
        let reason = unusable(&constraint.name, reading.as_ref()).unwrap_or_else(|| {
            let half_width = reading.as_ref().and_then(|it| it.estimate.half_width());
            let is_clear_miss = margin + half_width.unwrap_or(0.0) < 0.0;
            format!("{} {constraint}", if is_clear_miss { "misses" } else { "too close to" })
        });
        (-margin / if constraint.limit == 0.0 { 1.0 } else { constraint.limit.abs() }, reason)
    });
    of_objective.chain(of_constraints).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
}
