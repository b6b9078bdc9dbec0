//! One replication's record as a file, which shows whether it is whole and in its right place.

use super::plan::Job;
use super::record::{Record, Values};
use super::sheets;

pub(super) enum Part {
    Current(Record),
    /// Format 1 has values only.
    Format1(Values),
}

impl Part {
    /// Describes how `record` fails to repeat this part. Since format 1, models and blocks may have
    /// gained statistics.
    pub fn change_to(&self, record: &Record) -> Option<String> {
        match self {
            Self::Current(stored) => record.change_from(stored),
            Self::Format1(values) => record.changed_value(values),
        }
    }
}

pub(super) fn encode(job: Job, record: &Record) -> Vec<u8> {
    let notes = serde_json::to_string(&record.notes).expect("every key is text");
    let head = [vec!["part".to_owned(), job.file_stem()], vec!["notes".to_owned(), notes]];
    with_checksum(head.into_iter().chain(value_rows(&record.values)))
}

/// Gives nothing for a part that is cut short, garbled, or a copy of another job's.
pub(super) fn decode(job: Job, bytes: &[u8]) -> Option<Part> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(bytes);
    let rows: Vec<(String, String)> = reader.deserialize().collect::<Result<_, _>>().ok()?;
    // Rows are known by their place, since a derived statistic may have any of their names.
    let (_checksum, rows) = rows.split_last()?;
    let values = |rows: &[(String, String)]| -> Values {
        rows.iter().map(|(name, value)| (name.clone(), value.parse().ok())).collect()
    };
    if let [_, (_, notes), rows @ ..] = rows
        && let Ok(notes) = serde_json::from_str(notes)
    {
        let record = Record { values: values(rows), notes };
        return (encode(job, &record) == bytes).then_some(Part::Current(record));
    }
    let values = values(rows);
    (with_checksum(value_rows(&values)) == bytes).then_some(Part::Format1(values))
}

fn value_rows(values: &Values) -> impl Iterator<Item = Vec<String>> {
    values.iter().map(|(name, value)| vec![name.clone(), sheets::exact(*value)])
}

fn with_checksum(rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut bytes = sheets::csv(rows);
    bytes.extend(format!("crc32,{:08x}\n", crc32fast::hash(&bytes)).bytes());
    bytes
}
