//! A study's folder, which several processes may share. `docs/studies.md` gives its format.

use super::page::Look;
use super::plan::{Job, Plan};
use super::replication::Record;
use super::{Results, StudyError, manifest, part, sheets};
use crate::draft::draft;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const MANIFEST: &str = "study.txt";
const REPORT: &str = "report.html";
const PARTS: &str = "parts";

pub(super) struct Folder<'a> {
    path: &'a Path,
    manifest: String,
    /// Made with the first result, so that a study that fails at once leaves the folder free.
    claim: OnceLock<Result<(), StudyError>>,
}

impl<'a> Folder<'a> {
    /// Refuses a folder that belongs to another plan, or that cannot be written.
    pub fn open(path: &'a Path, plan: &Plan) -> Result<Self, StudyError> {
        let folder = Self { path, manifest: manifest::text(plan), claim: OnceLock::new() };
        folder.check_owner()?;
        let usable = fs::create_dir_all(path.join(PARTS)).and_then(|()| draft(path, &[]));
        usable.map_err(|error| StudyError::file("write in", path, error))?;
        Ok(folder)
    }

    fn check_owner(&self) -> Result<(), StudyError> {
        // Results are looked for first, because another task writes its manifest before them.
        let mut published = sheets::FILES.iter().map(|(name, _)| *name).chain([REPORT]);
        let sheet = published.find(|name| self.path.join(name).exists());
        let has_parts =
            fs::read_dir(self.path.join(PARTS)).is_ok_and(|mut parts| parts.next().is_some());
        let path = self.path.join(MANIFEST);
        let objection = match fs::read_to_string(&path) {
            Ok(theirs) => manifest::difference(&theirs, &self.manifest),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let found = sheet.or(has_parts.then_some(PARTS));
                found.map(|name| format!("it has `{name}` but no `{MANIFEST}`"))
            }
            Err(error) => return Err(StudyError::file("read", &path, error)),
        };
        objection.map_or(Ok(()), |reason| Err(self.refusal(&reason)))
    }

    /// Of several processes that try at once, one writes the manifest and the others read it.
    fn claim(&self) -> Result<(), StudyError> {
        let path = self.path.join(MANIFEST);
        let draft = draft(self.path, &[self.manifest.as_bytes()]);
        match draft.and_then(|draft| Ok(draft.persist_noclobber(&path)?)) {
            Ok(_) => Ok(()),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => self.check_owner(),
            Err(error) => Err(StudyError::file("write", &path, error)),
        }
    }

    pub fn refusal(&self, reason: &str) -> StudyError {
        StudyError::new(format!(
            "{} holds the results of another study: {reason}; choose another folder",
            self.path.display()
        ))
    }

    /// The jobs that have a part, whole or not.
    pub fn begun(&self) -> Result<BTreeSet<Job>, StudyError> {
        let parts = self.path.join(PARTS);
        let names = fs::read_dir(&parts).and_then(|entries| {
            entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()
        });
        let names = names.map_err(|error| StudyError::file("read", &parts, error))?;
        let job = |name: &str| {
            let (scenario, replication) = name.strip_suffix(".csv")?.split_once('-')?;
            Some(Job { scenario: scenario.parse().ok()?, replication: replication.parse().ok()? })
        };
        Ok(names.iter().filter_map(|name| job(name.to_str()?)).collect())
    }

    /// A job's record, if its part is whole.
    pub fn load(&self, job: Job) -> Result<Option<Record>, StudyError> {
        self.read(self.part(job), part::decode)
    }

    pub fn load_look(&self, job: Job) -> Result<Option<Look>, StudyError> {
        self.read(self.part(job).with_extension("json"), Look::decode)
    }

    fn read<T>(
        &self,
        path: PathBuf,
        decode: fn(&[u8]) -> Option<T>,
    ) -> Result<Option<T>, StudyError> {
        match fs::read(&path) {
            Ok(bytes) => Ok(decode(&bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(StudyError::file("read", &path, error)),
        }
    }

    pub fn store(&self, job: Job, record: &Record) -> Result<(), StudyError> {
        self.write(self.part(job), &part::encode(record))
    }

    pub fn store_look(&self, job: Job, look: &Look) -> Result<(), StudyError> {
        self.write(self.part(job).with_extension("json"), &look.encode())
    }

    /// Writes in place, so that a kill leaves no stray file. It does not truncate first, so that
    /// two processes with the same job, which write the same bytes, cannot disturb each other.
    fn write(&self, path: PathBuf, bytes: &[u8]) -> Result<(), StudyError> {
        self.claim.get_or_init(|| self.claim()).clone()?;
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let written = file.and_then(|mut file| {
            file.write_all(bytes)?;
            file.set_len(bytes.len() as u64)?;
            file.sync_data()
        });
        written.map_err(|error| StudyError::file("write", &path, error))
    }

    pub fn publish(&self, results: &Results) -> Result<(), StudyError> {
        sheets::FILES.iter().try_for_each(|(name, sheet)| self.replace(name, &sheet(results)))
    }

    pub fn publish_report(&self, page: &str) -> Result<(), StudyError> {
        self.replace(REPORT, page.as_bytes())
    }

    /// The file appears whole or not at all.
    fn replace(&self, name: &str, bytes: &[u8]) -> Result<(), StudyError> {
        let path = self.path.join(name);
        let written = draft(self.path, &[bytes]).and_then(|draft| Ok(draft.persist(&path)?));
        written.map(drop).map_err(|error| StudyError::file("write", &path, error))
    }

    fn part(&self, job: Job) -> PathBuf {
        self.path.join(PARTS).join(format!("{}-{}.csv", job.scenario, job.replication))
    }
}
