//! The same files, however the work is divided.

use crate::launch::{PROGRAM, Place, fails, started_until, succeeds, tells};
use std::process::{Command, Stdio};

/// All but the first need further rounds of replications.
const STUDIES: [&str; 3] = [
    "--replications 7",
    "--precision size.mean=2%",
    "--scenarios list.csv --maximise scale --subject-to size.mean<=3.1 --show size.p*",
];

/// Compares what `run` leaves in the folder `many` with the work of one thread.
fn assert_same_files(run: impl Fn(&Place, &str)) {
    for flags in STUDIES {
        let place = Place::new();
        std::fs::write(place.path("list.csv"), "name,scale\nlow,1\nclose,2\nhigh,3\n").unwrap();
        succeeds(&mut place.study(&format!("{flags} --threads 1 --out one")));
        assert!(place.stored("one").len() >= 2 * 7);
        run(&place, &format!("{flags} --out many"));
        assert_eq!(place.files("many"), place.files("one"));
    }
}

fn task(place: &Place, flags: &str, variables: &[(&str, u32)]) -> Command {
    let mut command = place.study(flags);
    command
        .envs(variables.iter().map(|(name, value)| (format!("SLURM_{name}"), value.to_string())));
    command
}

#[test]
fn two_threads() {
    assert_same_files(|place, flags| {
        succeeds(place.study(flags).args(["--threads", "2"]));
    });
}

#[test]
#[ignore = "needs Open MPI"]
fn three_ranks_of_mpirun() {
    assert_same_files(|place, flags| {
        let mut mpirun = place.command("mpirun");
        // CI runs as root, on fewer than three cores.
        mpirun.args(["--allow-run-as-root", "--oversubscribe", "-n", "3", PROGRAM]);
        succeeds(mpirun.args(flags.split(' ')));
    });
}

#[test]
fn a_lone_task_finishes_the_study_whatever_its_variables_say() {
    let lone: [&[_]; 4] = [
        &[("PROCID", 1), ("STEP_NUM_TASKS", 4)],
        &[("PROCID", 2), ("STEP_NUM_TASKS", 2)],
        &[("ARRAY_TASK_ID", 2), ("ARRAY_TASK_COUNT", 3), ("ARRAY_TASK_MAX", 2)],
        &[("ARRAY_TASK_ID", 1), ("ARRAY_TASK_COUNT", 3), ("ARRAY_TASK_MAX", 7)],
    ];
    for variables in lone {
        assert_same_files(|place, flags| {
            assert!(succeeds(&mut task(place, flags, variables)).contains("size.mean"));
        });
    }
    let place = Place::new();
    assert_eq!(succeeds(&mut task(&place, "", lone[0])), succeeds(&mut place.study("")));
    for (flag, file) in [("--trace", "t.txt"), ("--diagram", "m.dot")] {
        succeeds(task(&place, flag, lone[0]).arg(file));
        assert!(place.read(file).contains("Draws"));
    }
}

/// No replication ends until all three tasks are running one, in the first round and again later.
#[test]
fn tasks_share_every_round_and_one_prints_the_results() {
    let flags = "--precision size.mean=0.1% --max-replications 12 --threads 1 --out";
    for [rank, size] in [["PMI_RANK", "PMI_SIZE"], ["SLURM_PROCID", "SLURM_STEP_NUM_TASKS"]] {
        let place = Place::new();
        let table = succeeds(place.study(flags).arg("one"));
        let tasks = ["0", "1", "2"].map(|index| {
            let mut task = place.study(flags);
            task.arg("many").envs([(rank, index), (size, "3"), ("MEET", "3")]);
            task.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
        });
        let outputs = tasks.map(|task| task.wait_with_output().unwrap());
        assert!(outputs.iter().all(|output| output.status.success()), "{outputs:?}");
        assert_eq!(outputs.map(|output| output.stdout).concat(), table.as_bytes());
        assert_eq!(place.read("runs.log").lines().count(), 2 * 12);
        assert_eq!(place.files("many"), place.files("one"));
    }
}

#[test]
fn the_replication_of_a_killed_task_is_taken_over() {
    assert_same_files(|place, flags| {
        let rank = |rank| task(place, flags, &[("PROCID", rank), ("STEP_NUM_TASKS", 2)]);
        let mut lost =
            started_until(rank(0).args(["--threads", "1"]).env("HANG_IN", "3"), "hanging");
        let survivor =
            started_until(rank(1).args(["--threads", "1"]).env("WAIT_IN", "4"), "waiting");
        lost.kill().unwrap();
        lost.wait().unwrap();
        assert!(survivor.wait_with_output().unwrap().status.success());
    });
}

#[test]
fn a_late_job_of_an_array_repeats_nothing_but_a_new_array_compares_everything() {
    let place = Place::new();
    let job = |array, id| {
        let variables = [
            ("ARRAY_JOB_ID", array),
            ("ARRAY_TASK_ID", id),
            ("ARRAY_TASK_COUNT", 3),
            ("ARRAY_TASK_MAX", 2),
        ];
        task(&place, "--out a", &variables)
    };
    succeeds(&mut place.study("--out one"));
    succeeds(&mut job(70, 1));
    tells(&mut job(70, 0), "10 reused, and 0 run again");
    tells(&mut job(71, 0), "0 reused, and 10 run again");
    fails(job(71, 0).envs([("EXTRA_DRAW", "1"), ("EXTRA_IN", "4")]), "in replication 4");
    assert_eq!(place.results("a"), place.files("one"));
}
