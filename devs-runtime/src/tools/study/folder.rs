//! A study's folder, which several processes may share. `docs/studies.md` gives its format.

use super::format_1::{self, NamedValues};
use super::inputs::Inputs;
use super::journal::Journal;
use super::page::PlotData;
use super::plan::Job;
use super::progress::{CONFIRMED, JOURNAL, Locked, Progress, Taken};
use super::record::{Record, Records};
use super::share::Share;
use super::shelf::{Shelf, Shelved};
use super::{Results, Study, StudyError, manifest, sheets};
use crate::base::whole_file;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

const MANIFEST: &str = "study.txt";
const REPORT: &str = "report.html";
const PARTS: &str = "parts";
const PROGRESS: &str = "progress";
const FINISHED_REPLICATIONS: &str = "parts/replications.txt";

pub(super) struct Folder<'a> {
    path: &'a Path,
    manifest: String,
    inputs: &'a Inputs,
    share: Share,
    progress: Progress,
    journal: Journal,
    confirmed: Journal,
    /// The replications of the study when it was last finished.
    finished: Shelf,
    of_format_1: BTreeSet<Job>,
    /// Made with the first result, so that a study that fails at once leaves the folder free.
    claim: OnceLock<Result<(), StudyError>>,
}

/// A replication that the folder holds.
pub(super) enum Part {
    /// This program gave it, from these input files.
    Trusted(Arc<Record>),
    Untrusted(Arc<Record>),
    Format1(NamedValues),
}

impl<'a> Folder<'a> {
    /// Refuses a folder that belongs to another plan, or that cannot be written.
    pub fn open(
        path: &'a Path,
        study: &Study<'_>,
        inputs: &'a Inputs,
        share: Share,
    ) -> Result<Self, StudyError> {
        let manifest = manifest::text(&study.plan) + &study.period_settings();
        check_owner(path, &manifest)?;
        published_files().try_for_each(|name| inputs.check_output(&path.join(name)))?;
        let progress = Progress::join(path.join(PARTS).join(PROGRESS), share);
        let progress = progress.map_err(|error| StudyError::file("write in", path, error))?;
        let [journal, confirmed] =
            [JOURNAL, CONFIRMED].map(|name| Journal::new(progress.path().join(name), &manifest));
        Ok(Self {
            of_format_1: jobs_of_format_1(&path.join(PARTS))?,
            finished: read_shelf(&path.join(FINISHED_REPLICATIONS), &manifest)?,
            path,
            manifest,
            inputs,
            share,
            progress,
            journal,
            confirmed,
            claim: OnceLock::new(),
        })
    }

    /// Of several processes that try at once, one writes the manifest and the others read it.
    fn claim(&self) -> Result<(), StudyError> {
        let path = self.path.join(MANIFEST);
        match whole_file::create(&path, self.progress.path(), &[self.manifest.as_bytes()]) {
            Ok(()) => Ok(()),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                check_owner(self.path, &self.manifest)?;
                // It may be of format 1, and what is written next is not.
                self.replace(MANIFEST, |out| out.write_all(self.manifest.as_bytes()))
            }
            Err(error) => Err(StudyError::file("write", &path, error)),
        }
    }

    pub fn path(&self) -> &Path {
        self.path
    }

    /// For temporary files, which are cleared up even after a kill.
    pub fn scratch(&self) -> &Path {
        self.progress.path()
    }

    pub fn refusal(&self, reason: &str) -> StudyError {
        refusal(self.path, reason)
    }

    /// Whether another task of the same launch has already written the results.
    pub fn is_finished(&self) -> bool {
        self.progress.is_finished()
    }

    pub fn stored_jobs(&self) -> Result<BTreeSet<Job>, StudyError> {
        let mut jobs = self.of_format_1.clone();
        jobs.extend(self.finished.replications.keys());
        for journal in [&self.journal, &self.confirmed] {
            journal.look(|shelf| jobs.extend(shelf.replications.keys()))?;
        }
        Ok(jobs)
    }

    /// Takes a job, when no other process has it.
    pub fn take(&self, job: Job) -> Result<Taken, StudyError> {
        self.in_progress(self.progress.take(job))
    }

    /// Takes a job, unless another process has it.
    pub fn try_take(&self, job: Job) -> Result<Option<Taken>, StudyError> {
        self.in_progress(self.progress.try_take(job))
    }

    /// Words a failure to use a locked file.
    fn in_progress<T>(&self, outcome: io::Result<T>) -> Result<T, StudyError> {
        outcome.map_err(|error| StudyError::file("write in", self.progress.path(), error))
    }

    /// A job's replication, if it is there and whole.
    pub fn load(&self, job: Job) -> Result<Option<Part>, StudyError> {
        let of_job = |shelf: &Shelf| shelf.replications.get(&job).cloned();
        let copies =
            [self.journal.look(of_job)?, self.confirmed.look(of_job)?, of_job(&self.finished)];
        let mut copies = copies.iter().flatten();
        let is_trusted =
            |copy: &&Shelved| copy.origin.as_ref().is_some_and(|it| self.inputs.are_those_of(it));
        Ok(if let Some(copy) = copies.clone().find(is_trusted) {
            Some(Part::Trusted(Arc::clone(&copy.record)))
        } else if let Some(copy) = copies.next() {
            Some(Part::Untrusted(Arc::clone(&copy.record)))
        } else if self.of_format_1.contains(&job) {
            let bytes = read(&self.part(job, "csv"))?;
            bytes.and_then(|bytes| format_1::decode(&bytes)).map(Part::Format1)
        } else {
            None
        })
    }

    pub fn load_plot_data(&self, job: Job) -> Result<Option<PlotData>, StudyError> {
        Ok(read(&self.part(job, "json"))?.and_then(|bytes| PlotData::decode(job, &bytes)))
    }

    /// Stores a record that has just been run.
    pub fn store(&self, job: Job, record: &Arc<Record>) -> Result<(), StudyError> {
        self.claim.get_or_init(|| self.claim()).clone()?;
        self.journal.append(|shelf, out| shelf.write(out, job, record, Some(self.inputs.origin())))
    }

    /// Notes that a stored record has just been repeated, so that other tasks need not repeat it.
    pub fn confirm(&self, job: Job, record: &Arc<Record>) -> Result<(), StudyError> {
        let origin = Some(self.inputs.origin());
        self.confirmed.append(|shelf, out| shelf.write(out, job, record, origin))
    }

    pub fn withdraw_confirmations(&self) {
        self.confirmed.remove();
    }

    /// No replication that is stored so far will be trusted again.
    pub fn distrust(&self) -> Result<(), StudyError> {
        [&self.journal, &self.confirmed].iter().try_for_each(|it| it.append(Shelf::write_distrust))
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

    /// Writes the replications in their order, and the CSV files, unless another task just has.
    pub fn publish_sheets(&self, records: &Records, results: &Results) -> Result<(), StudyError> {
        self.claim.get_or_init(|| self.claim()).clone()?;
        let is_there = |name| self.is_finished() && self.path.join(name).exists();
        if !is_there(FINISHED_REPLICATIONS) {
            self.replace(FINISHED_REPLICATIONS, |out| {
                let mut shelf = Shelf::new(&self.manifest);
                records.iter().try_for_each(|(&job, record)| shelf.write(out, job, record, None))
            })?;
        }
        let mut of_format_1 = self.of_format_1.iter().filter(|job| records.contains_key(job));
        of_format_1.try_for_each(|&job| self.remove(&self.part(job, "csv")))?;
        for (name, sheet) in sheets::FILES {
            match sheet(results) {
                Some(_) if is_there(name) => {}
                Some(write) => self.replace(name, |out| write(results, out))?,
                // Format 1 has it at any size, and it would be left beside the compressed one.
                None if name == sheets::REPLICATIONS => self.remove(&self.path.join(name))?,
                None => {}
            }
        }
        Ok(())
    }

    /// Writes the last file, and says whether this process is the first to finish the study.
    pub fn publish_report(&self, page: &str, mut lock: Locked) -> Result<bool, StudyError> {
        self.replace(REPORT, |out| out.write_all(page.as_bytes()))?;
        let is_first = self.in_progress(lock.read())?.is_empty();
        if is_first {
            self.in_progress(lock.write(self.share.name().as_bytes()))?;
        }
        Ok(is_first)
    }

    /// The file appears whole or not at all. What a kill leaves is cleared up by the next process.
    pub fn replace(
        &self,
        name: &str,
        write: impl Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), StudyError> {
        let path = self.path.join(name);
        self.inputs.check_output(&path)?;
        let fill = |file: &File| {
            let mut out = BufWriter::new(file);
            write(&mut out).and_then(|()| out.flush())
        };
        whole_file::replace_with(&path, self.progress.path(), fill)
            .map_err(|error| StudyError::file("write", &path, error))
    }

    fn remove(&self, path: &Path) -> Result<(), StudyError> {
        self.inputs.check_output(path)?;
        if_present(fs::remove_file(path), "remove", path).map(drop)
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

fn jobs_of_format_1(parts: &Path) -> Result<BTreeSet<Job>, StudyError> {
    let names = fs::read_dir(parts).and_then(|entries| {
        entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()
    });
    let names = names.map_err(|error| StudyError::file("read", parts, error))?;
    let job = |name: &str| Job::from_file_stem(name.strip_suffix(".csv")?);
    Ok(names.iter().filter_map(|name| job(name.to_str()?)).collect())
}

fn read_shelf(path: &Path, manifest: &str) -> Result<Shelf, StudyError> {
    let mut shelf = Shelf::new(manifest);
    let read = File::open(path).and_then(|file| shelf.read(BufReader::new(file)));
    if_present(read, "read", path).map(|_| shelf)
}

fn read(path: &Path) -> Result<Option<Vec<u8>>, StudyError> {
    if_present(fs::read(path), "read", path)
}

/// Gives nothing if there is no such file.
fn if_present<T>(
    outcome: io::Result<T>,
    action: &str,
    path: &Path,
) -> Result<Option<T>, StudyError> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(StudyError::file(action, path, error)),
    }
}
