//! Files as pandas and R write them by default.

use crate::{Rate, assert_refused, load};
use devs_runtime::Time;
use devs_runtime::data::Unit;
use serde::Deserialize;

#[derive(Debug, Deserialize, PartialEq)]
struct Visit {
    region: Option<String>,
    head_count: Option<u32>,
    stay: Option<Time>,
    urgent: Option<bool>,
    #[serde(default)]
    cost: f64,
}

#[test]
fn pandas_and_r_files_load() {
    let visit = |region: Option<&str>, head_count, stay: Option<i32>, urgent, cost| Visit {
        region: region.map(String::from),
        head_count,
        stay: stay.map(Time::new),
        urgent,
        cost,
    };
    let expected = [
        visit(Some("NA"), Some(100_000), Some(1590), Some(true), 2.5),
        visit(None, None, None, None, 0.0),
        visit(Some("EU"), Some(3), Some(0), Some(false), 1.0),
    ];
    let pandas = ",region,head count,stay,urgent,cost\n\
        0,NA,100000.0,1 days 02:30:00,1.0,2.5\n1,,,,,\n2,EU,3.0,0 days 00:00:00,0.0,1.0\n";
    let r = "\"\",\"region\",\"head.count\",\"stay\",\"urgent\",\"cost\"\n\
        \"1\",\"NA\",1e+05,1590,TRUE,2.5\n\"a \"\"b\"\"\",NA,NA,NA,NA,NA\n\"3\",\"EU\",3,0,FALSE,1\n";
    let r_with_decimal_commas = r.replace(',', ";").replace("2.5", "2,5");
    for text in [pandas, r, &r_with_decimal_commas] {
        assert_eq!(load::<Visit>(text, |csv| csv.unit(Unit::Minutes)).unwrap(), expected, "{text}");
    }
}

#[test]
fn na_is_a_value_to_a_type_that_can_read_it() {
    #[derive(Debug, Deserialize, PartialEq)]
    enum Region {
        Na,
    }
    #[derive(Debug, Deserialize)]
    struct Sale {
        region: Option<Region>,
    }
    let rows = load::<Sale>("region\nNULL\nNA\n", |csv| csv).unwrap();
    assert_eq!([&rows[0].region, &rows[1].region], [&None, &Some(Region::Na)]);
}

#[test]
fn a_missing_value_is_an_error_where_one_is_needed() {
    assert_refused(
        load::<Rate>("start_time,rate\n0,NA\n", |csv| csv),
        ", line 2, column 2: `rate` is \"NA\": write a value, or make the field an Option",
    );
}

#[test]
fn a_whole_number_may_have_a_point_or_an_exponent() {
    #[derive(Debug, Deserialize)]
    struct Stock {
        count: i64,
    }
    let count = |text| load::<Stock>(format!("count\n{text}"), |csv| csv).map(|rows| rows[0].count);
    for (text, value) in [
        ("1e+05", 100_000),
        ("1.234e+05", 123_400),
        ("-2,5E1", -25),
        ("1200e-2", 12),
        ("-0.0", 0),
        ("9.007199254740993e+15", (1 << 53) + 1),
    ] {
        assert_eq!(count(text).unwrap(), value, "{text}");
    }
    for text in ["1e-05", "1.25e1", "1e19", "1e999999999", "3.0000000000000001"] {
        let expected = format!(", line 2, column 1: `count` is {text:?}: write a whole number");
        assert_refused(count(text), &expected);
    }
}
