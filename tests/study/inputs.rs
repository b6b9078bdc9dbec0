//! Results belong to the present program and input files, and never replace those files.

use crate::launch::{Place, fails, kill_part_way, succeeds, tells};
use std::fs;
use std::process::Command;

/// A change that shows in the third replication alone, so that repeating a sample cannot find it.
const THIRD: (&str, &str) = ("EXTRA_IN", "2");

#[track_caller]
fn assert_refused_intact(place: &Place, command: &mut Command) {
    let before = place.files("a");
    fails(command, "the model or its data have changed");
    assert_eq!(place.files("a"), before);
}

#[test]
fn a_finished_study_is_run_again_and_compared() {
    let place = Place::new();
    succeeds(&mut place.study("--out a"));
    tells(&mut place.study("--out a"), "0 reused, and 10 run again with the same values");
    assert_refused_intact(&place, place.study("--out a").envs([THIRD, ("EXTRA_DRAW", "7")]));
    // Nothing new is stored beside the old.
    place.edit_stored("a", (0, 1), |_| String::new());
    fs::remove_file(place.path("a/summary.csv")).unwrap();
    assert_refused_intact(&place, place.study("--out a").envs([THIRD, ("EXTRA_DRAW", "7")]));
}

#[test]
#[cfg(target_os = "linux")]
fn another_program_trusts_nothing() {
    let place = Place::new();
    let copy = "cp \"$0\" rebuilt && echo >> rebuilt";
    succeeds(place.command("sh").args(["-c", copy, crate::launch::PROGRAM]));
    let rebuilt = || {
        let mut command = place.command(place.path("rebuilt").to_str().unwrap());
        command.args(["--out", "a"]);
        command
    };
    kill_part_way(&mut place.study("--out a"));
    assert_refused_intact(&place, rebuilt().envs([THIRD, ("EXTRA_DRAW", "7")]));
    tells(&mut rebuilt(), "0 reused, and 6 run again");
}

#[test]
fn an_edited_input_file_is_noticed_however_it_is_read() {
    for (flags, table, heading) in [("--label in.csv", None, ""), ("", Some("in.csv"), "extra\n")] {
        let place = Place::new();
        let study = |value: u8| {
            fs::write(place.path("in.csv"), format!("{heading}{value}")).unwrap();
            let mut study = place.study(&format!("--out a {flags}"));
            study.envs([THIRD]).envs(table.map(|file| ("TABLE", file)));
            study
        };
        kill_part_way(&mut study(7));
        assert_refused_intact(&place, &mut study(8));
        tells(&mut study(7), "4 reused");
    }
}

#[test]
fn a_change_that_no_file_shows_is_looked_for_in_a_sample() {
    let place = Place::new();
    kill_part_way(&mut place.study("--out a"));
    assert_refused_intact(&place, place.study("--out a").env("EXTRA_DRAW", "7"));
}

#[test]
fn an_input_file_that_is_edited_during_the_study_gives_no_results() {
    let place = Place::new();
    let study = || {
        fs::write(place.path("in.csv"), "7").unwrap();
        place.study("--label in.csv --threads 1 --out a")
    };
    fails(study().env("EDIT_IN", "2"), "in.csv changed while the study ran");
    // With the edit undone, it is the later replications that are wrong.
    fails(&mut study(), "the model or its data have changed");
    assert!(!place.path("a/summary.csv").exists());
}

#[test]
fn a_trace_or_diagram_never_replaces_an_input_file() {
    let place = Place::new();
    fs::write(place.path("in.csv"), "extra\n7").unwrap();
    fs::hard_link(place.path("in.csv"), place.path("link.dot")).unwrap();
    for output in ["--trace in.csv", "--trace ./in.csv", "--diagram link.dot"] {
        fails(place.study(output).args(["--label", "x,in.csv"]), "it is an input file");
        fails(place.study(output).env("TABLE", "in.csv"), "it is an input file");
    }
    assert_eq!(place.read("in.csv"), "extra\n7");
    // An earlier trace is replaced.
    for _ in 0..2 {
        succeeds(place.study("--trace t.csv").env("TABLE", "in.csv"));
    }
}

#[test]
fn the_results_never_replace_an_input_file() {
    let place = Place::new();
    kill_part_way(&mut place.study("--out a"));
    fs::write(place.path("a/summary.csv"), "extra\n7").unwrap();
    let mut study = place.study("--out a");
    fails(study.envs([("TABLE", "a/summary.csv"), ("EXTRA_IN", "4")]), "it is an input file");
    assert_eq!(place.read("a/summary.csv"), "extra\n7");
}
