//! Running jobs on every thread.

use super::inputs::Inputs;
use super::interrupt::Interruption;
use super::names::{is_indexed, is_pattern, matcher};
use super::page::PlotData;
use super::plan::Job;
use super::record::{Layout, Record};
use super::replication::Purpose;
use super::share::Share;
use super::{Study, StudyError};
use crate::base::wording::unknown;
use indicatif::ProgressBar;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// How a study meets the process around it. Under `Study::run`, most of it does nothing.
pub(super) struct Surroundings<'a> {
    pub share: Share,
    pub inputs: &'a Inputs,
    pub bar: &'a ProgressBar,
    pub interruption: &'a Interruption,
    /// Is told of a failure at once, since returning it has to wait for the other threads.
    pub on_failure: &'a (dyn Fn(&StudyError) + Sync),
    /// Is told what is worth knowing meanwhile, such as what became of the stored replications.
    pub on_note: &'a (dyn Fn(&str) + Sync),
}

pub(super) struct Workers<'a> {
    pub study: &'a Study<'a>,
    pub around: Surroundings<'a>,
    /// The scenarios that have been found to lack each statistic that was asked for.
    lacking: Mutex<BTreeMap<&'a str, BTreeSet<usize>>>,
    /// The scenarios in whose first replication each such statistic's class did not occur.
    unseen: Mutex<BTreeMap<&'a str, BTreeSet<usize>>>,
    /// One copy of each layout, for the records to share.
    layouts: Mutex<FxHashSet<Arc<Layout>>>,
}

impl<'a> Workers<'a> {
    pub fn new(study: &'a Study<'a>, around: Surroundings<'a>) -> Self {
        let (lacking, unseen, layouts) = Default::default();
        Self { study, around, lacking, unseen, layouts }
    }

    /// Runs a job, and gathers on the way what the report will plot of it.
    pub fn run(&self, job: Job) -> Result<(Arc<Record>, Option<PlotData>), StudyError> {
        let is_plotted = self.study.out.is_some() && PlotData::is_taken_in(job, &self.study.plan);
        self.run_plotting_if(job, is_plotted)
    }

    pub fn run_plotting_if(
        &self,
        job: Job,
        is_plotted: bool,
    ) -> Result<(Arc<Record>, Option<PlotData>), StudyError> {
        let mut data = is_plotted.then(PlotData::default);
        let purpose = data.as_mut().map_or(Purpose::Measure, Purpose::Plot);
        let mut record = self.study.replicate(job, purpose)?;
        record.layout = self.shared(record.layout);
        self.around.inputs.note_reads();
        self.check_names(job, &record).map(|()| (Arc::new(record), data))
    }

    fn shared(&self, layout: Arc<Layout>) -> Arc<Layout> {
        let mut layouts = self.layouts.lock().unwrap_or_else(PoisonError::into_inner);
        layouts.get(&layout).cloned().unwrap_or_else(|| {
            layouts.insert(Arc::clone(&layout));
            layout
        })
    }

    /// A misspelt statistic is caught at the first replication rather than after the last. A
    /// misspelt class cannot be told from a rare one, so until the end it gets only a note.
    fn check_names(&self, job: Job, record: &Record) -> Result<(), StudyError> {
        let plan = &self.study.plan;
        let mut lacking = self.lacking.lock().unwrap_or_else(PoisonError::into_inner);
        let ratio_parts = plan.ratios.values().flatten();
        let wanted = BTreeSet::from_iter(self.study.named().chain(ratio_parts));
        for &name in wanted.iter().filter(|name| !is_pattern(name) && record.value(name).is_none())
        {
            let scenarios = lacking.entry(name).or_default();
            scenarios.insert(job.scenario);
            // Some scenarios may do without a member of an array, or with what is only shown.
            let is_needed_in_all = plan.precisions.contains_key(name) && !is_indexed(name);
            if is_needed_in_all || scenarios.len() == plan.scenarios() {
                return Err(StudyError::new(unknown("statistic", name, record.names())));
            }
        }
        let mut unseen = self.unseen.lock().unwrap_or_else(PoisonError::into_inner);
        let is_seen = |name: &str| match is_pattern(name) {
            true => {
                let matches = matcher(name);
                record.names().any(|known| matches(&known))
            }
            false => record.reported(name).is_some(),
        };
        for name in wanted.into_iter().filter(|name| job.replication == 0 && !is_seen(name)) {
            let scenarios = unseen.entry(name).or_default();
            if scenarios.insert(job.scenario) && scenarios.len() == plan.scenarios() {
                let so_far = unknown("statistic", name, record.names());
                (self.around.on_note)(&format!("note: its class may be rare, but so far {so_far}"));
            }
        }
        Ok(())
    }

    /// Hands out the jobs in order until one fails. Every earlier job has then been begun, so the
    /// failure that is reported is the first, however many threads there are.
    pub fn in_parallel<T: Send>(
        &self,
        jobs: &[Job],
        work: impl Fn(Job) -> Result<T, StudyError> + Sync,
    ) -> Result<BTreeMap<Job, T>, StudyError> {
        let Surroundings { bar, on_failure, .. } = self.around;
        bar.inc_length(jobs.len() as u64);
        let failed = AtomicBool::new(false);
        let queue = jobs.iter().take_while(|_| !failed.load(Ordering::Relaxed));
        let outcomes = queue.par_bridge().map(|&job| {
            let outcome = work(job);
            if let Err(error) = &outcome
                && !failed.swap(true, Ordering::Relaxed)
            {
                on_failure(error);
            }
            bar.inc(1);
            (job, outcome)
        });
        let outcomes: BTreeMap<_, _> = outcomes.collect();
        outcomes.into_iter().map(|(job, outcome)| Ok((job, outcome?))).collect()
    }
}
