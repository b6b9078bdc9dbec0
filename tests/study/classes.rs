//! Classes that do not occur, and the order of those that do.

use crate::launch::Place;
use devs_runtime::prelude::*;
use devs_runtime::study::Precision;
use std::collections::BTreeMap;

parameters! {
    struct Mix {
        classes: i32 = "1,3",
    }
}

/// In odd replications, each of the classes from `first` up occurs once.
#[atomic]
struct Visits {
    first: i32,
    classes: i32,
    #[stat]
    seen: BTreeMap<String, Counter>,
    #[stat]
    present: BTreeMap<i32, Level>,
    #[stat]
    stay: BTreeMap<i32, BTreeMap<bool, Tally>>,
}

impl Atomic for Visits {
    fn start(&mut self, cx: &mut Cx) {
        for class in (self.first..self.first + self.classes).filter(|_| cx.replication() % 2 == 1) {
            self.seen.entry(class.to_string()).or_default().increment();
            self.present.entry(class).or_default().set(1, cx);
            self.stay.entry(class).or_default().entry(true).or_default().record(5);
        }
    }
}

fn study() -> Study<'static> {
    Study::new(|mix: Mix| Visits::new(0, mix.classes)).until(10).replications(2)
}

#[test]
fn a_class_that_a_scenario_lacks_has_rows_and_differences() {
    let place = Place::new();
    let results = study().out(place.path("a")).run().unwrap();
    let [few, many] = results.scenarios() else { panic!("{results}") };
    assert_eq!(few.values("seen[2].count"), [Some(0.0); 2]);
    assert_eq!(few.values("stay[2][true].count"), [Some(0.0); 2]);
    assert_eq!(few.values("stay[2][true].mean"), [None; 2]);
    assert_eq!(many.values("present[2].mean"), [Some(0.0), Some(1.0)]);
    assert_eq!(many.minus(few, "seen[2].count").mean(), Some(0.5));
    assert!(place.read("a/summary.csv").contains("\n1,seen[2].count,0,0,2\n"));
    assert!(place.read("a/differences.csv").contains("\n3,seen[2].count,0.5,"));
    // The same comes from the stored parts.
    assert_eq!(study().out(place.path("a")).run().unwrap(), results);
}

#[test]
fn a_formula_reads_0_for_a_class_that_did_not_occur() {
    let study = study().derive("late", |(), report| report.get("seen[2].count"));
    let study =
        study.derive("bins", |(), report| Some(report.histogram("stay[2][true]").len() as f64));
    let results = study.run().unwrap();
    for name in ["late", "bins"] {
        let values = Vec::from_iter(results.scenarios().iter().map(|one| one.values(name)));
        assert_eq!(values, [[Some(0.0), Some(0.0)], [Some(0.0), Some(1.0)]]);
    }
}

#[test]
fn a_precision_waits_for_a_class_that_has_not_occurred_yet() {
    let study = study().sweep("classes", [3]).replications(1);
    let results = study.precision("seen[2].count", Precision::Absolute(0.3)).run().unwrap();
    assert!(results.is_precise() && results.replications() > 2);
}

#[test]
fn a_misspelt_class_field_or_measure_is_caught() {
    for name in ["seen[7].count", "sen[0].count", "seen[0].cuont"] {
        for study in [
            study().derive("wrong", move |(), report| report.get(name)),
            study().show([name]),
            study().precision(name, Precision::Absolute(1.0)).max_replications(4),
        ] {
            let error = study.run().unwrap_err().to_string();
            assert!(error.contains(&format!("no statistic is named `{name}`")), "{error}");
        }
    }
}

#[test]
#[should_panic(expected = "no statistic is named `seen[7].count`")]
fn a_single_run_knows_no_absent_class() {
    let mut sim = Simulation::new(Visits::new(0, 3)).replication(1);
    sim.run_until(1).unwrap();
    let _ = sim.report().get("seen[7].count");
}

#[test]
fn numbers_sort_as_numbers() {
    let expected = Vec::from_iter((-2..12).map(|class| format!("seen[{class}].count")));
    let is_count = |name: &String| name.starts_with("seen") && name.ends_with(".count");
    let mut sim = Simulation::new(Visits::new(-2, 14)).replication(1);
    sim.run_until(1).unwrap();
    assert_eq!(
        Vec::from_iter(sim.report().iter().map(|(name, _)| name).filter(is_count)),
        expected
    );

    let place = Place::new();
    let study = Study::new(|()| Visits::new(-2, 14)).until(1).replications(2);
    let table = study.out(place.path("a")).run().unwrap().to_string();
    let files = ["summary.csv", "replications.csv", "report.html"];
    for text in files.map(|file| place.read(&format!("a/{file}"))).into_iter().chain([table]) {
        let places = Vec::from_iter(expected.iter().map(|name| text.rfind(name).unwrap()));
        assert!(places.is_sorted(), "{text}");
    }
}
