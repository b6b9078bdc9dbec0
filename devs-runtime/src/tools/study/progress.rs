//! The folder `parts/progress`, which exists while a study is unfinished.
//!
//! Its journals hold the finished replications, each with the program and input files that gave it.
//! A replication that is under way has a locked file, so that processes share the work, and the lock
//! of one that is killed is released.

use super::plan::Job;
use super::share::Share;
use fs4::{FileExt, TryLockError};
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// Every process that is working in the folder has a shared lock on this file.
const PRESENT: &str = "present";
/// Is locked while the results are written, and then says who wrote them.
const FINISHED: &str = "finished";
/// The replications that were run for the first time.
pub(super) const JOURNAL: &str = "journal";
/// The stored replications that were run again, with the same values.
pub(super) const CONFIRMED: &str = "confirmed";

pub(super) struct Progress {
    path: PathBuf,
    present: File,
    share: Share,
}

/// A file that no other process or thread can lock until this is dropped.
pub(super) struct Locked(File);

/// The right to run a job. Whoever takes it must then look whether the job has been stored.
pub(super) struct Taken {
    path: PathBuf,
    _lock: Locked,
}

impl Progress {
    /// Joins the processes that are working in the folder. The first clears up after earlier ones.
    pub fn join(path: PathBuf, share: Share) -> io::Result<Self> {
        loop {
            fs::create_dir_all(&path)?;
            let present = match open(&path.join(PRESENT)) {
                // The last process to leave has just removed the folder.
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                present => present?,
            };
            let progress = Self { path: path.clone(), present, share };
            if try_lock(&progress.present) && progress.is_in_place() {
                progress.clear_up(|finisher| !share.is_in_array_with(finisher));
            }
            let _ = FileExt::unlock(&progress.present);
            let _ = FileExt::lock_shared(&progress.present);
            if progress.is_in_place() {
                return Ok(progress);
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Waits for any other process that has the job.
    pub fn take(&self, job: Job) -> io::Result<Taken> {
        let path = self.path.join(job.file_stem());
        Ok(Taken { _lock: Locked::wait_for(open(&path)?), path })
    }

    /// Gives nothing if another process has the job.
    pub fn try_take(&self, job: Job) -> io::Result<Option<Taken>> {
        let path = self.path.join(job.file_stem());
        let file = open(&path)?;
        Ok(try_lock(&file).then(|| Taken { _lock: Locked(file), path }))
    }

    /// The right to write the results. It is empty until [`Share::name`] is written in it.
    pub fn lock_results(&self) -> io::Result<Locked> {
        open(&self.path.join(FINISHED)).map(Locked::wait_for)
    }

    pub fn is_finished(&self) -> bool {
        self.finisher().is_some()
    }

    fn finisher(&self) -> Option<String> {
        fs::read_to_string(self.path.join(FINISHED)).ok().filter(|name| !name.is_empty())
    }

    /// Whether the file that this process has open has not been removed meanwhile.
    fn is_in_place(&self) -> bool {
        let ours = self.present.try_clone().and_then(Handle::from_file);
        ours.is_ok_and(|ours| Handle::from_path(self.path.join(PRESENT)).is_ok_and(|it| it == ours))
    }

    /// Removes half-written files. If there is no journal, or the study is finished and `expired`
    /// says so of its finisher, it removes the rest too, and returns true. What cannot be removed
    /// is left for the next time.
    fn clear_up(&self, expired: impl Fn(&str) -> bool) -> bool {
        let is_spent = self.finisher().is_some_and(|finisher| expired(&finisher))
            || [JOURNAL, CONFIRMED].iter().all(|name| !self.path.join(name).exists());
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_of_jobs =
                [JOURNAL, CONFIRMED].contains(&&*name) || Job::from_file_stem(&name).is_some();
            if ![PRESENT, FINISHED].contains(&&*name) && (is_spent || !is_of_jobs) {
                let _ = fs::remove_file(entry.path());
            }
        }
        if is_spent {
            // Last, so that a kill meanwhile cannot make a finished study look unfinished.
            let _ = fs::remove_file(self.path.join(FINISHED));
        }
        is_spent
    }
}

/// The last process to leave clears up. The journals of a job array stay, for its jobs that have
/// not started yet: each of those would otherwise run the whole study again.
impl Drop for Progress {
    fn drop(&mut self) {
        let _ = FileExt::unlock(&self.present);
        if try_lock(&self.present)
            && self.is_in_place()
            && self.clear_up(|_| !self.share.is_in_array())
        {
            let _ = fs::remove_file(self.path.join(PRESENT));
            let _ = fs::remove_dir(&self.path);
        }
        let _ = FileExt::unlock(&self.present);
    }
}

impl Drop for Taken {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Locked {
    pub fn wait_for(file: File) -> Self {
        let _ = FileExt::lock(&file);
        Self(file)
    }

    pub fn file(&self) -> &File {
        &self.0
    }

    pub fn read(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.0.rewind()?;
        self.0.read_to_end(&mut bytes).map(|_| bytes)
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.rewind()?;
        self.0.write_all(bytes)?;
        self.0.set_len(bytes.len() as u64)
    }
}

/// Closing the file would not release the lock while a child process has a copy of it.
impl Drop for Locked {
    fn drop(&mut self) {
        let _ = FileExt::unlock(&self.0);
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Locks only save work, so on a file system that has none every attempt counts as a success.
fn try_lock(file: &File) -> bool {
    !matches!(FileExt::try_lock(file), Err(TryLockError::WouldBlock))
}
