//! CSV, with a row for each event.

use super::{Event, Format, Output};
use crate::Time;
use crate::observe::event::push;
use crate::tools::spreadsheet::push_inert;
use csv::{ByteRecord, Writer};
use std::io;

pub(super) struct Table {
    writer: Writer<Output>,
    /// A whole record takes the writer's fast path.
    row: ByteRecord,
    cell: String,
}

impl Table {
    pub fn new(output: Output) -> io::Result<Self> {
        let mut writer = Writer::from_writer(output);
        writer.write_record(["time", "kind", "path", "port", "to", "value", "next"])?;
        Ok(Self { writer, row: ByteRecord::new(), cell: String::new() })
    }

    fn add_cell(&mut self, fill: impl FnOnce(&mut String)) {
        self.cell.clear();
        fill(&mut self.cell);
        self.row.push_field(self.cell.as_bytes());
    }
}

impl Format for Table {
    fn write(&mut self, event: &Event) -> io::Result<()> {
        let origin = event.origin();
        self.row.clear();
        self.add_cell(|cell| push(cell, event.time));
        // Paths and ports are made of identifiers, which no spreadsheet takes for formulas.
        self.row.extend([event.kind.name(), origin.path, origin.port]);
        self.add_cell(|cell| event.push_receivers(cell));
        self.add_cell(|cell| push_inert(cell, event.value()));
        self.row.push_field(event.next().as_bytes());
        Ok(self.writer.write_byte_record(&self.row)?)
    }

    fn complete(&mut self, _: Time) -> io::Result<()> {
        self.writer.flush()
    }
}
