//! One replication's record as a file, which shows whether it is whole.

use super::replication::Record;
use super::sheets;

/// Names the last row of a part. No statistic is so named, for each has a measure after a dot.
const CHECKSUM: &str = "crc32";

pub(super) fn encode(record: &Record) -> Vec<u8> {
    let rows = record.iter().map(|(name, value)| vec![name.clone(), sheets::exact(*value)]);
    let mut bytes = sheets::csv(rows);
    bytes.extend(format!("{CHECKSUM},{:08x}\n", crc32fast::hash(&bytes)).bytes());
    bytes
}

pub(super) fn decode(bytes: &[u8]) -> Option<Record> {
    let mut record = Record::new();
    for row in csv::ReaderBuilder::new().has_headers(false).from_reader(bytes).records() {
        let row = row.ok()?;
        record.insert(row.get(0)?.to_owned(), row.get(1)?.parse().ok());
    }
    record.remove(CHECKSUM);
    // Whatever was cut short or garbled ends in another checksum.
    (encode(&record) == bytes).then_some(record)
}
