//! Running one replication.

use super::names::is_derived;
use super::page::{Drops, Look};
use super::plan::{Job, Plan};
use super::{Parameters, Study, StudyError};
use crate::engine::Panic;
use crate::observe::TraceFile;
use crate::stats::Report;
use crate::{Diagram, Model, Observer, Simulation};
use std::collections::BTreeMap;
use std::fmt::Display;

/// What one replication reported, by name.
pub(super) type Record = BTreeMap<String, Option<f64>>;

/// What a model is built for.
pub(super) enum Purpose<'a> {
    Measure,
    Trace(&'a mut TraceFile),
    Look(&'a mut Look),
    /// Nothing is run, and the record is empty.
    Draw(&'a mut dyn FnMut(Diagram<'_>)),
}

/// Hides the types of the model and its parameters, so that the rest is compiled once.
pub(super) type Simulate<'a> =
    dyn Fn(&Plan, Job, Purpose<'_>) -> Result<Option<Report>, String> + Sync + 'a;

pub(super) fn simulator<'a, P: Parameters, M: Model, E: Display>(
    build: impl Fn(P) -> Result<M, E> + Sync + 'a,
) -> Box<Simulate<'a>> {
    Box::new(move |plan, job, purpose| {
        let parameters = P::__parse(&plan.values(job.scenario))?;
        let model = build(parameters).map_err(|error| format!("{error:#}"))?;
        let prepare = |model| {
            let sim = Simulation::new(model).seed(plan.seed).replication(job.replication);
            sim.warm_up(plan.warm_up)
        };
        let report = match purpose {
            Purpose::Measure => measure(&mut prepare(model), plan)?,
            Purpose::Trace(file) => measure(&mut prepare(model).observe(file), plan)?,
            Purpose::Look(look) => {
                let mut sim = prepare(model).keep_warm_up().observe(Drops::default());
                let report = measure(&mut sim, plan)?;
                *look = Look::new(sim.warm_up_report(), &report, sim.now(), sim.observer());
                report
            }
            Purpose::Draw(draw) => {
                draw(Diagram::new(&model));
                return Ok(None);
            }
        };
        Ok(Some(report))
    })
}

fn measure<M: Model, O: Observer>(
    sim: &mut Simulation<M, O>,
    plan: &Plan,
) -> Result<Report, String> {
    sim.run_until(plan.until).map_err(|error| error.to_string())?;
    if sim.now() < plan.warm_up {
        let (now, warm_up) = (sim.now(), plan.warm_up);
        return Err(format!("the run ended at time {now}, within the warm-up of {warm_up}"));
    }
    Ok(sim.report())
}

impl Study<'_> {
    /// Builds the model of the first scenario, and lends its diagram.
    pub(super) fn draw<T>(&self, draw: impl Fn(Diagram<'_>) -> T) -> Result<T, StudyError> {
        let (first, mut drawn) = (Job { replication: 0, scenario: 0 }, None);
        self.replicate(first, Purpose::Draw(&mut |diagram| drawn = Some(draw(diagram))))?;
        Ok(drawn.expect("a model that was built was drawn"))
    }

    fn record(&self, job: Job, purpose: Purpose<'_>) -> Result<Record, String> {
        let Some(report) = (self.simulate)(&self.plan, job, purpose)? else {
            return Ok(Record::new());
        };
        let mut record: Record = report.iter().collect();
        for (name, formula) in &self.derived {
            record.insert(name.clone(), formula(&self.plan.values(job.scenario), &report)?);
        }
        match record.iter().find(|(_, value)| value.is_some_and(|value| !value.is_finite())) {
            Some((name, Some(value))) if value.is_nan() && is_derived(name) => {
                Err(format!("`{name}` is not a number; give `None` for a missing value"))
            }
            Some((name, _)) => Err(format!("`{name}` is too large for a float")),
            None => Ok(record),
        }
    }

    pub(super) fn replicate(&self, job: Job, purpose: Purpose<'_>) -> Result<Record, StudyError> {
        let outcome = Panic::catch(|| self.record(job, purpose));
        let outcome = outcome.unwrap_or_else(|panic| Err(panic.cause()));
        outcome.map_err(|cause| {
            let mut error = StudyError::new(format!("{} failed: {cause}", self.plan.describe(job)));
            error.job = Some(job);
            error
        })
    }
}
