//! One replication's record as a file, which shows whether it is whole.

use super::replication::Record;
use super::sheets;

pub(super) fn encode(record: &Record) -> Vec<u8> {
    let rows = record.iter().map(|(name, value)| vec![name.clone(), sheets::exact(*value)]);
    let mut bytes = sheets::csv(rows);
    bytes.extend(format!("crc32,{:08x}\n", crc32fast::hash(&bytes)).bytes());
    bytes
}

pub(super) fn decode(bytes: &[u8]) -> Option<Record> {
    let mut rows = Vec::new();
    for row in csv::ReaderBuilder::new().has_headers(false).from_reader(bytes).records() {
        let row = row.ok()?;
        rows.push((row.get(0)?.to_owned(), row.get(1)?.parse().ok()));
    }
    // The checksum goes by its place, since a derived statistic may have its name.
    rows.pop();
    let record = Record::from_iter(rows);
    // Whatever was cut short or garbled ends in another checksum.
    (encode(&record) == bytes).then_some(record)
}
