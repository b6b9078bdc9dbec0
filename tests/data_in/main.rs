//! Loading CSV files.

mod columns;
mod exports;
mod layout;
mod numbers;
mod split_values;
mod times;

use devs_runtime::Time;
use devs_runtime::data::{Csv, DataError};
use serde::{Deserialize, de::DeserializeOwned};

#[derive(Debug, Deserialize, PartialEq)]
struct Rate {
    start_time: Time,
    rate: f64,
}

fn load<Row: DeserializeOwned>(
    bytes: impl AsRef<[u8]>,
    options: impl FnOnce(Csv) -> Csv,
) -> Result<Vec<Row>, DataError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    options(Csv::new(file.path())).load()
}

/// `expected` is what the message says, starting right after the file's name.
#[track_caller]
fn assert_refused<Row: std::fmt::Debug>(result: Result<Row, DataError>, expected: &str) {
    let error = result.unwrap_err();
    let expected = format!("{}{expected}", error.file().display());
    assert!(error.to_string().starts_with(&expected), "{error}\nexpected: {expected}");
}
