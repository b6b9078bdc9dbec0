//! Finds the header and the delimiter, and matches columns to fields.

use super::error::{Fault, quoted};
use super::names::{Names, find_name, resembles, same_name};
use super::shape::Shape;
use super::source::{Record, Source};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The first wins a tie, so that a lone column may hold decimal commas.
const DELIMITERS: [u8; 3] = *b";\t,";
const ROWS_SEARCHED: usize = 50;

pub(super) struct Header<'a> {
    pub record: Record<'a>,
    pub shape: Shape,
    pub columns: Vec<Column>,
}

#[derive(PartialEq)]
pub(super) enum Column {
    /// It fills the field, or the entry of a map, that has this name.
    Read(String),
    /// The struct has no field of this name.
    Other(String),
    /// The caller has said to skip it, or it holds the row labels that pandas and R write first.
    Ignored,
    Unnamed,
}

impl<'a> Header<'a> {
    /// The header is the first of the rows that fit the row type best.
    pub fn find(source: &'a Source, shape: Shape, ignored: &[String]) -> Result<Self, Fault> {
        let candidates =
            DELIMITERS.into_iter().flat_map(|mark| source.records(mark).take(ROWS_SEARCHED));
        let best = candidates.min_by_key(|record| (Reverse(fit(record, shape)), record.offset));
        let expected = match shape {
            Shape::Struct(fields) => format!("the columns {}", fields.join(", ")),
            Shape::Map => "the columns in words".to_owned(),
        };
        let Some(record) = best else {
            return Err(Fault::new(format!("it is empty; add a row that names {expected}")));
        };
        let offset = record.offset;
        if fit(&record, shape) == 0 {
            let first = quoted(record.filled().next().unwrap_or_default().1);
            let cause = format!(
                "found {first}, but no header; add a row that names {expected}, with commas, \
                 semicolons or tabs between them"
            );
            return Err(Fault::new(cause).in_row(offset).in_column(0));
        }
        let columns = columns(&record, shape, ignored).map_err(|fault| fault.in_row(offset))?;
        let header = Self { record, shape, columns };
        if let Shape::Struct(fields) = shape {
            header.check_spelling(fields)?;
        }
        Ok(header)
    }

    /// A field that may be absent would otherwise lose its column without a word.
    fn check_spelling(&self, fields: Names) -> Result<(), Fault> {
        for (index, column) in self.columns.iter().enumerate() {
            let Column::Other(name) = column else { continue };
            let mut absent = fields.iter().filter(|field| self.position(field).is_none());
            if let Some(field) = absent.find(|field| resembles(name, field)) {
                let name = quoted(name);
                let cause = format!(
                    "{name} looks like `{field}`, which has no column; rename it, or skip it with \
                     .ignore_columns([{name}])"
                );
                return Err(Fault::new(cause).in_row(self.record.offset).in_column(index));
            }
        }
        Ok(())
    }

    pub fn column(&self, index: usize) -> &Column {
        self.columns.get(index).unwrap_or(&Column::Unnamed)
    }

    /// The columns that the row type takes, each with its name.
    pub fn read_columns(&self) -> impl Iterator<Item = (usize, &str)> {
        self.columns.iter().enumerate().filter_map(|(index, column)| match column {
            Column::Read(name) => Some((index, name.as_str())),
            _ => None,
        })
    }

    pub fn position(&self, field: &str) -> Option<usize> {
        self.read_columns().find(|&(_, name)| name == field).map(|(index, _)| index)
    }

    pub fn is_repeated_by(&self, record: &Record) -> bool {
        self.record.filled().all(|(index, name)| same_name(record.cell(index), name))
    }
}

/// How much `record` is like a header. It is 0 if it cannot be one.
fn fit(record: &Record, shape: Shape) -> usize {
    let cells = || record.filled().map(|(_, text)| text);
    match shape {
        Shape::Struct(fields) => {
            fields.iter().filter(|field| cells().any(|text| same_name(text, field))).count()
        }
        // A row of bare numbers is data, and a row with nothing past its first cell may be a title.
        Shape::Map => {
            let has_words = cells().any(|text| text.contains(char::is_alphabetic));
            let is_wide = record.filled().any(|(index, _)| index > 0);
            if has_words || record.cell(0).is_empty() { 1 + usize::from(is_wide) } else { 0 }
        }
    }
}

fn columns(record: &Record, shape: Shape, ignored: &[String]) -> Result<Vec<Column>, Fault> {
    let (mut columns, mut names) = (Vec::new(), BTreeSet::new());
    for (index, text) in record.filled() {
        let name = match shape {
            Shape::Struct(fields) => find_name(text, fields),
            Shape::Map => Some(text),
        };
        let column = match name {
            _ if ignored.iter().any(|other| same_name(text, other)) => Column::Ignored,
            Some(name) => Column::Read(name.to_owned()),
            None => Column::Other(text.to_owned()),
        };
        if matches!(column, Column::Read(_)) && !names.insert(name) {
            let cause = format!("{} heads two columns; rename or remove one", quoted(text));
            return Err(Fault::new(cause).in_column(index));
        }
        let is_first = columns.is_empty();
        columns.resize_with(index, || if is_first { Column::Ignored } else { Column::Unnamed });
        columns.push(column);
    }
    Ok(columns)
}
