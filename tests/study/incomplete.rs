//! Statistics that leave out those who are still waiting, and models' remarks.

use crate::launch::Place;
use devs_runtime::prelude::*;
use devs_runtime::stats::Reporter;
use devs_runtime::study::Precision;

parameters! {
    struct Neglect {
        /// How many wait for ever, in the first replication.
        forgotten: u32 = "0,8",
    }
}

/// Nine wait from 0 until 10, and the forgotten ones wait on.
#[atomic]
struct Line {
    forgotten: u32,
    #[state]
    left: u32,
    #[random]
    rng: RandomStream,
    #[stat]
    wait: Tally,
    #[stat]
    queue: Level,
}

impl Atomic for Line {
    fn start(&mut self, cx: &mut Cx) {
        self.left = if cx.replication() == 0 { self.forgotten } else { 0 };
        self.queue.set(9 + self.left, cx);
        cx.hold(10);
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.wait.record(10.0 + self.rng.random::<f64>() - f64::from(self.forgotten));
        self.queue.set(self.left, cx);
    }

    fn add_to_report(&self, report: &mut Reporter<'_>) {
        report.unfinished("wait", "still waiting", [(Time::ZERO, self.left as usize)], "queue");
        if self.left == 8 {
            report.remark("the <b>door</b> jammed");
        }
    }
}

fn study() -> Study<'static> {
    let study = Study::new(|neglect: Neglect| Line::new(neglect.forgotten)).until(20);
    let study = study.derive("cost", |(), report| report.get("wait.mean"));
    study.derive("space", |(), report| report.get("queue.mean")).replications(4)
}

#[test]
fn the_rule_is_applied_to_all_the_replications_together() {
    // Of 4 × 90 + 20 n, those left hold 20 n: 5% for one, and 14% for three. In the first
    // replication alone, one would hold 18%.
    let results = study().sweep("forgotten", [1, 3]).run().unwrap();
    let incomplete =
        |name| Vec::from_iter(results.scenarios().iter().map(|one| one.is_incomplete(name)));
    for name in ["wait.mean", "wait.p90", "cost"] {
        assert_eq!(incomplete(name), [false, true], "{name}");
    }
    for name in ["queue.mean", "space"] {
        assert_eq!(incomplete(name), [false, false], "{name}");
    }
}

#[test]
fn no_difference_is_claimed_and_the_numbers_are_kept_and_marked() {
    let place = Place::new();
    let results = study().show(["wait.mean", "cost"]).out(place.path("a")).run().unwrap();
    let (table, page) = (results.to_string(), place.read("a/report.html"));
    for text in [&table, &page] {
        assert!(text.contains("With forgotten=8: `Line`: 2 still waiting"), "{text}");
        assert!(text.contains("jammed (in 1 of 4 replications)"), "{text}");
    }
    let rows = Vec::from_iter(table.lines().filter(|row| row.contains("(incomplete)")));
    assert_eq!(rows.len(), 2, "{table}");
    assert!(rows.iter().all(|row| row.ends_with(" incomplete") && !row.contains('±')), "{table}");
    assert!(!page.contains("▼ lower") && !page.contains("<b>"));

    let [healthy, neglected] = results.scenarios() else { panic!("{results}") };
    assert!((neglected.minus(healthy, "wait.mean").mean().unwrap() + 8.0).abs() < 1e-9);
    assert_eq!((healthy.remarks().count(), neglected.remarks().count()), (0, 2));
    assert!(place.read("a/differences.csv").contains("\n8,wait.mean,-"));
    let remarks = place.read("a/remarks.csv");
    for row in ["\n8,cost,4,", "\n8,wait.mean,4,", "\n8,,1,`Line`: the <b>door</b> jammed\n"] {
        assert!(remarks.contains(row), "{remarks}");
    }
}

#[test]
fn nothing_is_compared_with_a_first_scenario_that_is_incomplete() {
    let place = Place::new();
    let study = study().sweep("forgotten", [8, 0]).show(["wait.mean"]).out(place.path("a"));
    let table = study.run().unwrap().to_string();
    assert!(table.lines().nth(2).unwrap().ends_with(" incomplete"), "{table}");
    assert!(!place.read("a/report.html").contains("▲ higher"));
}

#[test]
fn a_precision_stops_at_its_width_and_is_not_claimed() {
    for name in ["wait.mean", "cost"] {
        let results = study().precision(name, Precision::Absolute(2.0)).run().unwrap();
        assert_eq!((results.replications(), results.is_precise()), (4, false));
        let reason = format!("`{name}` is not precise: `Line`: 2 still waiting");
        assert!(results.to_string().contains(&reason), "{results}");
    }
}

#[test]
fn a_healthy_study_says_nothing_of_it() {
    let place = Place::new();
    let results = study().sweep("forgotten", [0, 1]).out(place.path("a")).run().unwrap();
    for text in place.files("a").into_iter().filter(|(file, _)| !file.starts_with("parts")) {
        assert!(!text.1.contains("still waiting") && !text.1.contains("incomplete"), "{text:?}");
    }
    assert!(!results.to_string().contains("still waiting"));
}
