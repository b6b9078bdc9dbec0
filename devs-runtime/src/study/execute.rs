//! Running the replications that are still to do.

use super::folder::Folder;
use super::interrupt::Unfinished;
use super::names::is_indexed;
use super::page::{self, Look};
use super::plan::Job;
use super::replication::{Purpose, Record};
use super::share::Share;
use super::{Results, Study, StudyError};
use crate::wording::unknown;
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

/// A model that fits the main thread's stack must fit a worker's.
const STACK_BYTES: usize = 16 << 20;

/// Is told of a failure at once, since returning it has to wait for the other threads.
type Announce<'a> = &'a (dyn Fn(&StudyError) + Sync);

struct Execution<'a> {
    study: &'a Study<'a>,
    folder: Option<Folder<'a>>,
    progress: &'a ProgressBar,
    unfinished: &'a Unfinished,
    announce: Announce<'a>,
    records: BTreeMap<Job, Record>,
    /// The scenarios that have been found to lack each statistic to be shown.
    lacking: Mutex<BTreeMap<&'a str, BTreeSet<usize>>>,
}

impl Study<'_> {
    /// Gives no results while other tasks have yet to finish their shares.
    pub(super) fn execute(
        &self,
        share: Share,
        progress: &ProgressBar,
        unfinished: &Unfinished,
        announce: Announce<'_>,
    ) -> Result<Option<Results>, StudyError> {
        self.check()?;
        if share != Share::WHOLE && self.out.is_none() {
            return Err(StudyError::new(format!(
                "this is one of {} tasks, which need `--out` with a folder that all can reach",
                share.count
            )));
        }
        let folder =
            self.out.as_ref().map(|path| unfinished.undisturbed(|| Folder::open(path, &self.plan)));
        let folder = folder.transpose()?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0));
        let pool = pool.stack_size(STACK_BYTES).build();
        let pool =
            pool.map_err(|error| StudyError::new(format!("cannot start threads: {error}")))?;
        let (records, lacking) = Default::default();
        let execution =
            Execution { study: self, folder, progress, unfinished, announce, records, lacking };
        pool.install(|| execution.run(share))
    }
}

impl Execution<'_> {
    fn run(mut self, share: Share) -> Result<Option<Results>, StudyError> {
        let plan = &self.study.plan;
        let mut replications = plan.replications;
        self.confirm_model(share)?;
        self.complete(plan.jobs(replications).filter(|&job| share.holds(job, plan)))?;
        if !self.gather(replications)? {
            return Ok(None);
        }
        // The rounds have fixed sizes, so that where they stop depends on the results alone.
        let mut results = Results::new(plan, replications, &self.records)?;
        while !results.is_precise() && replications < plan.most_replications() {
            replications = (replications + replications.div_ceil(2)).min(plan.most_replications());
            self.complete(plan.jobs(replications))?;
            results = Results::new(plan, replications, &self.records)?;
        }
        // After a late-found misspelling the usual table is printed, so that the run is not wasted.
        if self.study.check_shown(&results).is_ok() {
            results.shown.clone_from(&self.study.shown);
        }
        if let Some(folder) = &self.folder {
            self.unfinished.undisturbed(|| folder.publish(&results))?;
            let report = page::html(self.study, &results, &self.looks(folder)?)?;
            self.unfinished.undisturbed(|| folder.publish_report(&report))?;
        }
        Ok(Some(results))
    }

    /// What the report plots. Only a look whose file is damaged or gone costs a further run.
    fn looks(&self, folder: &Folder<'_>) -> Result<Vec<(usize, Look)>, StudyError> {
        let looks = self.in_parallel(&page::looked_at(&self.study.plan), |job| {
            if let Some(look) = folder.load_look(job)? {
                return Ok(look);
            }
            let mut look = Look::default();
            self.study.replicate(job, Purpose::Look(&mut look))?;
            self.unfinished.undisturbed(|| folder.store_look(job, &look)).map(|()| look)
        })?;
        Ok(looks.into_iter().map(|(job, look)| (job.scenario, look)).collect())
    }

    /// No setting shows that the code or its data files have changed, so this repeats a stored
    /// replication of each scenario. One of several tasks repeats just one.
    fn confirm_model(&self, share: Share) -> Result<(), StudyError> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let mut samples = BTreeMap::new();
        for job in folder.begun()? {
            if job.scenario < self.study.plan.scenarios()
                && !samples.contains_key(&job.scenario)
                && let Some(record) = folder.load(job)?
            {
                samples.insert(job.scenario, (job, record));
            }
        }
        let mut jobs: Vec<_> = samples.values().map(|(job, _)| *job).collect();
        if share != Share::WHOLE && !jobs.is_empty() {
            jobs = vec![jobs[share.index as usize % jobs.len()]];
        }
        let confirmed = self.in_parallel(&jobs, |job| {
            let (record, look) = self.measure(job)?;
            if record == samples[&job.scenario].1 {
                return Ok(look);
            }
            Err(folder.refusal(&format!(
                "{} now gives other values, so the model or its data have changed",
                self.study.plan.describe(job)
            )))
        })?;
        // A new wire can change what is dropped, and no value.
        let mut looks = confirmed.into_iter().filter_map(|(job, look)| Some((job, look?)));
        looks.try_for_each(|(job, look)| folder.store_look(job, &look))
    }

    /// Loads or runs each of these jobs.
    fn complete(&mut self, jobs: impl Iterator<Item = Job>) -> Result<(), StudyError> {
        let jobs: Vec<_> = jobs.filter(|job| !self.records.contains_key(job)).collect();
        let records = self.in_parallel(&jobs, |job| {
            let Some(folder) = &self.folder else {
                let (record, _) = self.replicate(job)?;
                self.unfinished.note(job, &record);
                return Ok(record);
            };
            if let Some(record) = folder.load(job)? {
                return Ok(record);
            }
            let (record, look) = self.replicate(job)?;
            self.unfinished.undisturbed(|| {
                // First, so that a task that finds the record finds the look too.
                look.map_or(Ok(()), |look| folder.store_look(job, &look))?;
                folder.store(job, &record).map(|()| record)
            })
        })?;
        self.records.extend(records);
        Ok(())
    }

    /// A misspelt statistic is caught at the first replication rather than after the last. A
    /// name with brackets has to wait, for it may be of a class that is rare.
    fn replicate(&self, job: Job) -> Result<(Record, Option<Look>), StudyError> {
        let (record, look) = self.measure(job)?;
        let is_lacking = |name: &&String| !is_indexed(name) && !record.contains_key(*name);
        // Some scenarios may do without a statistic that is only shown.
        let mut lacking = self.lacking.lock().unwrap_or_else(PoisonError::into_inner);
        let shown = self.study.shown.iter().filter(is_lacking).find(|name| {
            let scenarios = lacking.entry(name.as_str()).or_default();
            scenarios.insert(job.scenario);
            scenarios.len() == self.study.plan.scenarios()
        });
        match self.study.plan.precisions.keys().find(is_lacking).or(shown) {
            Some(name) => Err(StudyError::new(unknown("statistic", name, record.keys()))),
            None => Ok((record, look)),
        }
    }

    /// Runs a job, and takes a look on the way if the report will need one.
    fn measure(&self, job: Job) -> Result<(Record, Option<Look>), StudyError> {
        let is_plotted = self.folder.is_some() && Look::is_taken_in(job, &self.study.plan);
        let mut look = is_plotted.then(Look::default);
        let purpose = look.as_mut().map_or(Purpose::Measure, Purpose::Look);
        Ok((self.study.replicate(job, purpose)?, look))
    }

    /// Loads the shares of the other tasks, and says whether they are all there.
    fn gather(&mut self, replications: u64) -> Result<bool, StudyError> {
        let Some(folder) = &self.folder else { return Ok(true) };
        let jobs = self.study.plan.jobs(replications);
        let wanted: Vec<_> = jobs.filter(|job| !self.records.contains_key(job)).collect();
        let begun = folder.begun()?;
        if !wanted.iter().all(|job| begun.contains(job)) {
            return Ok(false);
        }
        for job in wanted {
            let Some(record) = folder.load(job)? else { return Ok(false) };
            self.records.insert(job, record);
        }
        Ok(true)
    }

    /// Hands out the jobs in order until one fails. Every earlier job has then been begun, so the
    /// failure that is reported is the first, however many threads there are.
    fn in_parallel<T: Send>(
        &self,
        jobs: &[Job],
        work: impl Fn(Job) -> Result<T, StudyError> + Sync,
    ) -> Result<Vec<(Job, T)>, StudyError> {
        self.progress.inc_length(jobs.len() as u64);
        let failed = AtomicBool::new(false);
        let queue = jobs.iter().take_while(|_| !failed.load(Ordering::Relaxed));
        let outcomes = queue.par_bridge().map(|&job| {
            let outcome = work(job);
            if let Err(error) = &outcome
                && !failed.swap(true, Ordering::Relaxed)
            {
                (self.announce)(error);
            }
            self.progress.inc(1);
            (job, outcome)
        });
        let outcomes: BTreeMap<_, _> = outcomes.collect();
        outcomes.into_iter().map(|(job, outcome)| Ok((job, outcome?))).collect()
    }
}
