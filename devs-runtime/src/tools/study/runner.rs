//! Gives scenarios their replications, from the folder where it has them.

use super::catalogue::Catalogue;
use super::plan::{Job, Plan};
use super::record::Records;
use super::stored::Stored;
use super::workers::Workers;
use super::{Scenario, StudyError};
use std::ops::Range;
use std::sync::Arc;

pub(super) struct Runner<'r, 'a> {
    workers: &'r Workers<'a>,
    stored: Option<&'r Stored<'a>>,
    pub records: Records,
    /// Of the replications that have been asked for, so that what the folder holds beyond those
    /// cannot change a round.
    catalogue: Arc<Catalogue>,
}

impl<'r, 'a> Runner<'r, 'a> {
    pub fn new(
        workers: &'r Workers<'a>,
        stored: Option<&'r Stored<'a>>,
    ) -> Result<Self, StudyError> {
        let records = stored.map(Stored::take_over).transpose()?.unwrap_or_default();
        Ok(Self { workers, stored, records, catalogue: Arc::default() })
    }

    pub fn plan(&self) -> &'a Plan {
        &self.workers.study.plan
    }

    /// Says beside the progress bar what is being done.
    pub fn announce(&self, stage: String) {
        self.workers.around.bar.set_message(stage);
    }

    pub fn every_scenario(&mut self, replications: u64) -> Result<Vec<Scenario>, StudyError> {
        self.scenarios(&Vec::from_iter(
            (0..self.plan().scenarios()).map(|it| (it, 0..replications)),
        ))
    }

    /// Each of these scenarios, with the replications of these numbers.
    pub fn scenarios(
        &mut self,
        wanted: &[(usize, Range<u64>)],
    ) -> Result<Vec<Scenario>, StudyError> {
        let jobs_of = |&(scenario, ref numbers): &(usize, Range<u64>)| {
            numbers.clone().map(move |replication| Job { replication, scenario })
        };
        let mut jobs = Vec::from_iter(wanted.iter().flat_map(jobs_of));
        jobs.retain(|job| !self.records.contains_key(job));
        jobs.sort_unstable();
        self.records.extend(match self.stored {
            Some(stored) => stored.complete(&jobs)?,
            None => self.workers.in_parallel(&jobs, |job| {
                let (record, _) = self.workers.run(job)?;
                self.workers.around.interruption.keep(job, &record);
                Ok(record)
            })?,
        });
        let records = wanted.iter().flat_map(jobs_of).map(|job| &self.records[&job]);
        self.catalogue = self.catalogue.extended(records);
        let scenarios = wanted.iter().map(|one| {
            let records = jobs_of(one).map(|job| Arc::clone(&self.records[&job]));
            Scenario::new(self.plan(), one.0, records.collect(), &self.catalogue)
        });
        Ok(scenarios.collect())
    }

    /// Tells a scenario of an earlier round of the classes that have occurred since.
    pub fn with_every_name(&self, mut scenario: Scenario) -> Scenario {
        scenario.catalogue = Arc::clone(&self.catalogue);
        scenario
    }
}
