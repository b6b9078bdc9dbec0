//! A file's text, and its records.

use super::DataError;
use super::error::{Fault, quoted};
use encoding_rs::Encoding;
use std::fs::File;
use std::io::Read;
use std::path::Path;

const MOST_MEBIBYTES: u64 = 256;

pub(super) struct Source<'a> {
    path: &'a Path,
    /// The name of the encoding, as the caller gave it.
    encoding: &'a str,
    text: String,
}

pub(super) struct Record<'a> {
    /// Where it starts in the text.
    pub offset: usize,
    pub delimiter: u8,
    written: &'a str,
    cells: csv::StringRecord,
}

impl<'a> Source<'a> {
    pub fn read(path: &'a Path, encoding: &'a str) -> Result<Self, DataError> {
        let mut source = Self { path, encoding, text: String::new() };
        source.fill().map_err(|fault| source.error(fault))?;
        Ok(source)
    }

    fn fill(&mut self) -> Result<(), Fault> {
        let (most, mut bytes) = (MOST_MEBIBYTES << 20, Vec::new());
        let length = File::open(self.path)
            .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
            .map_err(Fault::new)?;
        if length as u64 > most {
            return Err(Fault::new(format!("it is larger than {MOST_MEBIBYTES} MiB; split it")));
        }
        #[cfg(feature = "study")]
        crate::study::note_input(self.path, &bytes);
        self.decode(&bytes)
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let stated =
            Encoding::for_label_no_replacement(self.encoding.as_bytes()).ok_or_else(|| {
                let name = quoted(self.encoding);
                Fault::new(format!(
                    "no encoding is named {name}; use a name such as \"windows-1252\""
                ))
            })?;
        let (text, encoding, malformed) = stated.decode(bytes);
        self.text = text.into_owned();
        if malformed {
            let fault = Fault::new(format!(
                "this is not {} text; state the file's encoding, as in \
                 .encoding(\"windows-1252\"), or save it as \"CSV UTF-8\"",
                encoding.name()
            ));
            return Err(Fault { offset: self.text.find(char::REPLACEMENT_CHARACTER), ..fault });
        }
        Ok(())
    }

    /// The records that have something in them.
    pub fn records(&self, delimiter: u8) -> impl Iterator<Item = Record<'_>> {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(self.text.as_bytes());
        let records = std::iter::from_fn(move || {
            let (start, mut cells) = (reader.position().byte() as usize, csv::StringRecord::new());
            let found = reader.read_record(&mut cells).expect("the text is UTF-8, and in memory");
            let end = reader.position().byte() as usize;
            let written = self.text[start..end].trim_start_matches(['\r', '\n']);
            found.then_some(Record { offset: end - written.len(), delimiter, written, cells })
        });
        records.filter(|record| record.filled().next().is_some())
    }

    pub fn error(&self, fault: Fault) -> DataError {
        // The csv crate's own count misses lone carriage returns and skipped lines.
        let line = fault.offset.map(|offset| {
            let before = &self.text[..offset];
            1 + before.matches(['\r', '\n']).count() - before.matches("\r\n").count()
        });
        let column = fault.column.map(|index| index + 1);
        DataError { file: self.path.to_owned(), line, column, cause: fault.cause }
    }
}

impl Record<'_> {
    /// How many cells it has, blank ones included.
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// A cell's text, trimmed. A short row is empty beyond its end.
    pub fn cell(&self, column: usize) -> &str {
        self.untrimmed(column).trim()
    }

    pub fn untrimmed(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    /// The csv crate drops the quotes, so this steps over the earlier cells as they were written.
    pub fn is_quoted(&self, column: usize) -> bool {
        let has_quote = |at| self.written.as_bytes().get(at) == Some(&b'"');
        has_quote(self.cells.iter().take(column).fold(0, |at, text| {
            let quotes = if has_quote(at) { 2 + text.matches('"').count() } else { 0 };
            at + text.len() + quotes + 1
        }))
    }

    /// Another reading of the same line.
    pub fn with_cells(&self, cells: Vec<&str>) -> Self {
        Self { cells: cells.into(), ..*self }
    }

    /// The cells that are not blank, trimmed, each with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(str::trim).enumerate().filter(|(_, text)| !text.is_empty())
    }

    /// The csv crate lets a stray quote swallow the rows after it.
    pub fn check_quotes(&self) -> Result<(), Fault> {
        for (column, text) in self.cells.iter().enumerate() {
            let closed = || self.written.contains(&format!("\"{}\"", text.replace('"', "\"\"")));
            if text.contains(['\r', '\n']) && !closed() {
                let text = quoted(text);
                let cause = format!("the quote before {text} is not closed; close or remove it");
                return Err(Fault::new(cause).in_row(self.offset).in_column(column));
            }
        }
        Ok(())
    }
}
