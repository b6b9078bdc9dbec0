//! From a file's records to rows.

use super::Csv;
use super::error::{Fault, quoted};
use super::header::{Column, Header};
use super::names::same_name;
use super::notation::Notation;
use super::row::RowReader;
use super::shape::Shape;
use super::source::{Record, Source};
use super::split_values::SplitValues;
use serde::de::DeserializeOwned;

/// What a spreadsheet calls the row that adds up the others.
pub(super) const TOTALS: [&str; 4] = ["total", "totals", "grand total", "sum"];

pub(super) fn rows<Row: DeserializeOwned>(csv: &Csv, source: &Source) -> Result<Vec<Row>, Fault> {
    let header = Header::find(source, Shape::of::<Row>()?, &csv.ignored)?;
    let Record { offset: header_offset, delimiter, .. } = header.record;
    let mut reader = RowReader::new(&header, Notation::new(csv)?);
    let mut split_values = SplitValues::new(&header.record);
    let mut rows = Vec::new();
    for record in source.records(delimiter) {
        record.check_quotes()?;
        let misplaced = |cause| Err(Fault::new(cause).in_row(record.offset));
        if record.offset < header_offset {
            if is_data::<Row>(&record, reader.clone()) {
                return misplaced("this row of data is above the header; move it below");
            }
        } else if record.offset > header_offset {
            if header.is_repeated_by(&record) {
                return misplaced("the header is repeated here; remove this line");
            }
            refuse_unseen_total(&record, &header)?;
            split_values.check::<Row>(&record, &reader);
            rows.push(reader.read(&record)?);
        }
    }
    if rows.is_empty() {
        return Err(Fault::new("there are no rows below the header").in_row(header_offset));
    }
    split_values.finish()?;
    reader.notation.finish(source, delimiter)?;
    Ok(rows)
}

/// A title would read as a row of text fields too, so data must also hold a figure.
fn is_data<Row: DeserializeOwned>(record: &Record, mut reader: RowReader) -> bool {
    record.filled().any(|(column, text)| {
        matches!(reader.header.column(column), Column::Read(_))
            && text.trim_start_matches(['-', '.']).starts_with(char::is_numeric)
    }) && reader.read::<Row>(record).is_ok()
}

/// A program that does not read the label of a row of totals would take the row for data.
fn refuse_unseen_total(record: &Record, header: &Header) -> Result<(), Fault> {
    let (column, label) = record.filled().next().unwrap_or_default();
    let is_total = || TOTALS.iter().any(|total| same_name(label.trim_end_matches(':'), total));
    if matches!(header.column(column), Column::Read(_)) || !is_total() {
        return Ok(());
    }
    let cause = format!(
        "the row {} would be read as data; remove it, or read this column too",
        quoted(label)
    );
    Err(Fault::new(cause).in_row(record.offset).in_column(column))
}
