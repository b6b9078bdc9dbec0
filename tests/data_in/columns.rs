//! Columns that the row type lacks, and rows as maps.

use crate::{Rate, assert_refused, load};
use devs_runtime::Time;
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};

#[derive(Debug, Deserialize, PartialEq)]
struct Job {
    id: u32,
    priority: Option<u8>,
}

#[test]
fn a_log_loads_without_naming_its_other_columns() {
    let names: String = (0..15).map(|column| format!("sensor {column},")).collect();
    let text = format!("{names}start_time,rate,date,date\n{}2,4,x,y\n", "\"a, b\",".repeat(15));
    assert_eq!(
        load::<Rate>(text, |csv| csv).unwrap(),
        [Rate { start_time: Time::new(2), rate: 4.0 }]
    );
}

#[test]
fn a_column_that_looks_like_an_absent_field_is_an_error() {
    for name in ["priorty", "Prioirty", "prioritet", "Priority (1-5)"] {
        let text = format!("id,{name}\n1,2\n");
        let expected = format!(", line 1, column 2: {name:?} looks like `priority`");
        assert_refused(load::<Job>(&text, |csv| csv), &expected);
        let rows = load::<Job>(&text, |csv| csv.ignore_columns([name])).unwrap();
        assert_eq!(rows, [Job { id: 1, priority: None }]);
    }
    for (text, priority) in [("id,price\n1,2", None), ("id,priorty,priority\n1,2,3", Some(3))] {
        assert_eq!(load::<Job>(text, |csv| csv).unwrap(), [Job { id: 1, priority }]);
    }
}

#[test]
fn a_struct_may_deny_other_columns() {
    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Strict {
        id: u32,
    }
    let text = "id,note\n1,x\n";
    assert_refused(load::<Strict>(text, |csv| csv), ", line 2, column 2: unknown field `note`");
    assert_eq!(load::<Strict>(text, |csv| csv.ignore_columns(["note"])).unwrap()[0].id, 1);
}

#[test]
fn a_total_is_not_data_when_its_label_goes_unread() {
    let text = "name,id\nAda,1\nBen,2\nTotal:,3\n";
    assert_refused(load::<Job>(text, |csv| csv), ", line 4, column 1: the row \"Total:\"");
    assert_eq!(load::<BTreeMap<String, String>>(text, |csv| csv).unwrap().len(), 3);
}

#[test]
fn rows_load_as_maps() {
    for text in [
        "north,south,east\n2,0,5\n3,1,4\n",
        "north,south,east\n2,0,5,\n3,1,4,\n",
        "\"Trips, by gate\",,\n\nnorth,south,east\n2,0,5\n3,1,4\n",
        "sep=;\nnorth;south;east\n2,0;0,0;5,0\n3,0;1,0;4,0\n",
        "\tnorth\tsouth\teast\n0\t2\t0\t5\n1\t3\t1\t4\n",
        "Day,north,south,east\nMonday,2,0,5\nTuesday,3,1,4\n",
    ] {
        let rows = load::<HashMap<String, u32>>(text, |csv| csv.ignore_columns(["day"])).unwrap();
        let total = |name: &str| rows.iter().map(|row| row[name]).sum::<u32>();
        assert_eq!(["north", "south", "east"].map(total), [5, 1, 9], "{text:?}");
        assert!(rows.iter().all(|row| row.len() == 3), "{text:?}");
    }
    let rows = load::<BTreeMap<String, f64>>("Minutes\n12,5\n7,25\n", |csv| csv).unwrap();
    assert_eq!(rows.iter().map(|row| row["Minutes"]).collect::<Vec<_>>(), [12.5, 7.25]);
}

#[test]
fn a_map_loses_nothing_in_silence() {
    for (text, expected) in [
        ("2,0\n3,1\n", ", line 1, column 1: found \"2,0\", but no header"),
        ("a,b,a\n1,2,3\n", ", line 1, column 3: \"a\" heads two columns"),
        ("a,b\n1\n", ", line 2, column 2: `b` is empty; fill it in, or make the map's value an"),
        (
            "a,Note\n1,late\n",
            ", line 2, column 2: `Note` is \"late\": write a plain number, such as 12 or 2.5; or \
             skip the column with .ignore_columns([\"Note\"])",
        ),
        ("a,b\n1,NA\n", ", line 2, column 2: `b` is \"NA\": write a value"),
    ] {
        assert_refused(load::<BTreeMap<String, f64>>(text, |csv| csv), expected);
    }
    let rows = load::<BTreeMap<String, Option<u8>>>("a,b,c\nNA,2\n", |csv| csv).unwrap();
    assert_eq!(rows[0].values().collect::<Vec<_>>(), [&None, &Some(2), &None]);
}

#[test]
fn a_flattened_struct_is_not_taken_for_a_map() {
    #[derive(Debug, Deserialize)]
    struct Outer {
        #[serde(flatten)]
        _job: Job,
    }
    assert_refused(load::<Outer>("id\n1\n", |csv| csv), ": the row type must be a struct");
}
