//! Reads a table whose columns are known only when the program runs, as those of a study's
//! parameters are. Each cell becomes the text that Rust parses.

use super::cell::{Place, truth};
use super::error::{Fault, quoted};
use super::header::{Column, Header};
use super::names::{Names, same_name};
use super::notation::Notation;
use super::shape::Shape;
use super::source::{Record, Source};
use super::table::TOTALS;
use super::{Csv, DataError, DecimalMark};
use crate::base::wording::unknown;

/// A column of one of these names, or its plural, is for people.
const NOTES: [&str; 4] = ["note", "remark", "comment", "description"];

/// Says why a column cannot have this text, if it cannot.
pub(crate) type Check = fn(&str) -> Result<(), String>;

impl Csv {
    /// Gives `take` each row: for each of `names`, its cell if the file has that column. Any other
    /// column is refused, unless it holds notes.
    pub(crate) fn load_texts(
        &self,
        names: Names,
        checks: &[Check],
        take: &mut dyn FnMut(Vec<Option<String>>) -> Result<(), String>,
    ) -> Result<(), DataError> {
        let loaded = Source::read(&self.path, &self.encoding).and_then(|source| {
            rows(self, &source, names, checks, take).map_err(|fault| source.error(fault))
        });
        loaded.map_err(|error| DataError { cause: without_settings(error.cause), ..error })
    }
}

/// Whoever gives such a file has no `Csv` to change.
fn without_settings(cause: String) -> String {
    let advice = [
        ("state .decimal_mark(", "write it with no thousands mark, and not with three decimals"),
        ("state the file's encoding", "save it as \"CSV UTF-8\""),
        ("rename it, or skip it", "rename it"),
    ];
    let reworded =
        advice.iter().find_map(|(old, new)| Some(cause.split_once(old)?.0.to_owned() + new));
    reworded.unwrap_or(cause)
}

fn rows(
    csv: &Csv,
    source: &Source<'_>,
    names: Names,
    checks: &[Check],
    take: &mut dyn FnMut(Vec<Option<String>>) -> Result<(), String>,
) -> Result<(), Fault> {
    let header = Header::find(source, Shape::Struct(names), &[])?;
    let Record { offset: header_offset, delimiter, .. } = header.record;
    for (index, column) in header.columns.iter().enumerate() {
        if let Column::Other(name) = column
            && !NOTES.iter().any(|note| same_name(name.trim_end_matches(['s', 'S']), note))
        {
            let fault = Fault::new(
                unknown("parameter", name, names) + "; a column to skip is named `notes`",
            );
            return Err(fault.in_row(header_offset).in_column(index));
        }
    }
    let read = |record: &Record<'_>, notation: &mut Notation<'_>| {
        let cells = names.iter().zip(checks).map(|(name, &check)| {
            let Some(column) = header.position(name) else { return Ok(None) };
            let (text, place) =
                (record.cell(column), Place { offset: record.offset, column, name });
            value(text, check, place, notation).map(Some).map_err(|fault| place.fault(text, fault))
        });
        cells.collect::<Result<Vec<_>, _>>()
    };
    let below = || source.records(delimiter).filter(|record| record.offset > header_offset);
    let narrowest = below().map(|record| record.width()).min();
    let no_rows = || Fault::new("there are no rows below the header").in_row(header_offset);
    let (width, mut notation) =
        (narrowest.ok_or_else(no_rows)?.max(header.record.width()), Notation::new(csv)?);
    for record in source.records(delimiter).filter(|record| record.offset != header_offset) {
        record.check_quotes()?;
        let in_row = |cause: String| Fault::new(cause).in_row(record.offset);
        if record.offset < header_offset {
            // A title has no number in a cell of its own.
            let has_number = record.filled().any(|(_, text)| is_number(text));
            if has_number && read(&record, &mut notation.clone()).is_ok() {
                return Err(in_row("this row of data is above the header; move it below".into()));
            }
        } else {
            misfit(&record, &header, width).map(in_row).map_or(Ok(()), Err)?;
            take(read(&record, &mut notation)?).map_err(in_row)?;
        }
    }
    notation.finish(source, delimiter)
}

/// Why a row below the header is not one of data, if it is not.
fn misfit(record: &Record<'_>, header: &Header<'_>, width: usize) -> Option<String> {
    let label = record.filled().next().unwrap_or_default().1;
    let is_unnamed = |(column, _)| *header.column(column) == Column::Unnamed;
    if header.is_repeated_by(record) {
        Some("the header is repeated here; remove this line".to_owned())
    } else if TOTALS.iter().any(|total| same_name(label.trim_end_matches(':'), total)) {
        Some(format!("the row {} would be read as data; remove it", quoted(label)))
    } else if record.width() > width || record.filled().any(is_unnamed) {
        Some(format!(
            "this row has more cells than the header has names; put quotes round a value that \
             contains {:?}",
            char::from(record.delimiter)
        ))
    } else {
        None
    }
}

/// The check is all that shows a column's type, so it is tried on a word and on a fraction.
fn value(text: &str, check: Check, place: Place, notation: &mut Notation) -> Result<String, Fault> {
    let accepts = |text: &str| check(text).is_ok();
    let text = if text.is_empty() || accepts("any words") {
        return Ok(text.replace("\r\n", "\n"));
    } else if is_number(text) && accepts("0.5") {
        notation.number(text, place)?
    } else if accepts(text) {
        text.to_owned()
    } else if accepts("true") {
        truth(text).map_or(text.to_owned(), |truth| truth.to_string())
    } else if is_number(text) {
        notation.whole_number(text, place)?
    } else {
        text.to_owned()
    };
    check(&text).map(|()| text).map_err(Fault::new)
}

fn is_number(text: &str) -> bool {
    DecimalMark::BOTH.iter().any(|mark| mark.plain(text).is_some())
}
