//! Rows that models log.

use crate::launch::{Place, fails, succeeds};
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;
use devs_runtime::process::*;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
struct Note {
    text: &'static str,
    size: Option<f64>,
    when: Time,
    list: [u8; 2],
}

fn note(text: &'static str, size: Option<f64>, when: Time) -> Note {
    Note { text, size, when, list: [1, 2] }
}

#[process]
struct Writer {
    at: u32,
}

impl Process for Writer {
    async fn run(&self) {
        self.log("notes", &note("in the warm-up", None, self.now()));
        self.wait_until(self.at).await;
        self.log("notes", &note("=1+1", Some(-0.5), self.now()));
    }
}

parameters! {
    struct Plan {
        at: u32 = "1,3",
    }
}

coupled! {
    struct Office(plan: Plan) {
        post: TableGenerator<()> = TableGenerator::new([(0, ()), (2, ())]),
        tray: Sink<()> = Sink::new().log("notes", |(), now| note("a, \"b\"", None, now)),
        writer: Writer = Writer::new(plan.at),
    }
    wires {
        post.output -> tray.input;
    }
}

#[test]
fn a_block_and_a_process_share_a_log_in_order() {
    let place = Place::new();
    let study = Study::new(Office::new).warm_up(1).replications(2).out(place.path("a"));
    study.run().unwrap();
    assert!(!place.path("a/log-notes.csv").exists());
    study.log().run().unwrap();
    let expected = r#"at,replication,logged_at,logged_by,text,size,when,list
1,0,1,writer,'=1+1,-0.5,1,"[1,2]"
1,0,2,tray,"a, ""b""",,2,"[1,2]"
1,1,1,writer,'=1+1,-0.5,1,"[1,2]"
1,1,2,tray,"a, ""b""",,2,"[1,2]"
3,0,2,tray,"a, ""b""",,2,"[1,2]"
3,0,3,writer,'=1+1,-0.5,3,"[1,2]"
3,1,2,tray,"a, ""b""",,2,"[1,2]"
3,1,3,writer,'=1+1,-0.5,3,"[1,2]"
"#;
    assert_eq!(place.read("a/log-notes.csv"), expected);
}

#[atomic]
struct Logger {
    act: fn(&mut Cx, &mut Counter),
    #[stat]
    acts: Counter,
}

impl Atomic for Logger {
    fn start(&mut self, cx: &mut Cx) {
        (self.act)(cx, &mut self.acts);
    }
}

#[test]
fn a_row_is_not_serialised_without_the_flag() {
    struct Untouchable;
    impl Serialize for Untouchable {
        fn serialize<S: serde::Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
            Err(serde::ser::Error::custom("touched"))
        }
    }
    let place = Place::new();
    let study =
        Study::new(|()| Logger::new(|cx, _| cx.log("a", &Untouchable))).out(place.path("a"));
    study.run().unwrap();
    assert!(study.log().run().unwrap_err().to_string().contains("cannot log to `a`: touched"));
}

#[test]
fn a_log_that_is_larger_than_its_buffer_is_whole() {
    let place = Place::new();
    succeeds(&mut place.study("--draw 1 --scale 1 --until 10000 --replications 2 --log --out a"));
    let log = place.read("a/log-draws.csv");
    let expected = (0..2).flat_map(|replication| {
        (1..=10_000).map(move |time| format!("1,1,none,none,none,{replication},{time},Draws,1.0"))
    });
    assert!(log.len() > 600_000 && log.lines().skip(1).eq(expected));
}

#[test]
fn bad_logs_are_refused_with_the_cause() {
    fn row(field: &str) -> BTreeMap<&str, u8> {
        BTreeMap::from([(field, 1)])
    }
    let refuses = |act, cause: &str| {
        let place = Place::new();
        let study = Study::new(|()| Logger::new(act)).out(place.path("a")).log();
        let error = study.run().unwrap_err().to_string();
        assert!(error.contains(cause) && !place.path("a/summary.csv").exists(), "{error}");
    };
    refuses(|cx, _| cx.log("../a", &row("x")), "a log's name is made of");
    refuses(|cx, _| cx.log("a", &7), "a row must be a struct");
    refuses(|cx, _| cx.log("a", &row("replication")), "rename that field");
    refuses(
        |cx, _| ["x", "y"].map(row).iter().for_each(|row| cx.log("a", row)),
        "(x), and a later one (y)",
    );
    refuses(
        |cx, _| cx.log("a", &row(if cx.replication() < 9 { "x" } else { "y" })),
        "a later one (y)",
    );
    refuses(|cx, acts| acts.add(cx.is_logging().into()), "`acts.count` was 0 and is now 1");
    fails(&mut Place::new().study("--log"), "set `out`");
}

parameters! {
    struct Clash {
        logged_at: u32 = "1",
    }
}

#[test]
fn a_parameter_cannot_take_a_column_of_the_logs() {
    let study = Study::new(|clash: Clash| Writer::new(clash.logged_at)).log();
    assert!(study.run().unwrap_err().to_string().contains("rename that parameter"));
}

#[test]
fn a_named_scenario_has_its_name_in_each_row() {
    let place = Place::new();
    std::fs::write(place.path("list.csv"), "name,draw\n=small,3\n").unwrap();
    succeeds(
        &mut place.study("--scenarios list.csv --scale 1 --until 1 --replications 1 --log --out a"),
    );
    assert_eq!(
        place.read("a/log-draws.csv"),
        "scenario,scale,draw,label,fail_in,panic_in,replication,logged_at,logged_by,greatest\n\
         '=small,1,3,none,none,none,0,1,Draws,3.0\n"
    );
}
