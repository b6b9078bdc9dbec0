//! `--log`: the rows that the models log, as a CSV file for each log.
//!
//! A run depends on the model and the seed alone, so the replications are run again for their rows
//! when the study is done. Nothing about logs is then stored, shared between tasks or resumed.

mod row;
mod spool;

use super::plan::{Job, Plan};
use super::record::{Record, Records};
use super::replication::Purpose;
use super::sheets::inert;
use super::stored::Stored;
use super::{Study, StudyError};
use spool::{Log, Spool};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::mem::take;
use std::sync::{Arc, Mutex, PoisonError};

/// The first column, if the scenarios have names. A row is too likely to have a field `name`.
const SCENARIO: &str = "scenario";
/// The columns between the parameters and the row's own fields.
const OWN_COLUMNS: [&str; 3] = ["replication", "logged_at", "logged_by"];
/// How many replications' rows wait to be put in order, for each thread.
const JOBS_IN_HAND: usize = 4;

impl Study<'_> {
    /// Writes the rows that the models [log](crate::Cx::log) into the study's [folder](Self::out),
    /// as `log-NAME.csv`. Each replication is run a second time for them.
    pub fn log(mut self) -> Self {
        self.is_logged = true;
        self
    }

    pub(super) fn check_logs(&self) -> Result<(), StudyError> {
        let columns = leading_columns(&self.plan);
        let taken =
            self.plan.names().find(|name| columns.iter().filter(|it| *it == name).count() > 1);
        Err(StudyError::new(match taken {
            _ if !self.is_logged => return Ok(()),
            Some(name) => format!("the logs have a column `{name}`; rename that parameter"),
            None if self.out.is_none() => {
                "`log` needs a folder for its files; set `out`".to_owned()
            }
            None => return Ok(()),
        }))
    }
}

impl Stored<'_> {
    /// Shows a bad row in the first replication at once, and not when the study is done.
    pub(super) fn try_logs(&self) -> Result<(), StudyError> {
        let first = self.writes_logs().then_some(Job { replication: 0, scenario: 0 });
        first.map_or(Ok(()), |job| self.spool(job, None).map(drop))
    }

    /// Of the tasks that share a study, only the first to finish does.
    fn writes_logs(&self) -> bool {
        let is_late = !self.workers.around.share.is_whole() && self.folder.is_finished();
        self.workers.study.is_logged && !is_late
    }

    /// Each file has its rows by scenario, then by replication, and then as they were logged.
    pub(super) fn publish_logs(&self, records: &Records) -> Result<(), StudyError> {
        if !self.writes_logs() {
            return Ok(());
        }
        self.workers.around.bar.set_message("writing the logs");
        let mut jobs = Vec::from_iter(records.keys().copied());
        jobs.sort_by_key(|job| job.scenario);
        let mut logs = BTreeMap::new();
        for batch in jobs.chunks(JOBS_IN_HAND * rayon::current_num_threads()) {
            let spools =
                self.workers.in_parallel(batch, |job| self.spool(job, Some(&records[&job])))?;
            let mut spools = Vec::from_iter(spools);
            spools.sort_by_key(|(job, _)| job.scenario);
            for (name, Log { fields, rows }) in spools.into_iter().flat_map(|(_, spool)| spool) {
                let begin = || tempfile::tempfile_in(self.folder.scratch());
                spool::open(&mut logs, &name, fields, begin)
                    .and_then(|log| append(rows, &mut log.rows).map_err(|error| error.to_string()))
                    .map_err(|cause| StudyError::new(format!("cannot log to `{name}`: {cause}")))?;
            }
        }
        if logs.is_empty() {
            (self.workers.around.on_note)("note: there are no logs, since no model logged a row");
        }
        logs.iter().try_for_each(|(name, log)| {
            self.folder.replace(&format!("log-{name}.csv"), |out| self.write(log, out))
        })
    }

    fn spool(&self, job: Job, earlier: Option<&Record>) -> Result<spool::Logs, StudyError> {
        let study = self.workers.study;
        let spool = Spool::new(self.folder.scratch().to_owned(), &study.plan, job);
        let spool = Arc::new(Mutex::new(spool));
        let shared = Arc::clone(&spool);
        let purpose = Purpose::Log(Box::new(move |name, time, model, row| {
            shared.lock().unwrap_or_else(PoisonError::into_inner).add(name, time, model, row)
        }));
        let record = study.replicate(job, purpose)?;
        if let Some(change) = earlier.and_then(|earlier| record.changed_value(earlier.iter())) {
            let job = study.plan.describe(job);
            let mistake = format!("{job} did not repeat when it was run for its logs: {change}");
            return Err(StudyError::new(mistake));
        }
        Ok(take(&mut spool.lock().unwrap_or_else(PoisonError::into_inner).logs))
    }

    fn write(&self, Log { fields, rows }: &Log<File>, out: &mut dyn Write) -> io::Result<()> {
        let mut header = csv::Writer::from_writer(&mut *out);
        let columns = leading_columns(&self.workers.study.plan).into_iter().map(str::to_owned);
        header.write_record(columns.chain(fields.iter().map(|field| inert(field))))?;
        header.flush()?;
        drop(header);
        let mut rows = rows;
        rows.rewind()?;
        io::copy(&mut rows, out).map(drop)
    }
}

/// The columns before the row's own fields.
fn leading_columns(plan: &Plan) -> Vec<&'static str> {
    let name = plan.name(0).map(|_| SCENARIO);
    name.into_iter().chain(plan.names()).chain(OWN_COLUMNS).collect()
}

fn append(rows: spool::Rows, all: &mut File) -> io::Result<()> {
    let mut rows = rows.into_inner().map_err(csv::IntoInnerError::into_error)?;
    rows.rewind()?;
    io::copy(&mut rows, all).map(drop)
}
