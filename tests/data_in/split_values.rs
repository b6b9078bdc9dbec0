//! Rows with more cells than the header.

use crate::{assert_refused, load};
use devs_runtime::Time;
use devs_runtime::data::{DataError, Unit};
use serde::{Deserialize, de::DeserializeOwned};

#[derive(Debug, Deserialize)]
struct Rate {
    #[serde(rename = "from")]
    _from: Time,
    per_hour: f64,
}

#[derive(Debug, Deserialize)]
struct Noted<Note> {
    #[serde(rename = "per_hour")]
    _per_hour: u32,
    #[serde(rename = "note")]
    _note: Note,
}

fn rates<Row: DeserializeOwned>(rows: &str) -> Result<Vec<Row>, DataError> {
    load(format!("From,Per hour,Note\n{rows}"), |csv| csv.unit(Unit::Hours))
}

#[test]
fn a_number_that_a_comma_has_cut_is_an_error() {
    let expected = |line, value| {
        format!(", line {line}, column 2: this row has more cells than the header, so {value:?}")
    };
    for (rows, line, value) in [
        ("8:00,1,200,", 2, "1,200"),
        ("7:00,900,\n8:00,1,200,\n", 3, "1,200"),
        ("7:00,900,,\n8:00,1,200,,\n", 3, "1,200"),
        ("8:00,1,5,", 2, "1,5"),
    ] {
        assert_refused(rates::<Rate>(rows), &expected(line, value));
    }
    assert_refused(rates::<Noted<Option<String>>>("8:00,1,200,"), &expected(2, "1,200"));
    assert_refused(rates::<Noted<String>>("8:00,1,200,"), &expected(2, "1,200"));
}

#[test]
fn text_that_a_comma_has_cut_is_an_error() {
    #[derive(Debug, Deserialize)]
    struct Home {
        #[serde(rename = "town")]
        _town: String,
    }
    let rows = load::<Home>("Name,Town,Note\nSmith, Ada,Leeds,\n", |csv| csv);
    assert_refused(rows, ", line 2, column 1: this row has more cells than the header");
}

#[test]
fn a_spare_comma_at_the_end_of_rows_is_skipped() {
    for (rows, expected) in [("8:00,1,busy,", &[1.0][..]), ("8:00,1,200,\n9:00,2,,", &[1.0, 2.0])] {
        let rates: Vec<_> = rates::<Rate>(rows).unwrap().iter().map(|row| row.per_hour).collect();
        assert_eq!(rates, expected);
    }
    assert_eq!(load::<crate::Rate>("start_time,rate\n1,200,", |csv| csv).unwrap()[0].rate, 200.0);
}
