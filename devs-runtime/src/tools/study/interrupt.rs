//! Ends a study program on Ctrl-C, with its finished replications kept.

use super::console::tell;
use super::folder::Folder;
use super::inputs::Inputs;
use super::plan::Job;
use super::record::{Record, Records};
use super::share::Share;
use super::{Study, StudyError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, RwLock, mpsc};

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// Lets Ctrl-C end the program without losing a finished replication or cutting a file short.
#[derive(Default)]
pub(super) struct Interruption {
    /// Shared by those who are writing to the folder.
    writing: RwLock<()>,
    /// The records of a study that has no folder.
    unsaved: Mutex<Records>,
}

impl Interruption {
    /// Ctrl-C waits until `write` has returned.
    pub fn postponed_during<T>(&self, write: impl FnOnce() -> T) -> T {
        let _writing = self.writing.read();
        write()
    }

    /// Keeps a record, to be saved in a new folder on Ctrl-C.
    pub fn keep(&self, job: Job, record: &Arc<Record>) {
        self.unsaved.lock().unwrap_or_else(PoisonError::into_inner).insert(job, record.clone());
    }

    /// Runs `work`. Ctrl-C ends the process meanwhile, without waiting for a long replication.
    pub fn watch<T>(
        &self,
        study: &Study<'_>,
        inputs: &Inputs,
        on_interrupt: impl FnOnce() + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        let (sender, interrupted) = mpsc::channel();
        let signal = sender.clone();
        // This fails, as it should, if the signal is ignored or already has a handler.
        let _ = ctrlc::try_set_handler(move || {
            if signal.send(true).is_err() {
                std::process::exit(INTERRUPTED);
            }
        });
        std::thread::scope(|scope| {
            scope.spawn(move || {
                if interrupted.recv() == Ok(true) {
                    let _no_more_writing = self.writing.write();
                    on_interrupt();
                    match self.save(study, inputs) {
                        Ok(advice) => tell(format!("Interrupted. {advice}")),
                        Err(error) => tell(format!("Interrupted.\nerror: {error}")),
                    }
                    std::process::exit(INTERRUPTED);
                }
            });
            let _done = Done(sender);
            work()
        })
    }

    /// Saves the replications that have no folder, and says where all are and how to continue.
    fn save(&self, study: &Study<'_>, inputs: &Inputs) -> Result<String, StudyError> {
        let advice = |folder: &Path| {
            let folder = folder.display();
            format!("The finished replications are in {folder}. To continue, run the same command")
        };
        if let Some(folder) = &study.out {
            return Ok(format!("{} again.", advice(folder)));
        }
        let records = self.unsaved.lock().unwrap_or_else(PoisonError::into_inner);
        if records.is_empty() {
            return Ok("No replication had finished.".to_owned());
        }
        let path = new_folder()?;
        let folder = Folder::open(&path, study, inputs, Share::WHOLE)?;
        records.iter().try_for_each(|(&job, record)| folder.store(job, record))?;
        Ok(format!("{} with `--out {}`.", advice(&path), path.display()))
    }
}

fn new_folder() -> Result<PathBuf, StudyError> {
    let made = tempfile::Builder::new().prefix("interrupted-").tempdir_in(".");
    let made = made.map_err(|error| StudyError::file("write in", Path::new("."), error))?;
    Ok(made.keep().file_name().unwrap_or_default().into())
}

/// Releases the watching thread, also when the work panics.
struct Done(mpsc::Sender<bool>);

impl Drop for Done {
    fn drop(&mut self) {
        let _ = self.0.send(false);
    }
}
