//! Numbers, clock times and dates as times.

use crate::{Rate, assert_refused, load};
use devs_runtime::Time;
use devs_runtime::data::{Csv, DataError, DecimalMark, Unit};

#[derive(serde::Deserialize)]
struct Row {
    time: Time,
}

type Options = fn(Csv) -> Csv;
const PLAIN: Options = |csv| csv;
const MINUTES: Options = |csv| csv.unit(Unit::Minutes);
const DATED: Options = |csv| csv.unit(Unit::Hours).origin("2024-02-28 06:00");
const ZONED: Options = |csv| csv.unit(Unit::Hours).origin("2024-03-31T00:00+01:00");

fn first(cells: &str, options: Options) -> Result<Time, DataError> {
    Ok(load::<Row>(format!("time\n{cells}\n"), options)?[0].time)
}

#[test]
fn times_convert_exactly() {
    let cases: &[(&str, Options, &str)] = &[
        ("123456789,123456789", PLAIN, "123456789.123456789"),
        ("Never", PLAIN, "never"),
        ("8:30", MINUTES, "510"),
        ("08:30:15,6", MINUTES, "510.26"),
        ("12:05 AM", MINUTES, "5"),
        ("1:00:00 pm", MINUTES, "780"),
        ("7AM", MINUTES, "420"),
        ("7 pm", MINUTES, "1140"),
        ("12 a.m.", MINUTES, "0"),
        ("2024-02-28 7PM", DATED, "13"),
        ("2024/03/01 8:00", DATED, "50"),
        ("2024-01-03", |csv| DATED(csv).date_format("%Y-%d-%m"), "42"),
        ("2 days", MINUTES, "2880"),
        ("7.30", MINUTES, "7.3"),
        ("3/1/24", |csv| DATED(csv).date_format("%m/%d/%y"), "42"),
        ("36:00", |csv| csv.unit(Unit::Days), "1.5"),
        ("0:02", |csv| csv.unit(Unit::Seconds), "120"),
        ("0:40", DATED, "0.666666667"),
        ("2024-03-01", DATED, "42"),
        ("2024-02-29T07:30:00", DATED, "25.5"),
        ("2024-02-28 7:30", DATED, "1.5"),
        ("2024-03-31 12:00+02:00", ZONED, "11"),
        ("01/03/2024 6:00 PM", |csv| DATED(csv).date_format("%d/%m/%Y"), "60"),
        ("3/1/2024", |csv| DATED(csv).date_format("%m/%d/%Y"), "42"),
    ];
    for &(text, options, expected) in cases {
        assert_eq!(first(text, options).unwrap().to_string(), expected, "{text}");
    }
}

#[test]
fn a_doubtful_time_is_refused_with_the_fix() {
    let cases: &[(&str, Options, &str)] = &[
        ("8:30", PLAIN, "state the model's unit"),
        ("2024-03-01", MINUTES, "state the date that is time 0"),
        ("01/02/2024", DATED, ".date_format("),
        ("2024-02-30", DATED, "an ISO date"),
        ("8:60", MINUTES, "a clock time"),
        ("05:30.5", MINUTES, "a clock time"),
        ("13:00 pm", MINUTES, "a clock time"),
        ("08:30+01:00", MINUTES, "a clock time"),
        ("4000000000:00", MINUTES, "beyond the range"),
        ("2024-02-28", DATED, "before the origin"),
        ("2024-03-01T00:00Z", DATED, "UTC offset"),
        ("2024-04-01", ZONED, "UTC offset"),
        ("8:30\n0.375", MINUTES, "line 3, column 1: `time` is \"0.375\": the column starts with"),
        ("24/03/01", DATED, "state the order of day and month"),
        ("13 pm", MINUTES, "a clock time"),
        ("3/1/24", |csv| DATED(csv).date_format("%m/%d/%Y"), "a two-digit year"),
        ("24-03-01", DATED, "a two-digit year"),
        ("3/1/2024", |csv| DATED(csv).date_format("%m/%d/%y"), "fits .date_format(\"%m/%d/%y\")"),
        ("2024-03-01", |csv| DATED(csv).origin("24-03-01"), "the origin is \"24-03-01\""),
        ("8:30", DATED, "counts from 0:00, and not from the origin"),
        ("45352.25", DATED, "the file has no dates"),
        ("1", |csv| csv.origin("1/2/24"), "the origin is \"1/2/24\""),
    ];
    for &(text, options, expected) in cases {
        let message = first(text, options).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_time_with_a_point_among_decimal_commas_is_refused() {
    let expected = ", line 2, column 1: `start_time` is \"7.30\": the file has decimal commas";
    for text in ["start_time;rate\n7.30;1\n8;2,5", "start_time;rate;unread\n7.30;1;2,5"] {
        assert_refused(load::<Rate>(text, MINUTES), expected);
    }
    let stated =
        load::<Rate>("start_time;rate\n7.30;1", |csv| csv.decimal_mark(DecimalMark::Comma));
    assert_refused(stated, expected);
}

#[test]
fn a_date_with_points_among_decimal_commas_is_no_clock_time() {
    let text = "start_time;rate\n01.03.24;2,5";
    for mark in [None, Some(DecimalMark::Comma)] {
        let options = |csv| mark.into_iter().fold(DATED(csv), Csv::decimal_mark);
        let rows = load::<Rate>(text, |csv| options(csv).date_format("%d.%m.%y")).unwrap();
        assert_eq!(rows, [Rate { start_time: Time::new(42), rate: 2.5 }]);
    }
}

#[test]
fn other_formats_give_a_time_as_a_number() {
    assert_eq!(serde_json::from_str::<Row>(r#"{"time": 2.5}"#).unwrap().time, Time::new(2.5));
}
