//! A search from the command line.

use crate::launch::{PROGRAM, Place, fails, started_until, succeeds, tells};
use devs_runtime::prelude::*;
use std::path::Path;

/// The mean size is 1.5 times the scale.
const SEARCH: &str = "--scale 1,2,3 --maximise scale --subject-to size.mean<=3.1";

#[test]
fn the_answer_leads_the_output_and_the_report() {
    let place = Place::new();
    let printed = succeeds(place.study(SEARCH).args(["--out", "a"]));
    assert!(printed.starts_with("The best plan: scale=2\n"), "{printed}");
    let page = place.read("a/report.html");
    let parts =
        ["The best plan: scale=2", "margin", "Runners-up", "misses size.mean", "Comparison"];
    assert!(parts.map(|part| page.split_once("<body>").unwrap().1.find(part).unwrap()).is_sorted());

    let [best, summary] = ["a/best.csv", "a/summary.csv"].map(|file| place.read(file));
    let keys = |sheet: &str| {
        let rows = sheet.lines().filter(|row| !row.starts_with(['1', '3']));
        Vec::from_iter(rows.map(|row| row.rsplitn(4, ',').last().unwrap().to_owned()))
    };
    assert_eq!((best.lines().count(), keys(&best)), (10, keys(&summary)));
    let mean = best.lines().find(|row| row.contains("size.mean")).unwrap();
    assert!(!summary.contains(mean));
}

#[test]
fn a_search_that_is_killed_in_any_stage_continues_to_the_same_bytes() {
    let place = Place::new();
    succeeds(place.study(SEARCH).args(["--out", "whole"]));
    for replication in ["3", "7", "1002"] {
        let mut study = place.study(&format!("{SEARCH} --threads 1 --out {replication}"));
        let mut child = started_until(study.env("HANG_IN", replication), "hanging");
        child.kill().unwrap();
        child.wait().unwrap();
        tells(place.study(SEARCH).args(["--out", replication]), "reused, and 3 run again");
        assert_eq!(place.files(replication), place.files("whole"));
    }
    let other = SEARCH.replace("3.1", "3.2");
    fails(place.study(&other).args(["--out", "whole"]), "it has `subject-to size.mean <= 3.1`");
}

#[test]
fn the_command_in_the_report_repeats_the_search() {
    let place = Place::new();
    std::fs::write(place.path("list.csv"), "name,scale\nlow,1\nhigh,3\n").unwrap();
    let flags = "--scenarios list.csv --unit min --tolerance size.mean=1% --out a";
    succeeds(place.study(flags).args(SEARCH.split(' ').skip(2)));
    let page = place.read("a/report.html");
    let command = page.split_once("<pre>").unwrap().1.split_once("</pre>").unwrap().0;
    let (programs, command) = (Path::new(PROGRAM).parent().unwrap(), command.replace("&lt;", "<"));
    succeeds(place.command("/bin/sh").env("PATH", programs).args(["-c", &command]));
    assert_eq!(place.files("results"), place.files("a"));
}

#[test]
fn a_bad_goal_is_refused_before_any_replication() {
    let place = Place::new();
    for (flags, complaint) in [
        ("--minimise size.maen", "the nearest is `size.mean`"),
        ("--minimise scael", "the nearest is `scale`"),
        ("--minimise draw", "needs `draw` to be a number, and it is `uniform(1, 2)`"),
        ("--minimise size.*", "is a pattern"),
        ("--minimise scale --maximise scale", "cannot be used with"),
        ("--subject-to size.mean<=3", "needs something to `minimise`"),
        ("--minimise scale --subject-to sise.mean<=3", "the nearest is `size.mean`"),
        ("--minimise scale --subject-to size.mean<3", "expected a name, `<=` or `>=`"),
        ("--minimise scale --subject-to size.mean<=NaN", "and a number"),
        ("--minimise scale --subject-to <=3", "expected a name"),
        ("--minimise scale --tolerance size.mean=1", "no objective or constraint is named"),
        ("--minimise scale --tolerance scale=-1", "must be 0 or more"),
        ("--minimise scale --replications 1 --max-replications 1", "at least 2"),
    ] {
        fails(place.study(flags).args(["--fail-in", "0", "--out", "a"]), complaint);
        assert!(!place.path("a").exists(), "{flags}");
    }
    let by_period = ["--minimise", "scale", "--subject-to", "size.mean<=3 in every period"];
    fails(place.study("").args(by_period), "needs `periods`");
    let study = Study::new(|()| SingleFire::new((), 1)).minimise("x").subject_to("x = 1");
    assert!(study.run().unwrap_err().to_string().starts_with("invalid constraint `x = 1`"));
}
