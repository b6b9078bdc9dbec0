//! The formats that a `Trace` has too.

use super::{Event, Format, Output};
use crate::Time;
use crate::observe::columns::Columns;
use crate::observe::sequence::Sequence;
use std::io::{self, Write};

/// Lines are aligned a page at a time.
const LINES_PER_PAGE: usize = 2_000;

pub(super) struct Lines {
    output: Output,
    columns: Columns,
    lines: usize,
    page: String,
}

impl Lines {
    pub fn new(output: Output) -> Self {
        Self { output, columns: Columns::default(), lines: 0, page: String::new() }
    }

    fn turn_page(&mut self) -> io::Result<()> {
        self.lines = 0;
        self.page.clear();
        self.columns.print(&mut self.page);
        self.output.write_all(self.page.as_bytes())
    }
}

impl Format for Lines {
    fn write(&mut self, event: &Event) -> io::Result<()> {
        self.columns.add(event);
        self.lines += 1;
        if self.lines == LINES_PER_PAGE { self.turn_page() } else { Ok(()) }
    }

    fn complete(&mut self, _: Time) -> io::Result<()> {
        self.turn_page()?;
        self.output.flush()
    }
}

pub(super) struct Diagram {
    output: Output,
    sequence: Sequence,
    written: usize,
}

impl Diagram {
    pub fn new(output: Output) -> Self {
        Self { output, sequence: Sequence::new(), written: 0 }
    }
}

impl Format for Diagram {
    fn write(&mut self, event: &Event) -> io::Result<()> {
        self.sequence.add(event);
        Ok(())
    }

    fn complete(&mut self, _: Time) -> io::Result<()> {
        let text = self.sequence.text.as_bytes();
        if self.written < text.len() {
            self.output.write_all(&text[self.written..])?;
            self.written = text.len();
        }
        self.output.end_with(&self.sequence.ending())
    }
}
