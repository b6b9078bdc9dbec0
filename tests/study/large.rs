//! Studies of many scenarios or many statistics.

use crate::launch::Place;
use devs_runtime::prelude::*;
use devs_runtime::stats::Reporter;
use std::io::{BufRead, BufReader};

parameters! {
    struct Grid {
        tens: u32 = 0,
        ones: u32 = 0,
    }
}

/// Reports these values as `v[0].at`, `v[1].at` and so on.
#[atomic]
struct Fixed {
    values: Vec<Option<f64>>,
}

impl Atomic for Fixed {
    fn add_to_report(&self, report: &mut Reporter<'_>) {
        for (index, value) in self.values.iter().enumerate() {
            report.set(&format!("v[{index}]"), [("at", *value)]);
        }
    }
}

#[test]
fn every_value_is_kept_exactly() {
    let kinds = [0.0, -0.0, 1.0, 253.0, 254.0, 255.0, 256.0, -1.0, 0.1, 1e-310, 1e300].map(Some);
    let values = Vec::from_iter(kinds.into_iter().chain([None]).cycle().take(200));
    let place = Place::new();
    let study = Study::new(|()| Fixed::new(values.clone())).replications(1).out(place.path("a"));
    // The second run compares with what the first has stored.
    for results in [study.run().unwrap(), study.run().unwrap()] {
        for (index, value) in values.iter().enumerate() {
            let kept = results.scenarios()[0].values(&format!("v[{index}].at"))[0];
            assert_eq!(kept.map(f64::to_bits), value.map(f64::to_bits));
        }
    }
}

#[test]
fn many_scenarios_give_a_screen_a_few_files_and_each_parameters_effect() {
    let place = Place::new();
    let study =
        Study::new(|grid: Grid| Fixed::new(vec![Some((10 * grid.tens + grid.ones).into())]));
    let study = study.sweep("tens", [3, 0, 1, 2, 4, 5, 6, 7]).sweep("ones", 0..10).replications(2);
    let table = study.show(["v[0].at"]).out(place.path("a")).run().unwrap().to_string();
    let means =
        table.lines().filter_map(|row| row.split(" ± 0").next()?.rsplit(' ').next()?.parse().ok());
    assert_eq!(Vec::<u32>::from_iter(means), [0, 1, 2, 3, 4, 5, 74, 75, 76, 77, 78, 79]);
    assert!(table.lines().count() < 20 && table.contains("lowest and highest of 80 scenarios"));
    assert_eq!(place.files("a").len(), 13);
    let page = place.read("a/report.html");
    let effects = page.split_once("The effect of each parameter").unwrap().1;
    let places =
        [">4.5<", ">14.5<", ">34.5<", ">74.5<", ">35<", ">44<"].map(|it| effects.find(it).unwrap());
    assert!(places.is_sorted());
}

#[test]
#[ignore = "writes a million rows"]
fn replications_that_no_spreadsheet_could_open_are_compressed() {
    let place = Place::new();
    let study = Study::new(|()| Fixed::new(vec![Some(7.0); 1024])).replications(1024);
    study.out(place.path("a")).run().unwrap();
    assert!(!place.path("a/replications.csv").exists());
    let file = std::fs::File::open(place.path("a/replications.csv.gz")).unwrap();
    let rows = BufReader::new(flate2::read::GzDecoder::new(file)).lines().map(Result::unwrap);
    assert_eq!(rows.enumerate().last(), Some((1 << 20, "1023,v[1023].at,7".to_owned())));
}
