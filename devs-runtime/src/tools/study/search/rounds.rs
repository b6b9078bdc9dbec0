//! The rounds of a search. Each depends on the results alone, so every task runs the same ones.

use super::judgement::{Challenge, Judge, Reading, Standing};
use super::{Answer, Objective};
use crate::base::wording::grouped;
use crate::study::runner::Runner;
use crate::study::{Results, Scenario, StudyError};
use std::collections::BTreeSet;

pub(super) struct Entrant {
    pub scenario: Scenario,
    pub standing: Standing,
    pub objective: Option<Reading>,
    /// The mean of the objective, with the sign that makes less better. It is infinite if missing.
    pub cost: f64,
}

impl Entrant {
    fn new(scenario: Scenario, judge: &Judge<'_>) -> Self {
        let objective = Reading::of(&scenario, &judge.objective.name);
        let mean = objective.as_ref().and_then(|reading| reading.estimate.mean());
        let cost = mean.map_or(f64::INFINITY, |mean| judge.objective.as_cost(mean));
        Self { standing: judge.standing(&scenario), scenario, objective, cost }
    }

    fn with_objective(&self) -> Option<(&Scenario, &Reading)> {
        Some((&self.scenario, self.objective.as_ref()?))
    }
}

/// Where the search stands after a round.
pub(super) struct Contest {
    /// The best of those whose means meet the constraints.
    pub leader: Option<usize>,
    /// Those that may yet prove feasible and better than the leader by more than the tolerance.
    pub rivals: Vec<usize>,
    /// Those whose next replications could settle something. The rest wait, and may be woken.
    wanted: BTreeSet<usize>,
}

impl Contest {
    fn new(entrants: &[Entrant], judge: &Judge<'_>) -> Self {
        let within = |worst| (0..entrants.len()).filter(move |&it| entrants[it].standing <= worst);
        let leader = within(Standing::Promising).min_by(|&a, &b| {
            let (a, b) = (&entrants[a], &entrants[b]);
            a.cost.total_cmp(&b.cost).then(a.standing.cmp(&b.standing))
        });
        let is_open = |index: &usize| entrants[*index].standing != Standing::Feasible;
        let size = |index: usize| entrants[index].scenario.replications();
        let (mut rivals, mut wanted) = (Vec::new(), BTreeSet::from_iter(leader.filter(is_open)));
        for other in within(Standing::Doubtful).filter(|&other| Some(other) != leader) {
            let pair = leader
                .and_then(|it| entrants[it].with_objective())
                .zip(entrants[other].with_objective());
            let challenge = pair.map_or(Challenge::Certain, |(a, b)| judge.challenge(a, b));
            if challenge == Challenge::None {
                continue;
            }
            rivals.push(other);
            wanted.extend(Some(other).filter(is_open));
            if let Some(leader) = leader.filter(|_| challenge == Challenge::Open) {
                // Only the replications that both have are compared.
                let fewer = size(leader).min(size(other));
                wanted.extend([leader, other].into_iter().filter(|&one| size(one) == fewer));
            }
        }
        Self { leader, rivals, wanted }
    }
}

pub(in crate::tools::study) fn search(
    runner: &mut Runner<'_, '_>,
    objective: &Objective,
) -> Result<Results, StudyError> {
    let plan = runner.plan();
    let judge = Judge::new(plan, objective);
    let first = runner.every_scenario(plan.replications)?;
    plan.goal_statistics().try_for_each(|name| first[0].catalogue.check(name))?;
    let mut entrants = Vec::from_iter(first.into_iter().map(|one| Entrant::new(one, &judge)));
    let contest = loop {
        let contest = Contest::new(&entrants, &judge);
        let next =
            |&index: &usize| Some((index, 0..plan.after(entrants[index].scenario.replications())?));
        let round = Vec::from_iter(contest.wanted.iter().filter_map(next));
        if round.is_empty() {
            break contest;
        }
        runner
            .announce(format!("plans in contention: {}", grouped(contest.rivals.len() as u64 + 1)));
        for (scenario, (index, _)) in runner.scenarios(&round)?.into_iter().zip(round) {
            entrants[index] = Entrant::new(scenario, &judge);
        }
    };
    let fresh = contest.leader.map(|best| confirm(runner, best, &entrants[best].scenario));
    let answer = Answer::new(plan, &judge, &entrants, contest, fresh.transpose()?);
    let scenarios = entrants.into_iter().map(|entrant| runner.with_every_name(entrant.scenario));
    Ok(Results::new(plan, scenarios.collect(), Some(answer)))
}

/// The winner looks better than it is in the replications that chose it, so it gets as many new
/// ones, or more for a precision. Their numbers follow all that the search could have used.
fn confirm(
    runner: &mut Runner<'_, '_>,
    index: usize,
    chosen: &Scenario,
) -> Result<Scenario, StudyError> {
    runner.announce("running the best plan afresh".to_owned());
    let plan = runner.plan();
    let (first, mut size) = (plan.most_replications(), chosen.replications());
    loop {
        let fresh = runner.scenarios(&[(index, first..first + size)])?;
        let results = Results::new(plan, fresh, None);
        match plan.after(size).filter(|_| !results.widths_are_met) {
            Some(more) => size = more,
            None => return Ok(results.scenarios()[0].clone()),
        }
    }
}
