//! `report.html` and `--diagram`.

use crate::launch::{PROGRAM, Place, fails, succeeds};
use devs_runtime::prelude::*;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

const AWKWARD: &str = "</script><b id=\"x\">a, 'b'\n=1+1 & 待ち時間";

parameters! {
    struct Settings {
        scale: f64 = "1,3",
        tanks: usize = 2,
        label: String = "plain",
    }
}

/// At each whole time t, it fills to `scale` × t and spills on two ports.
#[atomic]
struct Tank {
    scale: f64,
    label: String,
    #[output]
    spill: (),
    #[output]
    drain: [()],
    #[stat]
    depth: Level,
    #[stat]
    pour: std::collections::BTreeMap<String, Tally>,
}

impl Atomic for Tank {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(1);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.spill.send(());
        (0..3).for_each(|index| out.drain.send_to(index, ()));
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.depth.set(self.scale * cx.now().as_f64(), cx);
        let pour = self.scale * (cx.now().as_f64() + cx.replication() as f64);
        self.pour.entry(self.label.clone()).or_default().record(pour);
        cx.hold(1);
    }
}

coupled! {
    struct Farm(settings: Settings, drains: usize) {
        #[output] river: (),
        tank: [Tank; settings.tanks] = |_| Tank::new(settings.scale, settings.label.clone()),
    }
    wires {
        for index in 0..drains {
            tank[_].drain[index] -> self.river;
        }
    }
}

fn study(drains: usize) -> Study<'static> {
    Study::new(move |settings| Farm::new(settings, drains)).warm_up(4).until(10).replications(3)
}

fn report(study: Study<'_>, place: &Place) -> String {
    study.out(place.path("a")).run().unwrap();
    place.read("a/report.html")
}

/// The page's words, with `|` for each run of tags.
fn words(page: &str) -> String {
    let texts = page.split('<').filter_map(|piece| Some(piece.split_once('>')?.1.trim()));
    Vec::from_iter(texts.filter(|text| !text.is_empty())).join("|")
}

#[track_caller]
fn assert_says(page: &str, expected: &str) {
    assert!(words(page).contains(expected), "`{expected}` is not in {}", words(page));
}

#[test]
fn scenarios_are_compared_with_their_intervals() {
    let page = report(study(0).show(["tank[0].pour[plain].mean"]), &Place::new());
    // The replications give 7, 8 and 9 times the scale, and t(0.975, 2) / √3 is 2.484.
    assert_says(&page, "|8.0 ± 2.5|3|24.0 ± 7.5|16.0 ± 5.0|▲ higher|");
    assert_says(&page, "median 21, 95% up to 30, count 7");
}

#[test]
fn a_level_is_plotted_from_time_zero_with_the_warm_up_marked() {
    let place = Place::new();
    assert_says(&report(study(0), &place), "|warm-up|");
    let look: Value = serde_json::from_str(&place.read("a/parts/1-0.json")).unwrap();
    let means = look[0]["levels"]["first"][0][1].as_array().unwrap();
    assert_eq!(means.len(), 100);
    for (stretch, mean) in means.iter().enumerate() {
        assert!((mean.as_f64().unwrap() - (3 * (stretch / 10)) as f64).abs() < 1e-9, "{means:?}");
    }
    assert!(!words(&report(study(0).warm_up(0), &Place::new())).contains("|warm-up|"));
}

#[test]
fn drops_are_counted_by_port_and_follow_a_change_of_wires() {
    let place = Place::new();
    // Two tanks send ten times.
    assert_says(&report(study(0), &place), "|tank[_].drain[_]|60|60|tank[_].spill|20|20|");
    assert_says(&report(study(1), &place), "|tank[_].drain[_]|40|40|tank[_].spill|20|20|");
    assert!(!report(study(3), &place).contains("drain[_]"));
}

#[test]
fn the_command_in_the_report_writes_the_same_report() {
    let place = Place::new();
    let flags = "--out a --threads 1 --seed 5 --precision size.mean=2% --show size.p90 --label";
    succeeds(place.study(flags).arg("\"it's; $HOME, <b>\""));
    let page = place.read("a/report.html");
    let command = page.split_once("<pre>").unwrap().1.split_once("</pre>").unwrap().0;
    let command = command.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">");
    let programs = Path::new(PROGRAM).parent().unwrap();
    succeeds(place.command("/bin/sh").env("PATH", programs).args(["-c", &command]));
    assert_eq!(place.files("results"), place.files("a"));
}

#[test]
fn damaged_or_missing_plot_data_is_made_again() {
    let place = Place::new();
    let whole = (report(study(0), &place), place.files("a"));
    fs::write(place.path("a/parts/0-0.json"), place.read("a/parts/0-0.json").replace("60", "61"))
        .unwrap();
    fs::remove_file(place.path("a/parts/1-0.json")).unwrap();
    assert_eq!((report(study(0), &place), place.files("a")), whole);

    // One of several tasks must notice the damage too.
    succeeds(&mut place.study("--out b"));
    let whole = place.files("b");
    fs::write(place.path("b/parts/1-0.json"), place.read("b/parts/1-0.json").replace("20", "21"))
        .unwrap();
    succeeds(
        place.study("--out b").envs([("OMPI_COMM_WORLD_RANK", "0"), ("OMPI_COMM_WORLD_SIZE", "2")]),
    );
    assert_eq!(place.files("b"), whole);
}

#[test]
fn a_report_of_unknown_origin_is_not_overwritten() {
    let place = Place::new();
    fs::create_dir(place.path("a")).unwrap();
    fs::write(place.path("a/report.html"), "mine").unwrap();
    fails(&mut place.study("--out a"), "it has `report.html` but no `study.txt`");
    assert_eq!(place.read("a/report.html"), "mine");
}

#[test]
fn any_finite_values_give_a_report() {
    for scale in ["0", "-1e-300", "1e-9", "-5", "1e15", "1e150"] {
        let page = report(study(0).sweep("scale", [scale]).replications(2), &Place::new());
        assert!(!page.contains("NaN"), "{scale}");
        assert_eq!(page.contains("too large to plot"), scale == "1e150", "{scale}");
        assert_eq!(page.contains("Never varied"), scale == "0", "{scale}");
    }
}

#[test]
fn a_large_study_has_a_small_report_that_says_what_it_leaves_out() {
    let check = |study: Study<'_>, notes: &[&str]| {
        let page = report(study.replications(1), &Place::new());
        assert!(page.len() < 500_000, "{} bytes", page.len());
        notes.iter().for_each(|note| assert_says(&page, note));
    };
    check(study(0).sweep("tanks", [250]), &["24 of 500 statistics", "40 of 250", "500 of 3,000"]);
    check(
        study(0).sweep("scale", 1..=50),
        &["Of the 50 scenarios, these are the lowest", "6 of the 50 scenarios"],
    );
    check(study(0).sweep("label", ["<".repeat(20_000)]).sweep("tanks", [1]), &["&lt;…"]);
}

fn awkward_report(place: &Place) -> String {
    report(study(0).sweep("label", [AWKWARD, "-1"]), place)
}

#[test]
fn names_and_parameters_stay_text() {
    let page = awkward_report(&Place::new());
    assert!(!page.contains("</script") && !page.contains("<b "));
    assert_says(
        &page,
        "pour[&lt;/script&gt;&lt;b id=&quot;x&quot;&gt;a, 'b'\n=1+1 &amp; 待ち時間]",
    );
}

#[test]
#[ignore = "needs Chromium, and `npm install` in tests/readers"]
fn chromium_opens_it_without_an_error_or_a_request() {
    let place = Place::new();
    let page = awkward_report(&place);
    let reader = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/readers/report.mjs");
    let open = |file: &str| -> Value {
        serde_json::from_str(&succeeds(place.command("node").arg(&reader).arg(file))).unwrap()
    };
    let seen = open("a/report.html");
    assert_eq!((&seen["complaints"], &seen["requests"]), (&json!([]), &json!([])));
    assert_eq!((&seen["scripts"], &seen["overflows"]), (&json!(0), &json!(false)));
    assert_eq!(seen["pictures"], page.matches("<svg").count());
    assert!(seen["text"].as_str().unwrap().contains(&format!("tank[1].pour[{AWKWARD}].mean")));

    // The reader notices a page that needs another file.
    fs::write(place.path("broken.html"), page + "<img src=\"absent.png\">").unwrap();
    let seen = open("broken.html");
    assert!(seen["complaints"] != json!([]) && seen["requests"] != json!([]), "{seen}");
}

#[test]
fn the_diagram_flag_draws_the_model_and_runs_nothing() {
    let place = Place::new();
    succeeds(&mut place.study("--diagram m.mmd --panic-in 0 --out a"));
    assert_eq!(place.read("m.mmd"), "flowchart LR\n  root[\"Draws<br>unwired out drawn: f64\"]\n");
    assert!(!place.path("a").exists());
    succeeds(&mut place.study("--diagram m.dot"));
    assert!(place.read("m.dot").starts_with("digraph"));
    fails(&mut place.study("--diagram m.svg"), "cannot write m.svg: a diagram's file ends in");
    fails(&mut place.study("--diagram m.dot --trace t.txt"), "cannot be used with");
}
