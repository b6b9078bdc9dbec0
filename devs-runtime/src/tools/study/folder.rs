//! A study's folder, which several processes may share. `docs/studies.md` gives its format.

use super::inputs::{Inputs, Origin};
use super::page::PlotData;
use super::part::{self, Part};
use super::plan::{Job, Plan};
use super::progress::{Locked, Progress};
use super::record::Record;
use super::share::Share;
use super::{Results, StudyError, manifest, sheets};
use crate::base::whole_file;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const MANIFEST: &str = "study.txt";
const REPORT: &str = "report.html";
const PARTS: &str = "parts";
const PROGRESS: &str = "progress";

pub(super) struct Folder<'a> {
    path: &'a Path,
    manifest: String,
    inputs: &'a Inputs,
    share: Share,
    progress: Progress,
    /// Made with the first result, so that a study that fails at once leaves the folder free.
    claim: OnceLock<Result<(), StudyError>>,
}

/// Says that a part is what some program and input files give.
#[derive(Serialize, Deserialize)]
struct Receipt {
    part_checksum: u32,
    origin: Origin,
}

impl<'a> Folder<'a> {
    /// Refuses a folder that belongs to another plan, or that cannot be written.
    pub fn open(
        path: &'a Path,
        plan: &Plan,
        inputs: &'a Inputs,
        share: Share,
    ) -> Result<Self, StudyError> {
        let manifest = manifest::text(plan);
        check_owner(path, &manifest)?;
        published_files().try_for_each(|name| inputs.check_output(&path.join(name)))?;
        let progress = Progress::join(path.join(PARTS).join(PROGRESS), share);
        let progress = progress.map_err(|error| StudyError::file("write in", path, error))?;
        Ok(Self { path, manifest, inputs, share, progress, claim: OnceLock::new() })
    }

    /// Of several processes that try at once, one writes the manifest and the others read it.
    fn claim(&self) -> Result<(), StudyError> {
        let path = self.path.join(MANIFEST);
        match whole_file::create(&path, self.progress.path(), &[self.manifest.as_bytes()]) {
            Ok(()) => Ok(()),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                check_owner(self.path, &self.manifest)?;
                // It may be of format 1, and what is written next is not.
                self.replace(MANIFEST, self.manifest.as_bytes())
            }
            Err(error) => Err(StudyError::file("write", &path, error)),
        }
    }

    pub fn path(&self) -> &Path {
        self.path
    }

    pub fn refusal(&self, reason: &str) -> StudyError {
        refusal(self.path, reason)
    }

    /// Whether another task of the same launch has already written the results.
    pub fn is_finished(&self) -> bool {
        self.progress.is_finished()
    }

    /// The jobs that have a part, whole or not.
    pub fn stored_jobs(&self) -> Result<BTreeSet<Job>, StudyError> {
        let parts = self.path.join(PARTS);
        let names = fs::read_dir(&parts).and_then(|entries| {
            entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()
        });
        let names = names.map_err(|error| StudyError::file("read", &parts, error))?;
        let job = |name: &str| Job::from_file_stem(name.strip_suffix(".csv")?);
        Ok(names.iter().filter_map(|name| job(name.to_str()?)).collect())
    }

    /// Takes a job, when no other process has it. The locked file holds the job's receipt.
    pub fn lock(&self, job: Job) -> Result<Locked, StudyError> {
        self.in_progress(self.progress.lock(&job.file_stem()))
    }

    /// Takes a job, unless another process has it.
    pub fn try_lock(&self, job: Job) -> Result<Option<Locked>, StudyError> {
        self.in_progress(self.progress.try_lock(&job.file_stem()))
    }

    /// Words a failure to use a locked file.
    pub fn in_progress<T>(&self, outcome: io::Result<T>) -> Result<T, StudyError> {
        outcome.map_err(|error| StudyError::file("write in", self.progress.path(), error))
    }

    /// The receipt for a record that has just been run.
    pub fn receipt(&self, job: Job, record: &Record) -> Vec<u8> {
        let receipt =
            Receipt { part_checksum: checksum(job, record), origin: self.inputs.origin() };
        // A path that is not Unicode cannot be written, and the job is then never trusted.
        serde_json::to_vec(&receipt).unwrap_or_default()
    }

    /// Whether the receipt shows that this program gave this record, from these input files.
    pub fn trusts(&self, job: Job, record: &Record, receipt: &[u8]) -> bool {
        serde_json::from_slice(receipt).is_ok_and(|Receipt { part_checksum, origin }| {
            part_checksum == checksum(job, record) && self.inputs.are_those_of(&origin)
        })
    }

    /// A job's part, if it is whole.
    pub fn load(&self, job: Job) -> Result<Option<Part>, StudyError> {
        Ok(read(&self.part(job, "csv"))?.and_then(|bytes| part::decode(job, &bytes)))
    }

    pub fn load_plot_data(&self, job: Job) -> Result<Option<PlotData>, StudyError> {
        Ok(read(&self.part(job, "json"))?.and_then(|bytes| PlotData::decode(job, &bytes)))
    }

    /// Stores a record, and then its receipt.
    pub fn store(&self, job: Job, record: &Record, lock: &mut Locked) -> Result<(), StudyError> {
        self.write(&self.part(job, "csv"), &part::encode(job, record))?;
        self.in_progress(lock.write(&self.receipt(job, record)))
    }

    pub fn store_plot_data(&self, job: Job, data: &PlotData) -> Result<(), StudyError> {
        self.write(&self.part(job, "json"), &data.encode(job))
    }

    /// Writes in place, so that a kill leaves no stray file. It does not truncate first, so that
    /// two processes with the same job, which write the same bytes, cannot disturb each other.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), StudyError> {
        self.inputs.check_output(path)?;
        self.claim.get_or_init(|| self.claim()).clone()?;
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let written = file.and_then(|mut file| {
            file.write_all(bytes)?;
            file.set_len(bytes.len() as u64)?;
            file.sync_data()
        });
        written.map_err(|error| StudyError::file("write", path, error))
    }

    /// Waits until no other process is writing the results.
    pub fn lock_results(&self) -> Result<Locked, StudyError> {
        self.in_progress(self.progress.lock_results())
    }

    pub fn publish_sheets(&self, results: &Results) -> Result<(), StudyError> {
        self.claim.get_or_init(|| self.claim()).clone()?;
        sheets::FILES.iter().try_for_each(|(name, sheet)| self.replace(name, &sheet(results)))
    }

    /// Writes the last file, and says whether this process is the first to finish the study.
    pub fn publish_report(&self, page: &str, mut lock: Locked) -> Result<bool, StudyError> {
        self.replace(REPORT, page.as_bytes())?;
        let is_first = self.in_progress(lock.read())?.is_empty();
        if is_first {
            self.in_progress(lock.write(self.share.name().as_bytes()))?;
        }
        Ok(is_first)
    }

    /// The file appears whole or not at all. What a kill leaves is cleared up by the next process.
    fn replace(&self, name: &str, bytes: &[u8]) -> Result<(), StudyError> {
        let path = self.path.join(name);
        if read(&path)?.is_some_and(|present| present == bytes) {
            return Ok(());
        }
        self.inputs.check_output(&path)?;
        whole_file::replace(&path, self.progress.path(), &[bytes])
            .map_err(|error| StudyError::file("write", &path, error))
    }

    fn part(&self, job: Job, extension: &str) -> PathBuf {
        self.path.join(PARTS).join(job.file_stem()).with_extension(extension)
    }
}

fn published_files() -> impl Iterator<Item = &'static str> {
    sheets::FILES.iter().map(|(name, _)| *name).chain([REPORT])
}

fn check_owner(folder: &Path, manifest: &str) -> Result<(), StudyError> {
    // Results are looked for first, because another task writes its manifest before them.
    let published = published_files().find(|name| folder.join(name).exists());
    let has_parts = fs::read_dir(folder.join(PARTS))
        .is_ok_and(|parts| parts.flatten().any(|part| part.file_name() != PROGRESS));
    let objection = match read(&folder.join(MANIFEST))? {
        Some(theirs) => manifest::difference(&String::from_utf8_lossy(&theirs), manifest),
        None => {
            let found = published.or(has_parts.then_some(PARTS));
            found.map(|name| format!("it has `{name}` but no `{MANIFEST}`"))
        }
    };
    objection.map_or(Ok(()), |reason| Err(refusal(folder, &reason)))
}

fn refusal(folder: &Path, reason: &str) -> StudyError {
    let folder = folder.display();
    StudyError::new(format!(
        "{folder} holds the results of another study: {reason}; choose another folder"
    ))
}

fn checksum(job: Job, record: &Record) -> u32 {
    crc32fast::hash(&part::encode(job, record))
}

/// Gives nothing if there is no such file.
fn read(path: &Path) -> Result<Option<Vec<u8>>, StudyError> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(StudyError::file("read", path, error)),
    }
}
