//! Patterns of names, misspelt names, and labels.

use crate::launch::Place;
use devs_runtime::prelude::*;

#[atomic]
struct Ward {
    /// The time until a [`Ward`](Self) has a bed, e.g. for a `stay`.
    /// More follows.
    #[stat]
    delay: Tally,
    /// Beds <b>made</b>.
    #[stat]
    made: Counter,
    #[stat]
    late: Option<Counter>,
    may_run: bool,
}

impl Atomic for Ward {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(1);
    }

    fn internal(&mut self, _: &mut Cx) {
        assert!(self.may_run);
        self.delay.record(2);
        self.late.get_or_insert_default().increment();
    }
}

coupled! {
    struct Hospital(may_run: bool) {
        ward: [Ward; 11] = |_| Ward::new(may_run),
    }
    wires {}
}

fn study(may_run: bool) -> Study<'static> {
    Study::new(move |()| Hospital::new(may_run)).until(5).replications(2)
}

#[test]
fn a_pattern_shows_every_match_once_and_in_order() {
    let shown = ["ward[3].late.count", "ward[*].delay.mean", "*[1*].delay.mean"];
    let table = study(true).show(shown).run().unwrap().to_string();
    let names = Vec::from_iter(table.lines().skip(1).map(|row| row.split(' ').next().unwrap()));
    assert_eq!(names[0], shown[0]);
    assert_eq!(names[1..], Vec::from_iter((0..11).map(|ward| format!("ward[{ward}].delay.mean"))));
    let error = study(true).show(["*.dealy.*"]).run().unwrap_err().to_string();
    assert!(error.starts_with("no statistic is named `*.dealy.*`"), "{error}");
}

#[test]
fn a_misspelt_name_is_refused_before_any_replication() {
    for name in ["ward[*].dealy.mean", "ward[2].delay.maen", "delay.mean"] {
        let error = study(false).show([name]).run().unwrap_err().to_string();
        assert_eq!(
            error,
            format!("no statistic is named `{name}`; the nearest is `ward[*].delay.mean`")
        );
    }
}

#[test]
fn doc_comments_and_the_unit_label_the_report() {
    let place = Place::new();
    let shown = ["ward[1].delay.mean", "ward[1].delay.count", "ward[1].made.rate"];
    study(true).show(shown).unit(devs_runtime::Unit::Hours).out(place.path("a")).run().unwrap();
    let page = place.read("a/report.html").replace(r#" <small class="label">"#, "|");
    for label in [
        "delay.mean|The time until a Ward has a bed, e.g. for a stay. Times are in hours.<",
        "delay.count|The time until a Ward has a bed, e.g. for a stay.<",
        "made.rate|Beds &lt;b&gt;made&lt;/b&gt;. Per hour.<",
        ">5 hours<",
    ] {
        assert!(page.contains(label), "{label}");
    }
}
