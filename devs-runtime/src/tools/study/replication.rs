//! Running one replication.

use super::names::is_derived;
use super::outline::Outline;
use super::page::{Drops, PlotData, labels};
use super::periods::{Grid, TakePeriod, run_by_period};
use super::plan::{Job, Plan};
use super::record::Record;
use super::{Parameters, Study, StudyError, ratio};
use crate::base::panic::Panic;
use crate::model::LogSink;
use crate::observe::TraceFile;
use crate::stats::Report;
use crate::{Diagram, Model, Observer, Simulation, Time};
use std::fmt::Display;

/// What a model is built for.
pub(super) enum Purpose<'a> {
    Measure,
    Trace(&'a mut TraceFile),
    Plot(&'a mut PlotData),
    Log(LogSink),
    /// The statistics are reported and cleared for each period up to this time. The record is empty.
    Periods(&'a Grid, Time, TakePeriod<'a>),
    /// The model is only started, so that it reads its input files. The record is empty.
    Start,
    /// Its names are added to the outline. The record is empty.
    Outline(&'a mut Outline),
    /// Nothing is run, and the record is empty.
    Draw(&'a mut dyn FnMut(Diagram<'_>)),
}

/// Takes the values out of a report as it is made, if nothing needs the report whole.
type Pieces<'a> = Option<&'a mut Record>;

/// Hides the types of the model and its parameters, so that the rest is compiled once.
pub(super) type Simulate<'a> =
    dyn Fn(&Plan, Job, Purpose<'_>, Pieces<'_>) -> Result<Option<Report>, String> + Sync + 'a;

pub(super) fn simulator<'a, P: Parameters, M: Model, E: Display>(
    build: impl Fn(P) -> Result<M, E> + Sync + 'a,
) -> Box<Simulate<'a>> {
    Box::new(move |plan, job, purpose, pieces| {
        let parameters = P::__parse(&plan.values(job.scenario))?;
        let model = build(parameters).map_err(|error| format!("{error:#}"))?;
        let warm_up = match &purpose {
            // Pilot runs are measured from time 0, whatever an earlier run of the study chose.
            Purpose::Periods(grid, ..) => plan.warm_up.end().min(grid.start()),
            _ => plan.warm_up.end(),
        };
        let prepare = |model| {
            let sim = Simulation::new(model).seed(plan.seed).replication(job.replication);
            let sim = sim.warm_up(warm_up);
            let sim = plan.max_members.into_iter().fold(sim, Simulation::max_members);
            plan.max_steps_per_instant.into_iter().fold(sim, Simulation::max_steps_per_instant)
        };
        let report = match purpose {
            Purpose::Measure => measure(&mut prepare(model), plan, pieces)?,
            Purpose::Trace(file) => measure(&mut prepare(model).observe(file), plan, pieces)?,
            Purpose::Log(sink) => measure(&mut prepare(model).log_to(sink), plan, pieces)?,
            Purpose::Plot(data) => {
                let mut sim = prepare(model).keep_warm_up().observe(Drops::default());
                let report = measure(&mut sim, plan, None)?;
                *data = PlotData::new(sim.warm_up_report(), &report, sim.now(), sim.observer());
                data.labels = labels(&sim);
                report
            }
            Purpose::Periods(grid, end, take) => {
                return run_by_period(prepare(model), grid, end, take).map(|()| None);
            }
            Purpose::Outline(outline) => return outline.add(prepare(model)).map(|()| None),
            Purpose::Start => {
                prepare(model).run_before(Time::ZERO).map_err(|error| error.to_string())?;
                return Ok(None);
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
    pieces: Pieces<'_>,
) -> Result<Report, String> {
    sim.run_until(plan.until).map_err(|error| {
        // The user of a study has no `Simulation` to change.
        let setting = "`Study::max_steps_per_instant` or `--max-steps-per-instant`";
        error
            .to_string()
            .replace("`Simulation::max_steps_per_instant`", setting)
            .replace("`Simulation::max_members`", "`Study::max_members`")
    })?;
    let (now, warm_up) = (sim.now(), plan.warm_up.end());
    if now < warm_up {
        return Err(format!("the run ended at time {now}, within the warm-up of {warm_up}"));
    }
    Ok(match pieces {
        Some(record) => sim.report_in_pieces(&mut |piece| record.add_values(piece)),
        None => sim.report(),
    })
}

impl Study<'_> {
    /// Builds the model of the first scenario, and lends its diagram.
    pub(super) fn draw<T>(&self, draw: impl Fn(Diagram<'_>) -> T) -> Result<T, StudyError> {
        let (first, mut drawn) = (Job { replication: 0, scenario: 0 }, None);
        self.replicate(first, Purpose::Draw(&mut |diagram| drawn = Some(draw(diagram))))?;
        Ok(drawn.expect("a model that was built was drawn"))
    }

    fn record(&self, job: Job, purpose: Purpose<'_>) -> Result<Record, String> {
        let mut record = Record::default();
        let pieces = self.derived.is_empty().then_some(&mut record);
        let is_kept = matches!(purpose, Purpose::Measure | Purpose::Plot(_));
        let Some(report) = (self.simulate)(&self.plan, job, purpose, pieces)? else {
            return Ok(record);
        };
        let end = report.end();
        let mut record = finite(self.complete(job, record, report)?)?;
        if let Some(grid) = self.plan.grid().filter(|_| is_kept) {
            record.notes.periods = self.profiles(job, &grid, end)?;
        }
        Ok(record)
    }

    /// Adds the report's values to those that the record has, and then what is derived from them.
    pub(super) fn complete(
        &self,
        job: Job,
        mut record: Record,
        mut report: Report,
    ) -> Result<Record, String> {
        record.add_values(&report);
        for (name, formula) in &self.derived {
            let (value, read) =
                report.lend(|report| formula(&self.plan.values(job.scenario), report));
            record.add_derived(name, value?, read);
        }
        record.finish(report);
        ratio::add_values(&self.plan.ratios, &mut record);
        Ok(record)
    }

    pub(super) fn replicate(&self, job: Job, purpose: Purpose<'_>) -> Result<Record, StudyError> {
        self.catching(job, || self.record(job, purpose))
    }

    /// Words a failure or a panic as that of this job.
    pub(super) fn catching<T>(
        &self,
        job: Job,
        run: impl FnOnce() -> Result<T, String>,
    ) -> Result<T, StudyError> {
        let outcome = Panic::catch(run);
        let outcome = outcome.unwrap_or_else(|panic| Err(panic.cause()));
        outcome.map_err(|cause| {
            let mut error = StudyError::new(format!("{} failed: {cause}", self.plan.describe(job)));
            error.job = Some(job);
            error
        })
    }
}

fn finite(record: Record) -> Result<Record, String> {
    if record.values.are_finite() {
        return Ok(record);
    }
    let not_finite = record.iter().filter(|(_, value)| value.is_some_and(|it| !it.is_finite()));
    match not_finite.min_by(|a, b| a.0.cmp(&b.0)) {
        Some((name, Some(value))) if value.is_nan() && is_derived(&name) => {
            Err(format!("`{name}` is not a number; give `None` for a missing value"))
        }
        Some((name, _)) => Err(format!("`{name}` is too large for a float")),
        None => Ok(record),
    }
}
