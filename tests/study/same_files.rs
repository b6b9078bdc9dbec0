//! A study with every kind of output gives the same files, however it is run.

use crate::launch::{PROGRAM, Place, kill_part_way, succeeds};
use std::process::Command;

const FLAGS: &str = "--until 200 --periods 1 --cycle 2";

fn study(command: &mut Command) -> &mut Command {
    command.args(FLAGS.split(' ')).env("SERVICE_LEVEL", "1")
}

fn assert_same_files(run: impl Fn(&Place)) {
    let place = Place::new();
    succeeds(study(&mut place.study("--threads 1 --out one")));
    let periods = place.read("one/periods.csv");
    assert!(periods.contains(",size.within.share,") && periods.contains(",small,"));
    run(&place);
    assert_eq!(place.files("many"), place.files("one"));
}

#[test]
fn on_two_threads() {
    assert_same_files(|place| drop(succeeds(study(&mut place.study("--threads 2 --out many")))));
}

#[test]
fn after_a_kill() {
    assert_same_files(|place| {
        kill_part_way(study(&mut place.study("--out many")));
        succeeds(study(&mut place.study("--out many")));
    });
}

#[test]
#[ignore = "needs Open MPI"]
fn under_mpirun() {
    assert_same_files(|place| {
        let mut mpirun = place.command("mpirun");
        mpirun.args([
            "--allow-run-as-root",
            "--oversubscribe",
            "-n",
            "3",
            PROGRAM,
            "--out",
            "many",
        ]);
        succeeds(study(&mut mpirun));
    });
}
