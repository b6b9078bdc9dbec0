//! What the replications so far show about a scenario, by confidence bounds that all hold at once.
//!
//! Call B the best scenario that meets the constraints with their tolerances to spare. The search
//! errs only if a bound drops B, or passes a scenario that misses a limit or is too much worse than
//! B. Each kind of error gets half of the risk, shared equally among the bounds that could cause it.

use super::{Constraint, Goal, Objective};
use crate::Time;
use crate::study::names::is_pattern;
use crate::study::plan::Plan;
use crate::study::{Estimate, Scenario};

const RISK: f64 = 0.05;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// Its bounds meet every constraint.
    Feasible,
    /// Its means do.
    Promising,
    Doubtful,
    /// It does not meet some constraint with the tolerance to spare, or is incomplete.
    Dropped,
}

/// A parameter, or a statistic over the whole run or in one period.
pub(super) struct Reading {
    pub name: String,
    pub period: Option<Time>,
    pub estimate: Estimate,
    /// It depends on the parameters alone.
    pub is_exact: bool,
    pub is_incomplete: bool,
}

impl Reading {
    /// Gives nothing if the scenario has no such statistic.
    pub fn of(scenario: &Scenario, name: &str) -> Option<Self> {
        let parameter = scenario.parameters().find(|(known, _)| *known == name);
        let (estimate, is_exact, is_incomplete) = match parameter {
            Some((_, value)) => (Estimate::of([value.parse().ok()?; 2]), true, false),
            None if !scenario.reports(name) => return None,
            None => {
                let (estimate, read) =
                    (scenario.estimate(name), scenario.remarks.read_by_formulas.get(name));
                let is_exact = read.is_some_and(|read| read.is_empty());
                (estimate, is_exact, scenario.is_incomplete(name))
            }
        };
        Some(Self { name: name.to_owned(), period: None, estimate, is_exact, is_incomplete })
    }

    /// All that must meet the constraint. A class or a period without any value, such as the wait
    /// at a time when nobody comes, is left out, unless nothing has a value.
    pub fn all_for(scenario: &Scenario, constraint: &Constraint) -> Vec<Self> {
        let names = match is_pattern(&constraint.name) {
            true => scenario.catalogue.matching(&constraint.name),
            false => std::slice::from_ref(&constraint.name),
        };
        let mut all = Vec::new();
        for whole in names.iter().filter_map(|name| Self::of(scenario, name)) {
            if constraint.is_of_every_period && !whole.is_exact {
                all.extend(scenario.profile(&whole.name).into_iter().map(|(from, estimate)| {
                    Self { name: whole.name.clone(), period: Some(from), estimate, ..whole }
                }));
            } else {
                all.push(whole);
            }
        }
        let counts = |one: &Self| one.estimate.mean().is_some() || one.is_incomplete;
        if all.iter().any(counts) {
            all.retain(counts);
        }
        all
    }

    /// A rare event that has not happened yet looks like this.
    fn hides_its_spread(&self) -> bool {
        !self.is_exact && self.estimate.deviation() == Some(0.0)
    }
}

pub(super) struct Judge<'a> {
    goal: &'a Goal,
    pub objective: &'a Objective,
    pub most_replications: u64,
    /// Half the risk, shared among the numbers of replications at which a scenario may be judged.
    risk_per_look: f64,
    scenarios: usize,
}

/// How a scenario compares with the leader.
#[derive(PartialEq)]
pub(super) enum Challenge {
    /// It is not better by more than the tolerance.
    None,
    /// It is better for certain, so only its constraints can rule it out.
    Certain,
    Open,
}

impl<'a> Judge<'a> {
    pub fn new(plan: &'a Plan, objective: &'a Objective) -> Self {
        let sizes = std::iter::successors(Some(plan.replications), |&size| plan.after(size));
        Self {
            goal: &plan.goal,
            objective,
            most_replications: plan.most_replications(),
            risk_per_look: RISK / 2.0 / sizes.count() as f64,
            scenarios: plan.scenarios(),
        }
    }

    pub fn standing(&self, scenario: &Scenario) -> Standing {
        let constraints = self.goal.constraints.iter();
        let readings = Vec::from_iter(constraints.map(|it| (it, Reading::all_for(scenario, it))));
        let count = readings.iter().map(|(_, all)| all.len()).sum();
        let is_last = scenario.replications() == self.most_replications;
        let of_constraints = readings.iter().map(|(constraint, all)| {
            let standings = all.iter().map(|one| self.against(constraint, one, count, is_last));
            standings.max().unwrap_or(Standing::Dropped)
        });
        let of_objective = match Reading::of(scenario, &self.objective.name) {
            None | Some(Reading { is_incomplete: true, .. }) => Standing::Dropped,
            Some(reading) if reading.estimate.mean().is_none() => Standing::Doubtful,
            Some(_) => Standing::Feasible,
        };
        match of_constraints.fold(of_objective, Standing::max) {
            // It can no longer be shown to be feasible, so it must not hold the others back.
            Standing::Promising if is_last => Standing::Doubtful,
            standing => standing,
        }
    }

    /// `count` is the number of readings, of all constraints, that could drop the scenario.
    fn against(
        &self,
        constraint: &Constraint,
        one: &Reading,
        count: usize,
        is_last: bool,
    ) -> Standing {
        if one.is_incomplete {
            return Standing::Dropped;
        }
        let Some(margin) = one.estimate.mean().map(|mean| constraint.margin(mean)) else {
            return Standing::Doubtful;
        };
        let tolerance = self.goal.tolerance(&constraint.name, constraint.limit);
        if margin >= 0.0 && one.hides_its_spread() && !is_last {
            Standing::Promising
        } else if margin - self.reach(one.estimate, self.scenarios) >= 0.0 {
            Standing::Feasible
        } else if margin + self.reach(one.estimate, count) < tolerance {
            Standing::Dropped
        } else if margin >= 0.0 {
            Standing::Promising
        } else {
            Standing::Doubtful
        }
    }

    /// The difference in the objective that does not matter, beside this reading of it.
    pub fn tolerance(&self, leader: &Reading) -> f64 {
        match leader.is_exact && !self.goal.tolerances.contains_key(&leader.name) {
            true => 0.0,
            false => self.goal.tolerance(&leader.name, leader.estimate.mean().unwrap_or(0.0)),
        }
    }

    /// Compares the two over the replications that both have, pair by pair.
    pub fn challenge(
        &self,
        leader: (&Scenario, &Reading),
        other: (&Scenario, &Reading),
    ) -> Challenge {
        let (name, tolerance) = (&self.objective.name, self.tolerance(leader.1));
        let (gap, reach) = if leader.1.is_exact && other.1.is_exact {
            (leader.1.estimate.mean().zip(other.1.estimate.mean()).map(|(a, b)| a - b), 0.0)
        } else {
            let difference = leader.0.minus(other.0, name);
            let is_last =
                leader.0.replications().min(other.0.replications()) == self.most_replications;
            let are_hidden = leader.1.hides_its_spread() && other.1.hides_its_spread();
            if are_hidden && difference.mean() == Some(0.0) && !is_last {
                return Challenge::Open;
            }
            (difference.mean(), self.reach(difference, self.scenarios))
        };
        match gap.map(|gap| self.objective.as_cost(gap)) {
            Some(gap) if gap + reach <= tolerance => Challenge::None,
            Some(_) if reach == 0.0 => Challenge::Certain,
            _ => Challenge::Open,
        }
    }

    /// How far a one-sided Student-t bound lies from the mean, if so many bounds share the risk.
    fn reach(&self, estimate: Estimate, bounds: usize) -> f64 {
        let risk = self.risk_per_look / bounds as f64;
        match estimate.deviation() {
            Some(0.0) => 0.0,
            _ => estimate.half_width_at(1.0 - 2.0 * risk).unwrap_or(f64::INFINITY),
        }
    }
}
