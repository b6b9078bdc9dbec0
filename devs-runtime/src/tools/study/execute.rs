//! A study from start to finish: its rounds of replications, and then its files.

use super::folder::Folder;
use super::inputs::Inputs;
use super::record::Records;
use super::runner::Runner;
use super::search::search;
use super::stored::Stored;
use super::workers::{Surroundings, Workers};
use super::{Results, Study, StudyError, page};
use std::collections::BTreeSet;

/// A model that fits the main thread's stack must fit a worker's.
const STACK_BYTES: usize = 16 << 20;

pub(super) struct Finished {
    pub results: Results,
    /// No other process that shares the folder finished before this one.
    pub is_first: bool,
}

impl Study<'_> {
    /// Returns only when the whole study is done, by this process or with the help of others.
    pub(super) fn execute(&self, around: Surroundings<'_>) -> Result<Finished, StudyError> {
        self.check()?;
        let workers = &Workers::new(self, around);
        let Surroundings { inputs, share, interruption, .. } = workers.around;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0));
        let pool = pool.stack_size(STACK_BYTES).build();
        let pool =
            pool.map_err(|error| StudyError::new(format!("cannot start threads: {error}")))?;
        pool.install(|| self.check_outline())?;
        let folder = self.out.as_ref().map(|path| {
            Inputs::identify_program();
            interruption.postponed_during(|| Folder::open(path, self, inputs, share))
        });
        let stored = folder.transpose()?.map(|folder| Stored { workers, folder });
        pool.install(|| {
            self.plan.warm_up.choose(workers)?;
            stored.iter().try_for_each(Stored::try_logs)?;
            let (records, results) = run_rounds(workers, stored.as_ref())?;
            let publish = |stored| publish(stored, &records, &results);
            let is_first = stored.as_ref().map_or(Ok(true), publish)?;
            Ok(Finished { results, is_first })
        })
    }
}

/// Gives every scenario the same replications, in rounds until each precision is met.
fn compare(runner: &mut Runner<'_, '_>) -> Result<Results, StudyError> {
    let plan = runner.plan();
    let mut size = plan.replications;
    loop {
        let results = Results::new(plan, runner.every_scenario(size)?, None);
        match plan.after(size).filter(|_| !results.widths_are_met) {
            Some(more) => size = more,
            None => return Ok(results),
        }
    }
}

fn run_rounds<'a>(
    workers: &Workers<'a>,
    stored: Option<&Stored<'a>>,
) -> Result<(Records, Results), StudyError> {
    let Study { plan, shown, .. } = workers.study;
    let mut runner = Runner::new(workers, stored)?;
    let mut results = match &plan.goal.objective {
        Some(objective) => search(&mut runner, objective)?,
        None => compare(&mut runner)?,
    };
    let records = runner.records;
    if let Err(error) = check_inputs(workers, &records) {
        // Nothing shows which version each one read, so none may be trusted again.
        stored.map(|stored| stored.folder.distrust()).transpose()?;
        return Err(error);
    }
    plan.precisions.keys().try_for_each(|name| results.catalogue().check(name))?;
    results.check_formulas()?;
    // After a misspelt class the usual table is printed, so that the run is not wasted.
    if workers.study.check_shown(&results).is_ok() {
        let of_goal = plan.goal_statistics().filter(|_| shown.is_empty());
        let names = shown.iter().chain(of_goal).flat_map(|it| results.catalogue().matching(it));
        let mut seen = BTreeSet::new();
        results.shown = names.filter(|name| seen.insert(*name)).cloned().collect();
    }
    Ok((records, results))
}

/// If an input file was edited meanwhile, the replications may have read different versions of it.
fn check_inputs(workers: &Workers<'_>, records: &Records) -> Result<(), StudyError> {
    let Some(file) = workers.around.inputs.changed() else { return Ok(()) };
    let compare = |job| match workers.run(job)?.0.change_from(&records[&job]) {
        None => Ok(()),
        Some(change) => Err(StudyError::new(format!(
            "{} changed while the study ran: in {}, {change}",
            file.display(),
            workers.study.plan.describe(job)
        ))),
    };
    workers.in_parallel(&Vec::from_iter(records.keys().copied()), compare).map(drop)
}

/// Says whether this process is the first to finish.
fn publish(stored: &Stored<'_>, records: &Records, results: &Results) -> Result<bool, StudyError> {
    let Stored { workers, folder } = stored;
    let interruption = workers.around.interruption;
    workers.around.bar.set_message("writing the results");
    let report = page::html(workers.study, results, &stored.plot_data(results)?)?;
    let lock = folder.lock_results()?;
    stored.publish_logs(records)?;
    interruption.postponed_during(|| {
        folder.publish_sheets(records, results)?;
        folder.publish_report(&report, lock)
    })
}
