//! A buffered file whose ending can be taken back.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};

const BUFFER_BYTES: usize = 1 << 16;

pub(super) struct Output {
    file: BufWriter<File>,
    /// What closes the file for now. Whatever is written next goes in its place.
    ending: String,
}

impl Output {
    pub fn to(file: &File) -> io::Result<Self> {
        let file = BufWriter::with_capacity(BUFFER_BYTES, file.try_clone()?);
        Ok(Self { file, ending: String::new() })
    }

    /// Flushes, with an ending. The file must be no shorter than it was with the last one.
    pub fn end_with(&mut self, ending: &str) -> io::Result<()> {
        if self.ending != ending {
            self.write_all(ending.as_bytes())?;
            self.ending.push_str(ending);
        }
        self.flush()
    }

    pub fn start_again(&mut self) -> io::Result<()> {
        self.ending.clear();
        self.flush()?;
        empty(self.file.get_ref())
    }

    #[inline]
    fn take_back_ending(&mut self) -> io::Result<()> {
        if !self.ending.is_empty() {
            self.file
                .seek(SeekFrom::Current(-(self.ending.len() as i64)))
                .map_err(cannot_go_back)?;
            self.ending.clear();
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.take_back_ending()?;
        self.file.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub(super) fn empty(mut file: &File) -> io::Result<()> {
    file.rewind().map_err(cannot_go_back)?;
    file.set_len(0)
}

#[cold]
fn cannot_go_back(error: io::Error) -> io::Error {
    let cause = format!("continuing the run means rewriting, which a pipe does not allow: {error}");
    io::Error::new(error.kind(), cause)
}
