//! Running replications into a folder, which may hold some already and may be shared.
//!
//! A stored replication is trusted only if a journal names this program and these input files for it.
//! Any other is run again and compared, before anything new is stored.

use super::folder::{Folder, Part};
use super::page::{self, PlotData};
use super::plan::Job;
use super::record::{Record, Records};
use super::workers::Workers;
use super::{Results, StudyError};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(super) struct Stored<'a> {
    pub workers: &'a Workers<'a>,
    pub folder: Folder<'a>,
}

/// A replication that was found in the folder.
struct Found {
    record: Arc<Record>,
    was_run_again: bool,
    /// Its files are of format 1, or what the report plots of it has changed.
    is_outdated: bool,
    plot_data: Option<PlotData>,
}

impl Stored<'_> {
    /// The replications that the folder holds. If one does not repeat, the folder is left as it was.
    pub fn take_over(&self) -> Result<Records, StudyError> {
        let plan = &self.workers.study.plan;
        let mut jobs = Vec::from_iter(self.folder.stored_jobs()?);
        jobs.retain(|&job| plan.may_run(job));
        let samples = self.samples(&jobs);
        let found = self.share_out(&jobs, |job| {
            let found = self.find(job, !samples.contains(&job))?;
            if let Some(Found { record, was_run_again: true, is_outdated: false, .. }) = &found {
                self.folder.confirm(job, record)?;
            }
            Ok(found)
        });
        if found.is_err() {
            self.folder.withdraw_confirmations();
        }
        let (mut records, mut run_again) = (BTreeMap::new(), 0);
        for (job, found) in found?.into_iter().filter_map(|(job, found)| Some((job, found?))) {
            if found.is_outdated {
                self.store(job, &found.record, found.plot_data)?;
            }
            run_again += usize::from(found.was_run_again);
            records.insert(job, found.record);
        }
        if !records.is_empty() {
            (self.workers.around.on_note)(&format!(
                "Replications stored in {}: {} reused, and {run_again} run again with the same values.",
                self.folder.path().display(),
                records.len() - run_again,
            ));
        }
        Ok(records)
    }

    /// Runs and stores these jobs, or takes them from the other processes that do.
    pub fn complete(&self, jobs: &[Job]) -> Result<Records, StudyError> {
        self.share_out(jobs, |job| {
            let (record, data) = match self.find(job, true)? {
                Some(Found { record, is_outdated: false, .. }) => return Ok(record),
                Some(found) => (found.record, found.plot_data),
                None => self.workers.run(job)?,
            };
            self.store(job, &record, data).map(|()| record)
        })
    }

    /// What the report plots of each scenario. A file that is damaged or gone costs a further run.
    /// So does each finalist of a search, since those are not known until it ends.
    pub fn plot_data(&self, results: &Results) -> Result<Vec<(usize, PlotData)>, StudyError> {
        let plan = &self.workers.study.plan;
        let jobs = page::plotted_jobs(plan, results);
        let run = |job| Ok(self.workers.run_plotting_if(job, true)?.1.expect("it was plotted"));
        let mut all = self.share_out(&jobs, |job| {
            if !PlotData::is_taken_in(job, plan) {
                return run(job);
            }
            if let Some(data) = self.folder.load_plot_data(job)? {
                return Ok(data);
            }
            let data = run(job)?;
            let store = || self.folder.store_plot_data(job, &data);
            self.workers.around.interruption.postponed_during(store).map(|()| data)
        })?;
        Ok(jobs.iter().filter_map(|job| Some((job.scenario, all.remove(job)?))).collect())
    }

    /// The jobs to run again even if they are trusted, since a model can depend on more than a
    /// journal shows: one of each scenario, or just one for one of several tasks.
    fn samples(&self, stored: &[Job]) -> BTreeSet<Job> {
        let firsts: BTreeMap<_, _> = stored.iter().rev().map(|&job| (job.scenario, job)).collect();
        let share = self.workers.around.share;
        if self.folder.is_finished() {
            BTreeSet::new()
        } else if share.is_whole() {
            firsts.into_values().collect()
        } else {
            firsts.values().cycle().nth(share.index as usize).into_iter().copied().collect()
        }
    }

    /// A job's stored record, which is run again and compared unless it is and may be trusted.
    fn find(&self, job: Job, may_trust: bool) -> Result<Option<Found>, StudyError> {
        let part = match self.folder.load(job)? {
            Some(Part::Trusted(record)) if may_trust => {
                let (was_run_again, is_outdated) = (false, false);
                return Ok(Some(Found { record, was_run_again, is_outdated, plot_data: None }));
            }
            Some(part) => part,
            None => return Ok(None),
        };
        let (record, plot_data) = self.workers.run(job)?;
        let is_format_1 = matches!(part, Part::Format1(_));
        let change = match part {
            Part::Trusted(stored) | Part::Untrusted(stored) => record.change_from(&stored),
            // Since format 1, models and blocks may have gained statistics.
            Part::Format1(values) => record.changed_value(values.into_iter()),
        };
        if let Some(change) = change {
            let job = self.workers.study.plan.describe(job);
            let cause = if is_format_1 { ", or the library since it wrote format 1" } else { "" };
            return Err(self.folder.refusal(&format!(
                "in {job}, {change}, so the model or its data have changed{cause}"
            )));
        }
        // A new wire can change what is dropped, and no value.
        let is_outdated =
            is_format_1 || (plot_data.is_some() && plot_data != self.folder.load_plot_data(job)?);
        Ok(Some(Found { record, was_run_again: true, is_outdated, plot_data }))
    }

    fn store(
        &self,
        job: Job,
        record: &Arc<Record>,
        plot_data: Option<PlotData>,
    ) -> Result<(), StudyError> {
        self.workers.around.interruption.postponed_during(|| {
            // First, so that whoever trusts the record can trust this too.
            plot_data.map_or(Ok(()), |data| self.folder.store_plot_data(job, &data))?;
            self.folder.store(job, record)
        })
    }

    /// Does `work` on every job while holding its lock: first on this task's share, then on those
    /// that no other process has, and last on the rest, as their locks are released.
    fn share_out<T: Send>(
        &self,
        jobs: &[Job],
        work: impl Fn(Job) -> Result<T, StudyError> + Sync,
    ) -> Result<BTreeMap<Job, T>, StudyError> {
        let mut places = Vec::from_iter(0..jobs.len());
        places.sort_by_key(|&place| !self.workers.around.share.holds(place));
        let mut left = Vec::from_iter(places.into_iter().map(|place| jobs[place]));
        let tried = self.workers.in_parallel(&left, |job| {
            self.folder.try_take(job)?.map(|_taken| work(job)).transpose()
        })?;
        let mut done: BTreeMap<_, _> =
            tried.into_iter().filter_map(|(job, outcome)| Some((job, outcome?))).collect();
        left.retain(|job| !done.contains_key(job));
        let wait_and_work = |job| self.folder.take(job).and_then(|_taken| work(job));
        done.extend(self.workers.in_parallel(&left, wait_and_work)?);
        Ok(done)
    }
}
