//! Finds values that have been cut in two by a delimiter, for want of quotes.
//!
//! Under `From,Per hour,Note`, the row `8:00,1,200,` has one cell too many. Either `1,200` has been
//! cut, or the file's rows end in a spare comma. Another row as wide, in which nothing can have been
//! cut, shows that it is the spare comma.

use super::DecimalMark;
use super::error::{Fault, quoted};
use super::row::RowReader;
use super::source::Record;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

pub(super) struct SplitValues {
    /// The most cells that a row is known to have without a value being cut.
    sound_width: usize,
    /// By width: the first row that can be read in two ways.
    doubts: BTreeMap<usize, Fault>,
}

impl SplitValues {
    pub fn new(header: &Record) -> Self {
        Self { sound_width: header.width(), doubts: BTreeMap::new() }
    }

    pub fn check<Row: DeserializeOwned>(&mut self, record: &Record, reader: &RowReader) {
        if record.width() > self.sound_width {
            match split_value::<Row>(record, reader) {
                Some(doubt) => drop(self.doubts.entry(record.width()).or_insert(doubt)),
                None => self.sound_width = record.width(),
            }
        }
    }

    /// Raises the first doubt that no other row has settled.
    pub fn finish(mut self) -> Result<(), Fault> {
        let unsettled = self.doubts.split_off(&(self.sound_width + 1)).into_values();
        unsettled.min_by_key(|doubt| doubt.offset).map_or(Ok(()), Err)
    }
}

/// Looks for two neighbouring cells that can be joined, and leave a row that reads.
fn split_value<Row: DeserializeOwned>(record: &Record, reader: &RowReader) -> Option<Fault> {
    let (header, delimiter) = (reader.header, char::from(record.delimiter));
    let (last_read, _) = header.read_columns().last()?;
    (0..=last_read).find_map(|column| {
        let (left, right) = (record.cell(column), record.untrimmed(column + 1));
        if left.is_empty() || right.trim().is_empty() {
            return None;
        }
        let joined = format!("{left}{delimiter}{right}");
        let number = DecimalMark::BOTH.into_iter().find_map(|mark| mark.plain(&joined));
        let value = number.or_else(|| right.starts_with(' ').then(|| joined.clone()))?;
        let mut cells: Vec<_> = (0..record.width()).map(|index| record.cell(index)).collect();
        cells.splice(column..=column + 1, [value.as_str()]);
        // Joining empties the last column. A remark that was left out there is no reason to
        // prefer the row as it stands, so the row is also tried with one.
        let reads = ["", "a remark"].into_iter().any(|last| {
            let (mut cells, last_column) = (cells.clone(), header.columns.len() - 1);
            if cells[last_column].is_empty() {
                cells[last_column] = last;
            }
            reader.clone().read::<Row>(&record.with_cells(cells)).is_ok()
        });
        let cause = format!(
            "this row has more cells than the header, so {} may be one value; if it is, put quotes \
             round it, and otherwise remove the {delimiter:?} at the end of the row",
            quoted(&joined)
        );
        reads.then(|| Fault::new(cause).in_row(record.offset).in_column(column))
    })
}
