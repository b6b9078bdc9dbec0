//! A file to which several processes add replications, and from which they learn of each other's.

use super::StudyError;
use super::progress::Locked;
use super::shelf::Shelf;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

pub(super) struct Journal {
    path: PathBuf,
    manifest: String,
    /// What has been read, and its length in bytes.
    read: Mutex<(Shelf, u64)>,
}

impl Journal {
    /// The file is made with its first line.
    pub fn new(path: PathBuf, manifest: &str) -> Self {
        Self { path, manifest: manifest.to_owned(), read: (Shelf::new(manifest), 0).into() }
    }

    /// Lends what the file now holds.
    pub fn look<T>(&self, look: impl FnOnce(&Shelf) -> T) -> Result<T, StudyError> {
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        match self.catch_up(&mut read, false) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(StudyError::file("read", &self.path, error))
            }
            _ => Ok(look(&read.0)),
        }
    }

    pub fn append(
        &self,
        write: impl FnOnce(&mut Shelf, &mut dyn Write) -> io::Result<()>,
    ) -> Result<(), StudyError> {
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        let appended = self.catch_up(&mut read, true).and_then(|locked| {
            // This ends any line that a kill has cut short.
            let mut lines = vec![b'\n'];
            write(&mut read.0, &mut lines)?;
            locked.file().write_all(&lines)?;
            read.1 += lines.len() as u64;
            Ok(())
        });
        appended.map_err(|error| StudyError::file("write", &self.path, error))
    }

    /// What cannot be removed is left for whoever clears up.
    pub fn remove(&self) {
        let _ = fs::remove_file(&self.path);
    }

    /// Takes the file, and reads what other processes have added.
    fn catch_up(&self, (shelf, length): &mut (Shelf, u64), create: bool) -> io::Result<Locked> {
        let file = File::options().read(true).append(true).create(create).open(&self.path)?;
        let locked = Locked::wait_for(file);
        let (mut file, present_length) = (locked.file(), locked.file().metadata()?.len());
        if present_length < *length {
            (*shelf, *length) = (Shelf::new(&self.manifest), 0);
        }
        if present_length > *length {
            file.seek(SeekFrom::Start(*length))?;
            shelf.read(BufReader::new(file))?;
            *length = file.stream_position()?;
        }
        Ok(locked)
    }
}
