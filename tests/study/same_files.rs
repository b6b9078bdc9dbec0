//! A study with every kind of output gives the same files, however it is run.

use crate::launch::{PROGRAM, Place, kill_part_way, succeeds};
use std::process::Command;

const FLAGS: &str = "--until 40 --periods 1 --cycle 2 --log --warm-up";

fn study<'a>(command: &'a mut Command, warm_up: &str) -> &'a mut Command {
    command.args(FLAGS.split(' ')).arg(warm_up).env("SERVICE_LEVEL", "1")
}

fn assert_same_files(warm_up: &str, run: impl Fn(&Place)) {
    let place = Place::new();
    succeeds(study(&mut place.study("--threads 1 --out one"), warm_up));
    assert!(place.read("one/log-draws.csv").lines().count() > 10 * 20);
    let periods = place.read("one/periods.csv");
    assert!(periods.contains(",size.within.share,") && periods.contains(",small,"));
    run(&place);
    assert_eq!(place.files("many"), place.files("one"));
}

#[test]
fn on_two_threads() {
    assert_same_files("auto", |place| {
        succeeds(study(&mut place.study("--threads 2 --out many"), "auto"));
    });
}

#[test]
fn after_a_kill_in_the_pilots_the_replications_or_the_logs() {
    for (warm_up, in_logs) in [("auto", "no"), ("0", "no"), ("0", "1")] {
        assert_same_files(warm_up, |place| {
            kill_part_way(study(place.study("--out many").env("HANG_IN_LOGS", in_logs), warm_up));
            assert!(!place.path("many/log-draws.csv").exists());
            succeeds(study(&mut place.study("--out many"), warm_up));
        });
    }
}

#[test]
#[ignore = "needs Open MPI"]
fn under_mpirun() {
    assert_same_files("auto", |place| {
        let mut mpirun = place.command("mpirun");
        mpirun.args(["--allow-run-as-root", "--oversubscribe", "-n", "3", PROGRAM]);
        succeeds(study(mpirun.args(["--out", "many"]), "auto"));
    });
}
