//! One replication's logged rows, on their way to their files. Only a few are held in memory.

use super::{leading_columns, row};
use crate::Time;
use crate::study::plan::{Job, Plan};
use crate::study::sheets::inert;
use std::collections::BTreeMap;
use std::path::PathBuf;
use tempfile::SpooledTempFile;

const BYTES_IN_MEMORY: usize = 1 << 18;
/// Each can be an open file, and names that are made from data would have no end.
const MOST_LOGS: usize = 32;

pub(super) type Rows = csv::Writer<SpooledTempFile>;
pub(super) type Logs = BTreeMap<String, Log<Rows>>;

pub(super) struct Spool {
    /// Where rows go that do not fit the memory.
    folder: PathBuf,
    leading_columns: Vec<&'static str>,
    /// The cells of the scenario and of the replication.
    labels: Vec<String>,
    pub logs: Logs,
}

pub(super) struct Log<Rows> {
    pub fields: Vec<String>,
    pub rows: Rows,
}

impl Spool {
    pub fn new(folder: PathBuf, plan: &Plan, job: Job) -> Self {
        let values =
            plan.name(job.scenario).into_iter().chain(plan.values(job.scenario)).map(inert);
        let labels = values.chain([job.replication.to_string()]).collect();
        Self { folder, leading_columns: leading_columns(plan), labels, logs: BTreeMap::new() }
    }

    pub fn add(&mut self, name: &str, time: Time, model: &str, json: &str) -> Result<(), String> {
        let (fields, cells) = row::cells(json)?;
        if !self.logs.contains_key(name) {
            self.check_new(name, &fields)?;
        }
        let log = open(&mut self.logs, name, fields, || {
            Ok(csv::Writer::from_writer(tempfile::spooled_tempfile_in(
                BYTES_IN_MEMORY,
                &self.folder,
            )))
        })?;
        let own = [time.to_string(), inert(model)];
        let row = self.labels.iter().chain(&own).chain(&cells);
        log.rows.write_record(row).map_err(|error| error.to_string())
    }

    fn check_new(&self, name: &str, fields: &[String]) -> Result<(), String> {
        // Some file systems do not tell capitals from small letters.
        let is_allowed = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
        if name.is_empty() || !name.bytes().all(is_allowed) {
            return Err("a log's name is made of `a` to `z`, digits and underscores".to_owned());
        }
        match self.leading_columns.iter().find(|column| fields.iter().any(|field| field == *column))
        {
            Some(column) => Err(format!("every log has a column `{column}`; rename that field")),
            None => Ok(()),
        }
    }
}

/// The log of this name, which is begun if it is new. All its rows must have the same fields.
pub(super) fn open<'a, Rows>(
    logs: &'a mut BTreeMap<String, Log<Rows>>,
    name: &str,
    fields: Vec<String>,
    begin: impl FnOnce() -> std::io::Result<Rows>,
) -> Result<&'a mut Log<Rows>, String> {
    if !logs.contains_key(name) {
        if logs.len() == MOST_LOGS {
            return Err(format!("a study has at most {MOST_LOGS} logs"));
        }
        let rows = begin().map_err(|error| error.to_string())?;
        logs.insert(name.to_owned(), Log { fields: fields.clone(), rows });
    }
    let log = logs.get_mut(name).expect("it has been begun");
    if log.fields != fields {
        let (theirs, ours) = (log.fields.join(", "), fields.join(", "));
        return Err(format!("its first row has the fields ({theirs}), and a later one ({ours})"));
    }
    Ok(log)
}
