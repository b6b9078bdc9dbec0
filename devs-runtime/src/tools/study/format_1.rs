//! A replication as format 1 stored it: a file of names and values, with a checksum.

use super::sheets;

pub(super) type NamedValues = Vec<(String, Option<f64>)>;

/// Gives nothing for a file that is cut short or garbled.
pub(super) fn decode(bytes: &[u8]) -> Option<NamedValues> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(bytes);
    let mut rows: Vec<(String, String)> = reader.deserialize().collect::<Result<_, _>>().ok()?;
    // The checksum is known by its place, since a derived statistic may have its name.
    rows.pop()?;
    let values = Vec::from_iter(rows.into_iter().map(|(name, value)| (name, value.parse().ok())));
    (encode(&values)? == bytes).then_some(values)
}

fn encode(values: &NamedValues) -> Option<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for (name, value) in values {
        writer.write_record([name, &sheets::exact(*value)]).ok()?;
    }
    let mut bytes = writer.into_inner().ok()?;
    bytes.extend(format!("crc32,{:08x}\n", crc32fast::hash(&bytes)).bytes());
    Some(bytes)
}
