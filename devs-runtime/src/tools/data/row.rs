//! Gives a record to serde as a struct or a map.

use super::cell::{Cell, Place};
use super::error::{Fault, quoted};
use super::header::{Column, Header};
use super::notation::Notation;
use super::shape::Shape;
use super::source::Record;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess};
use std::collections::BTreeSet;

/// What R, spreadsheets and databases write for a missing value.
const MISSING_MARKS: [&str; 6] = ["NA", "N/A", "n/a", "#N/A", "NULL", "null"];

#[derive(Clone)]
pub(super) struct RowReader<'a> {
    pub header: &'a Header<'a>,
    pub notation: Notation<'a>,
    /// The marks that a column's type has failed to read, and which therefore mean an empty cell.
    missing: BTreeSet<(usize, &'a str)>,
}

impl<'a> RowReader<'a> {
    pub fn new(header: &'a Header, notation: Notation<'a>) -> Self {
        Self { header, notation, missing: BTreeSet::new() }
    }

    pub fn read<Row: DeserializeOwned>(&mut self, record: &Record) -> Result<Row, Fault> {
        // Serde shows a field's type only by asking for its value. So a mark is first offered as
        // a value, since `NA` may be a region, and the row is read again if it is refused.
        loop {
            let entries = Entries { reader: self, record, next_column: 0 };
            let fault = match Row::deserialize(MapAccessDeserializer::new(entries)) {
                Ok(row) => return Ok(row),
                Err(fault) => fault,
            };
            let mark = fault.column.and_then(|column| {
                let mark = MISSING_MARKS.into_iter().find(|&mark| mark == record.cell(column));
                Some((column, mark?))
            });
            if !mark.is_some_and(|mark| self.missing.insert(mark)) {
                return Err(self.locate(fault, record));
            }
        }
    }

    fn is_empty(&self, record: &Record, column: usize) -> bool {
        let text = record.cell(column);
        text.is_empty() || self.missing.contains(&(column, text))
    }

    fn locate(&self, fault: Fault, record: &Record) -> Fault {
        let Some(field) = fault.missing else { return fault.in_row(record.offset) };
        match self.header.position(field) {
            Some(column) => no_value(record, column, field, "the field"),
            None => Fault::new(format!("the header has no column `{field}`; add it"))
                .in_row(self.header.record.offset),
        }
    }
}

fn no_value(record: &Record, column: usize, name: &str, what: &str) -> Fault {
    let problem = match record.cell(column) {
        "" => "empty; fill it in".to_owned(),
        mark => format!("{}: write a value", quoted(mark)),
    };
    let cause = format!("`{name}` is {problem}, or make {what} an Option");
    Fault::new(cause).in_row(record.offset).in_column(column)
}

struct Entries<'a, 'csv> {
    reader: &'a mut RowReader<'csv>,
    record: &'a Record<'a>,
    next_column: usize,
}

impl<'de> MapAccess<'de> for Entries<'_, '_> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Fault> {
        let (header, record) = (self.reader.header, self.record);
        for column in self.next_column..record.width().max(header.columns.len()) {
            self.next_column = column + 1;
            let (name, text) = (header.column(column), record.cell(column));
            let key = match name {
                Column::Read(name) if header.shape == Shape::Map => name,
                // Serde then treats the cell as it does an absent column.
                _ if self.reader.is_empty(record, column) => continue,
                Column::Ignored => continue,
                // Serde skips the other columns, unless the struct denies unknown fields.
                Column::Read(name) | Column::Other(name) => name,
                Column::Unnamed => {
                    let cause = format!(
                        "{} has no column name above it; name the column, or put quotes round a \
                         value that contains {:?}",
                        quoted(text),
                        char::from(record.delimiter)
                    );
                    return Err(Fault::new(cause).in_column(column));
                }
            };
            let key = seed.deserialize(key.as_str().into_deserializer());
            return key.map(Some).map_err(|fault: Fault| fault.in_column(column));
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        let (header, record, column) = (self.reader.header, self.record, self.next_column - 1);
        let Column::Read(name) = header.column(column) else {
            return seed.deserialize(().into_deserializer());
        };
        if self.reader.is_empty(record, column) {
            let none = seed.deserialize(().into_deserializer());
            return none.map_err(|_: Fault| no_value(record, column, name, "the map's value"));
        }
        let (text, place) = (record.cell(column), Place { offset: record.offset, column, name });
        // R puts quotes round all text, the header too, and none round a missing value.
        let is_none = text == "NA" && header.record.is_quoted(column) && !record.is_quoted(column);
        let cell = Cell { text, is_none, place, notation: &mut self.reader.notation };
        seed.deserialize(cell).map_err(|mut fault| {
            // A map takes every column, so words may be labels or remarks that nobody wants.
            if header.shape == Shape::Map && !text.contains(char::is_numeric) {
                let name = quoted(name);
                fault.cause += &format!("; or skip the column with .ignore_columns([{name}])");
            }
            place.fault(text, fault)
        })
    }
}
