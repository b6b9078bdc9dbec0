//! The JSON formats stay within what Perfetto and pandas can hold.

use crate::office::{Scratch, written};
use devs_runtime::Unit;
use devs_runtime::observe::Filter;
use devs_runtime::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[atomic]
struct Total {
    #[input]
    number: u128,
    #[state]
    sum: u128,
}

impl Atomic for Total {
    fn external(&mut self, input: &mut Self::Inputs, _: &mut Cx) {
        self.sum += input.number.drain().sum::<u128>();
    }
}

coupled! {
    /// The sources fire from time 1, `gap` apart.
    struct FanIn(sources: usize, number: u128, gap: f64) {
        source: [SingleFire<u128>; sources] =
            |index| SingleFire::new(number, 1.0 + index as f64 * gap),
        total: Total = Total::new(),
    }
    wires {
        source[_].output -> total.number;
    }
}

/// Perfetto rounds times to nanoseconds, nests the slices and instants that then share a thread
/// and a time, and keeps 512 levels.
#[test]
fn a_fan_in_of_a_thousand_nests_no_deeper_than_perfetto_keeps() {
    for (gap, unit, tracks) in [
        (0.0, Unit::Seconds, &["total", "total (2)", "total (3)"][..]),
        (1e-9, Unit::Nanoseconds, &["total", "total (2)", "total (3)", "total (4)"]),
        (1e-9, Unit::Seconds, &["total"]),
    ] {
        let file = Scratch::new("json");
        let trace = file.trace(Filter::new()).unit(unit);
        Simulation::new(FanIn::new(1000, 1, gap)).observe(trace).run().unwrap();
        let records: Vec<Value> = serde_json::from_str(&file.read()).unwrap();
        let mut depths = BTreeMap::new();
        for slice in records.iter().filter(|record| record["ph"] == "X" || record["ph"] == "i") {
            let nanoseconds = (slice["ts"].as_f64().unwrap() * 1000.0).round() as i64;
            *depths.entry((slice["tid"].as_u64(), nanoseconds)).or_insert(0) += 1;
        }
        assert!(depths.values().all(|&depth| depth <= 512));
        assert_eq!(records.iter().filter(|record| record["cat"] == "received").count(), 1000);
        let names = records.iter().filter_map(|record| record["args"]["name"].as_str());
        assert_eq!(names.filter(|name| name.starts_with("total")).collect::<Vec<_>>(), tracks);
    }
}

/// pandas 3.1 reads whole numbers from `i64::MIN` to `u64::MAX`, and refuses a file with any other.
#[test]
fn a_number_beyond_64_bits_is_a_string_with_every_digit() {
    let (least, most) = (i128::from(i64::MIN), i128::from(u64::MAX));
    for (number, quote) in [(least - 1, "\""), (least, ""), (most, ""), (most + 1, "\"")] {
        let text = written(Simulation::new(SingleFire::new(number, 1)), "jsonl");
        assert!(text.contains(&format!("\"value\":{quote}{number}{quote}}}")), "{text}");
    }
    let write = |extension| written(Simulation::new(FanIn::new(1, u128::MAX, 0.0)), extension);
    assert!(write("jsonl").contains(&format!("\"sum\":\"{}\"", u128::MAX)));
    let records: Vec<Value> = serde_json::from_str(&write("json")).unwrap();
    let counter = records.iter().rfind(|record| record["name"] == "total.sum").unwrap();
    assert_eq!(counter["args"]["value"], json!(2f64.powi(128)));
}
