//! A study from start to finish: its rounds of replications, and then its files.

use super::folder::Folder;
use super::inputs::Inputs;
use super::record::Records;
use super::stored::Stored;
use super::workers::{Surroundings, Workers};
use super::{Results, Study, StudyError, page};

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
        let folder = self.out.as_ref().map(|path| {
            Inputs::identify_program();
            interruption.postponed_during(|| Folder::open(path, self, inputs, share))
        });
        let stored = folder.transpose()?.map(|folder| Stored { workers, folder });
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0));
        let pool = pool.stack_size(STACK_BYTES).build();
        let pool =
            pool.map_err(|error| StudyError::new(format!("cannot start threads: {error}")))?;
        pool.install(|| {
            let (records, results) = run_rounds(workers, stored.as_ref())?;
            let publish = |stored| publish(stored, &records, &results);
            let is_first = stored.as_ref().map_or(Ok(true), publish)?;
            Ok(Finished { results, is_first })
        })
    }
}

/// The rounds have fixed sizes, so that where they stop depends on the results alone.
fn run_rounds(
    workers: &Workers<'_>,
    stored: Option<&Stored<'_>>,
) -> Result<(Records, Results), StudyError> {
    let Study { plan, shown, .. } = workers.study;
    let mut records = stored.map(Stored::take_over).transpose()?.unwrap_or_default();
    let mut replications = plan.replications;
    let mut results = loop {
        let jobs = Vec::from_iter(plan.jobs(replications).filter(|job| !records.contains_key(job)));
        records.extend(match stored {
            Some(stored) => stored.complete(&jobs)?,
            None => workers.in_parallel(&jobs, |job| {
                let (record, _) = workers.run(job)?;
                workers.around.interruption.keep(job, &record);
                Ok(record)
            })?,
        });
        let results = Results::new(plan, replications, &records);
        if results.widths_are_met || replications == plan.most_replications() {
            break results;
        }
        replications = (replications + replications.div_ceil(2)).min(plan.most_replications());
    };
    if let Err(error) = check_inputs(workers, &records) {
        // Nothing shows which version each one read, so none may be trusted again.
        stored.map(|stored| stored.folder.distrust()).transpose()?;
        return Err(error);
    }
    plan.precisions.keys().try_for_each(|name| results.check_name(name))?;
    results.check_formulas()?;
    // After a misspelt class the usual table is printed, so that the run is not wasted.
    if workers.study.check_shown(&results).is_ok() {
        results.shown.clone_from(shown);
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
    let report = page::html(workers.study, results, &stored.plot_data()?)?;
    let lock = folder.lock_results()?;
    interruption.postponed_during(|| {
        folder.publish_sheets(records, results)?;
        folder.publish_report(&report, lock)
    })
}
