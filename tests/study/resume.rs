//! Nothing is lost, and nothing is mixed.

use crate::launch::{Place, fails, kill_part_way, started_until, succeeds, tells};
use std::fs;
use std::path::Path;
use std::process::Stdio;

#[test]
fn a_killed_study_continues_to_the_same_bytes() {
    let place = Place::new();
    succeeds(&mut place.study("--out whole"));
    kill_part_way(&mut place.study("--out killed"));
    // The manifest and two scenarios' plots, and three replications of each.
    assert_eq!((place.results("killed").len(), place.stored("killed").len()), (3, 6));
    // What a kill leaves if it comes while a replication is being stored.
    let journal = place.read("killed/parts/progress/journal") + &place.stored("whole")[6][..40];
    fs::write(place.path("killed/parts/progress/journal"), journal).unwrap();
    // What a kill leaves if it comes while a file of results is being written.
    fs::write(place.path("killed/parts/progress/.tmpAb12Cd"), "scale,draw").unwrap();

    tells(place.study("--out killed").env("MEET", "1"), "in killed: 4 reused, and 2 run again");
    assert_eq!(place.read("runs.log").lines().count(), 2 + 4);
    assert_eq!(place.files("killed"), place.files("whole"));
}

/// What the study says when it gets Ctrl-C during its fourth replication.
#[cfg(unix)]
fn interrupt(place: &Place, flags: &str) -> String {
    let mut study = place.study(flags);
    let child = started_until(study.env("HANG_IN", "3").stderr(Stdio::piped()), "hanging");
    succeeds(place.command("sh").args(["-c", &format!("kill -INT {}", child.id())]));
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_finished_replications_and_says_how_to_continue() {
    let place = Place::new();
    succeeds(&mut place.study("--out whole"));
    let advice = interrupt(&place, "--threads 1 --out a");
    assert!(advice.contains("are in a. To continue, run the same command again."), "{advice}");
    let advice = interrupt(&place, "--threads 1");
    let made = advice.split('`').nth(1).and_then(|flag| flag.strip_prefix("--out ")).unwrap();
    // Plots are made only for a study with a folder.
    for (folder, files) in [("a", 3), (made, 1)] {
        assert_eq!((place.results(folder).len(), place.stored(folder).len()), (files, 6));
        tells(place.study("--out").arg(folder), "4 reused");
        assert_eq!(place.files(folder), place.files("whole"));
    }
}

#[test]
fn a_part_that_was_cut_short_or_garbled_is_made_again() {
    let place = Place::new();
    succeeds(&mut place.study("--replications 20 --out a"));
    let whole = place.files("a");
    for replication in 0..20 {
        place.edit_stored("a", (0, replication), |line| {
            line[..(line.len() - 1) * replication / 19].to_owned()
        });
        place.edit_stored("a", (1, replication), |line| {
            let (before, after) = line.split_at(line.len() * replication / 19);
            [before, "\0\0\0\0", after].concat()
        });
    }
    succeeds(&mut place.study("--replications 20 --out a"));
    assert_eq!(place.files("a"), whole);
    // Without the names, no line of values can be read.
    let text = place.read("a/parts/replications.txt").replacen("size", "Size", 1);
    fs::write(place.path("a/parts/replications.txt"), text).unwrap();
    succeeds(&mut place.study("--replications 20 --out a"));
    assert_eq!(place.files("a"), whole);
}

#[test]
fn another_study_is_refused_and_changes_nothing() {
    let place = Place::new();
    succeeds(&mut place.study("--out a"));
    let before = place.files("a");
    for (flags, complaint) in [
        ("--seed 1", "it has `seed 0` where this has `seed 1`"),
        ("--until 21", "`until 21`"),
        ("--warm-up 1", "`warm-up 1`"),
        ("--replications 4", "`replications 4`"),
        ("--scale 2,1", "`parameter scale 2,1`"),
    ] {
        fails(place.study(flags).args(["--out", "a"]), complaint);
    }
    fails(place.study("--out a").env("EXTRA_DRAW", "1"), "the model or its data have changed");
    assert_eq!(place.files("a"), before);
}

#[test]
fn foreign_files_and_later_formats_are_refused() {
    for (file, text, complaint) in [
        ("summary.csv", "mine", "it has `summary.csv` but no `study.txt`"),
        ("study.txt", "devs study format 3\n", "it has `devs study format 3`"),
    ] {
        let place = Place::new();
        fs::write(place.path(file), text).unwrap();
        fails(&mut place.study("--out ."), complaint);
        assert_eq!(place.read(file), text);
        assert_eq!(fs::read_dir(place.path(".")).unwrap().count(), 1);
    }
}

#[test]
#[cfg(unix)]
fn an_ignored_ctrl_c_stays_ignored() {
    let place = Place::new();
    let mut study = place.command("sh");
    study.args(["-c", "trap '' INT; exec \"$0\" --scale 1 --out a", crate::launch::PROGRAM]);
    let child = started_until(study.env("WAIT_IN", "3"), "waiting");
    succeeds(place.command("sh").args(["-c", &format!("kill -INT {}", child.id())]));
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(0));
}

#[test]
fn a_part_that_was_copied_over_another_is_made_again() {
    let place = Place::new();
    succeeds(&mut place.study("--out whole"));
    kill_part_way(&mut place.study("--out a"));
    for _unfinished_then_finished in 0..2 {
        let line = place.stored_line("a", (0, 1));
        place.edit_stored("a", (0, 2), |_| line.clone());
        place.edit_stored("a", (1, 1), |_| line.replace(r#""scenario":0"#, r#""scenario":1"#));
        fs::copy(place.path("a/parts/0-0.json"), place.path("a/parts/1-0.json")).unwrap();
        succeeds(&mut place.study("--out a"));
        assert_eq!(place.files("a"), place.files("whole"));
    }
}

#[test]
fn a_part_of_another_study_is_not_trusted() {
    let place = Place::new();
    succeeds(&mut place.study("--out whole"));
    kill_part_way(&mut place.study("--seed 1 --out other"));
    kill_part_way(&mut place.study("--out a"));
    place.edit_stored("a", (0, 2), |_| place.stored_line("other", (0, 2)));
    tells(&mut place.study("--out a"), "3 reused, and 2 run again");
    assert_eq!(place.files("a"), place.files("whole"));
}

const FORMAT_1: &str = "--until 3 --replications 2";

/// A copy, in `a`, of a folder that format 1 wrote. The original must never be written again.
fn format_1() -> Place {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/study/fixtures/format-1");
    let place = Place::new();
    fs::create_dir_all(place.path("a/parts")).unwrap();
    for (file, text) in place.files(stored.to_str().unwrap()) {
        fs::write(place.path("a").join(file), text).unwrap();
    }
    assert!(place.read("a/study.txt").starts_with("devs study format 1\n"));
    place
}

#[test]
fn a_folder_of_format_1_is_continued_if_its_values_repeat() {
    let place = format_1();
    let summary = place.read("a/summary.csv");
    fs::remove_file(place.path("a/parts/1-1.csv")).unwrap();
    tells(place.study(FORMAT_1).args(["--out", "a"]), "0 reused, and 3 run again");
    succeeds(place.study(FORMAT_1).args(["--out", "new"]));
    assert_eq!(place.files("a"), place.files("new"));
    assert_eq!(place.read("a/summary.csv"), summary);
}

#[test]
fn a_folder_of_format_1_is_left_whole_if_one_value_does_not_repeat() {
    let place = format_1();
    fs::remove_file(place.path("a/parts/0-1.csv")).unwrap();
    let before = place.files("a");
    let mut study = place.study(FORMAT_1);
    study.args(["--out", "a"]).envs([("EXTRA_DRAW", "1"), ("EXTRA_IN", "1")]);
    fails(&mut study, "`size.count` was 3 and is now 4");
    assert_eq!(place.files("a"), before);
}

#[test]
fn a_folder_of_format_1_gains_the_statistics_that_are_new() {
    use devs_runtime::prelude::*;

    parameters! {
        struct Settings {
            scale: f64 = "1,2",
            draw: Dist = "uniform(1, 2)",
            label: Option<String>,
            fail_in: Option<u64>,
            panic_in: Option<u64>,
        }
    }

    /// The model that wrote the folder, with one more statistic.
    #[atomic]
    struct Draws {
        settings: Settings,
        #[random]
        rng: RandomStream,
        #[stat]
        size: Tally,
        #[stat]
        overtime: Level,
    }

    impl Atomic for Draws {
        fn start(&mut self, _: &mut Cx) {
            let Settings { scale, draw, label, fail_in, panic_in } = &self.settings;
            assert!(label.is_none() && fail_in.is_none() && panic_in.is_none());
            (0..3).for_each(|_| self.size.record(scale * draw.sample(&mut self.rng)));
        }
    }

    let place = format_1();
    let study = Study::new(Draws::new).until(3).replications(2).out(place.path("a"));
    let results = study.run().unwrap();
    assert_eq!(results.scenarios()[1].values("overtime.mean"), [Some(0.0); 2]);
    assert!(place.read("a/parts/replications.txt").contains(r#"["overtime",1]"#));
}
