//! The flags, the table and the files.

use crate::launch::{Place, fails, succeeds, tells};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

#[test]
fn a_sweep_gives_a_table_and_sheets() {
    let place = Place::new();
    let flags = "--draw 3 --scale -1,2 --replications 2 --until 10 --warm-up 6.5 --out a";
    assert_eq!(
        succeeds(&mut place.study(flags)),
        "statistic  scale  mean ± 95%  replications  minus the first\n\
         size.mean  -1     -3 ± 0      2\n\
         size.mean  2      6 ± 0       2             9 ± 0\n"
    );
    let starts = |file: &str, columns: &str, rows: &str| {
        let (text, start) = (place.read(file), "scale,draw,label,fail_in,panic_in");
        assert!(text.starts_with(&format!("{start},{columns}\n{rows}")), "{text}");
    };
    let estimates = "statistic,mean,half_width,replications";
    starts("a/summary.csv", estimates, "-1,3,none,none,none,size.count,4,0,2\n");
    starts("a/differences.csv", estimates, "2,3,none,none,none,size.count,0,0,2\n");
    starts(
        "a/replications.csv",
        "replication,statistic,value",
        "-1,3,none,none,none,0,size.count,4\n",
    );
}

/// Folders written by this format must stay readable, so a change here needs a new version.
#[test]
fn the_folder_is_in_format_2() {
    let place = Place::new();
    succeeds(
        place
            .study("--draw 1.5 --until 1 --seed 7 --precision size.mean=5% --out a")
            .arg("--max-replications=8"),
    );
    assert_eq!(
        place.read("a/study.txt"),
        "devs study format 2\nuntil 1\nwarm-up 0\nseed 7\nreplications 5\nmax-replications 8\n\
         parameter scale 1,2\nparameter draw 1.5\nparameter label none\nparameter fail_in none\n\
         parameter panic_in none\nprecision size.mean 5%\n"
    );
    let stored = place.read("a/parts/replications.txt");
    let start = concat!(
        r#"1cdb01b0 {"layout":[18353454342038809255,{"index":{"measures":[["count","mean","#,
        r#""deviation","least","greatest","p50","p90","p95","p99"]],"statistics":[["size",0]]},"#,
        r#""spells":[],"read_by_formulas":{},"#,
        r#""absent_classes":[[[["].count",0.0],["].rate",0.0]],["by_class"]]]}]}"#,
        "\n",
        r#"a6518888 {"replication":{"scenario":0,"number":0,"layout":18353454342038809255,"#,
        r#""values":[1,1.5,null,1.5,1.5,1.5,1.5,1.5,1.5],"notes":{"remarks":[],"unfinished":[]}}}"#,
    );
    assert!(stored.starts_with(start), "{stored}");
}

#[test]
fn commas_in_a_value_do_not_sweep_and_text_is_not_a_formula() {
    let place = Place::new();
    let flags = r"--scale 1 --draw uniform(1,2),3 --label =1+1,a\,b --out a";
    succeeds(&mut place.study(flags));
    let summary = place.read("a/summary.csv");
    let scenarios = summary.lines().filter_map(|row| row.split_once(",none,none,size.count"));
    assert_eq!(
        scenarios.map(|(scenario, _)| scenario).collect::<Vec<_>>(),
        [r#"1,"uniform(1,2)",'=1+1"#, r#"1,"uniform(1,2)","a,b""#, "1,3,'=1+1", r#"1,3,"a,b""#]
    );
}

#[test]
fn help_shows_the_comments_and_defaults() {
    let help = succeeds(&mut Place::new().study("--help"));
    for part in
        ["Draws a number", "Multiplies each draw. [default: 1,2]", "--fail-in", "[default: 20]"]
    {
        assert!(help.contains(part), "{help}");
    }
}

#[test]
fn bad_flags_are_refused_before_anything_is_written() {
    let place = Place::new();
    for (flags, complaint) in [
        ("--scale 1,x", "invalid value `x` for `scale`"),
        ("--scale 1,", "invalid value `` for `scale`"),
        ("--scale 1,1", "the value `1` is given twice for `scale`"),
        ("--draw uniform(2,1)", "for `draw`"),
        ("--scael 1", "--scale"),
        ("--warm-up 20", "the warm-up, 20, must end before the run does, at 20"),
        ("--until -1", "the time -1 is negative"),
        ("--replications 0", "at least one replication"),
        ("--replications 18446744073709551615", "at most 100000000 replications"),
        ("--threads 0", "at least one thread"),
        ("--precision size.mean", "expected a statistic and a half-width"),
        ("--precision size.mean=0%", "must be positive"),
    ] {
        fails(place.study(flags).args(["--out", "a"]), complaint);
        assert!(!place.path("a").exists(), "{flags}");
    }
}

#[test]
fn a_misspelt_name_to_show_is_caught_at_the_first_replication() {
    let flags = "--show size.maen --threads 1 --fail-in 1";
    fails(&mut Place::new().study(flags), "the nearest is `size.mean`");
    let flags = "--show size[0].mean --threads 1 --fail-in 1";
    fails(&mut Place::new().study(flags), "the nearest is `size.mean`");
}

#[test]
fn a_class_to_show_that_has_not_occurred_is_noted_after_the_first_replication() {
    let flags = "--show by_class[1].count --threads 1 --fail-in 1";
    fails(&mut Place::new().study(flags), "so far no statistic is named `by_class[1].count`");
}

#[test]
fn a_failure_is_printed_while_another_replication_is_under_way() {
    let place = Place::new();
    let mut study = place.study("--scale 1 --threads 2 --fail-in 1");
    study.env("HANG_IN", "0").stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = study.spawn().unwrap();
    let line = BufReader::new(child.stderr.as_mut().unwrap()).lines().next();
    child.kill().unwrap();
    // A study that had waited would have ended by itself.
    let status = child.wait().unwrap();
    assert!(cfg!(not(unix)) || status.code().is_none(), "{status}");
    assert!(line.unwrap().unwrap().starts_with("error: replication 1 "));
}

#[test]
fn a_study_without_a_result_does_not_claim_the_folder() {
    let place = Place::new();
    fails(&mut place.study("--fail-in 0 --threads 1 --out a"), "jammed");
    fails(&mut place.study("--precision size.maen=5% --out a"), "the nearest is `size.mean`");
    succeeds(&mut place.study("--precision size.mean=5% --out a"));
}

#[cfg(unix)]
#[test]
fn a_failure_names_the_command_that_repeats_it() {
    for (flag, cause) in [
        ("--fail-in", "`Draws` at time 2: it's $HOME, `x`"),
        ("--panic-in", "`Draws` at time 2: it panicked: snapped"),
    ] {
        let place = Place::new();
        let mut study = place.study("--seed 9 --threads 2 --out a");
        study.args([flag, "none,3", "--label", r"it's $HOME\, `x`"]);
        let complaint = fails(&mut study, &format!("seed 9) failed: {cause}"));
        let mut lines = complaint[complaint.rfind("error: ").unwrap()..].lines();
        let error = lines.next().unwrap();
        assert!(error.starts_with("error: replication 3 (scale=1, "), "{error}");
        assert!(!place.path("a/summary.csv").exists());

        let command = lines.nth(1).unwrap();
        fails(place.command("sh").args(["-c", command]), error);
        let trace = place.read("trace.txt");
        assert!(trace.lines().last().unwrap().starts_with("2  Draws"), "{trace}");
    }
}

#[test]
fn a_trace_is_of_the_chosen_replication() {
    let place = Place::new();
    succeeds(&mut place.study("--until 1 --out a"));
    succeeds(&mut place.study("--until 1 --trace t.txt --trace-replication 3"));
    let trace = place.read("t.txt");
    let (_, drawn) = trace.lines().nth(1).unwrap().split_once("-> outside  ").unwrap();
    assert!(place.read("a/replications.csv").contains(&format!(",3,size.mean,{drawn}\n")));
}

#[test]
fn a_trace_of_several_pages_loses_no_line() {
    let place = Place::new();
    succeeds(&mut place.study("--until 26000 --trace t.txt"));
    let trace = place.read("t.txt");
    assert_eq!((trace.lines().count(), trace.matches("-> outside").count()), (52_001, 26_000));
}

#[test]
fn flags_choose_the_format_and_the_events_of_a_trace() {
    let place = Place::new();
    let header = "time,kind,path,port,to,value,next\n";
    let message = |time| format!("{time},message,Draws,drawn,outside,-3.0,\n");
    for (flags, rows) in [
        ("--trace-kind message,dropped --trace-from 2 --trace-until 3", message(2) + &message(3)),
        ("--trace-port drawn,dr* --trace-path Dr*s --trace-last 1", message(20)),
        ("--trace-path Draws --trace-port drawn --trace-from 21", String::new()),
    ] {
        succeeds(&mut place.study(&format!("--draw 3 --scale -1 --trace t.csv {flags}")));
        assert_eq!(place.read("t.csv"), header.to_owned() + &rows);
    }
    fails(&mut place.study("--trace t.csv --trace-path Drwas"), "path `Drwas` matched no model");
    fails(&mut place.study("--trace t.csv --trace-port drawn,x"), "port `x` matched no message");
    fails(&mut place.study("--trace t.vcd --trace-unit year"), "`year` is no unit of time");
    succeeds(&mut place.study("--until 1 --trace t.vcd --trace-unit min"));
    assert!(place.read("t.vcd").contains("\n#60000000000\n"));
    fails(&mut place.study("--trace t.xlsx"), "t.xlsx: its name must end in one of .txt, .csv");
    fails(&mut place.study("--trace t.csv --trace-kind sent"), "`sent` is no kind of event");
    fails(&mut place.study("--trace-last 5"), "--trace <FILE>");
}

#[cfg(target_os = "linux")]
#[test]
fn a_trace_on_a_full_disk_fails_the_program() {
    let place = Place::new();
    std::os::unix::fs::symlink("/dev/full", place.path("t.vcd")).unwrap();
    for flags in ["--trace t.vcd", "--trace t.vcd --panic-in 0"] {
        let complaint = fails(&mut place.study(flags), "cannot write the trace t.vcd: No space");
        assert_eq!(complaint.matches("t.vcd").count(), 1, "{complaint}");
    }
}

#[test]
fn equal_values_never_meet_a_precision_and_the_study_says_so() {
    let flags = "--draw 3 --scale 1 --precision size.mean=5% --max-replications 12";
    tells(
        &mut Place::new().study(flags),
        "`size.mean` is not precise: its 12 values were all equal",
    );
}

#[test]
fn a_closed_standard_error_changes_no_exit_status() {
    let place = Place::new();
    let warning = "--precision size.mean=0.01% --max-replications 5";
    for (flags, status) in [(warning, 0), ("--trace t.txt", 0), ("--fail-in 0", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = place.study(flags).stderr(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{flags}");
    }
}

#[test]
fn the_limit_on_steps_in_an_instant_has_a_flag_that_its_error_names() {
    let place = Place::new();
    let burst = |limit: &str| {
        let mut study = place.study("--scale 1 --replications 1 --max-steps-per-instant");
        study.arg(limit).env("BURST", "5000");
        study
    };
    let complaint = fails(&mut burst("100"), "`--max-steps-per-instant`");
    assert!(complaint.contains(" --max-steps-per-instant 100 "), "{complaint}");
    succeeds(&mut burst("10000"));
}
