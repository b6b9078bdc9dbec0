//! What each format holds.

use crate::office::*;
use devs_runtime::observe::{Filter, Kind};
use devs_runtime::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[test]
fn one_note_in_each_format() {
    for extension in EXTENSIONS {
        insta::assert_snapshot!(extension, written(office(&["memo"]), extension));
    }
}

#[test]
fn files_agree_with_the_trace_in_memory() {
    let trace = in_memory(office(&AWKWARD), Filter::new());
    assert_eq!(written(office(&AWKWARD), "txt"), trace.to_string());
    assert_eq!(written(office(&AWKWARD), "mmd"), trace.sequence_diagram());
    let pages = written(busy_office(700), "TXT");
    assert_eq!(pages.lines().count(), 3 + 8 * 700);
    assert_eq!(unpadded(&pages), unpadded(&in_memory(busy_office(700), Filter::new()).to_string()));
}

#[test]
fn a_file_is_complete_after_each_call_and_a_split_run_equals_a_single_one() {
    for extension in EXTENSIONS {
        for filter in [Filter::new(), Filter::new().last(5), Filter::new().from(2)] {
            let split = Scratch::new(extension);
            let mut sim = busy_office(90).observe(split.trace(filter.clone()));
            for limit in [0.0, 0.5, 1.0, 1.1, 1.1, 1.25, 3.0, 70.1, 70.2, 100.0] {
                sim.run_until(limit).unwrap();
                let single = Scratch::new(extension);
                busy_office(90).observe(single.trace(filter.clone())).run_until(limit).unwrap();
                assert_eq!(
                    unpadded(&split.read()),
                    unpadded(&single.read()),
                    "{extension} {limit}"
                );
            }
        }
    }
}

#[test]
fn a_spreadsheet_gets_text_as_text_and_numbers_as_numbers() {
    let file = Scratch::of(office(&AWKWARD), "csv", Filter::new().port("out"));
    let rows = csv::Reader::from_path(&file.path).unwrap().into_records();
    let values: Vec<_> = rows.map(|row| row.unwrap()[5].to_owned()).collect();
    let formulas = ["=1+1", " =2+2", "@SUM(A1)", "-1+1", "+A1"];
    let guard = |text| if formulas.contains(&text) { "'" } else { "" };
    assert_eq!(values, AWKWARD.map(|text| guard(text).to_owned() + &on_one_line(text)));
}

#[test]
fn json_has_text_as_strings_and_numbers_as_numbers() {
    let expected =
        AWKWARD.map(|text| if text == "-2.5" { json!(-2.5) } else { json!(on_one_line(text)) });
    let read =
        |extension| Scratch::of(office(&AWKWARD), extension, Filter::new().port("out")).read();
    let value = |line| serde_json::from_str::<Value>(line).unwrap()["value"].take();
    assert_eq!(read("jsonl").lines().map(value).collect::<Vec<_>>(), expected);
    let records: Vec<Value> = serde_json::from_str(&read("json")).unwrap();
    let sent = records.iter().filter(|record| record["cat"] == "sent");
    assert_eq!(sent.map(|record| record["args"]["value"].clone()).collect::<Vec<_>>(), expected);
}

#[test]
fn times_are_exact_beyond_a_float() {
    let late: Time = "9000000000.000000001".parse().unwrap();
    for (extension, expected) in [
        ("txt", "\n9000000000.000000001  "),
        ("csv", "\n9000000000.000000001,"),
        ("jsonl", r#""time":9000000000.000000001,"#),
        ("vcd", "\n#9000000000000000001\n"),
        ("json", r#""ts":9000000000000000.001,"#),
        ("mmd", "[9000000000.000000001]"),
    ] {
        let text = written(Simulation::new(SingleFire::new(1, late)), extension);
        assert!(text.contains(expected), "{text}");
    }
}

/// The fields that the Trace Event Format requires of each phase.
#[test]
fn trace_events_follow_their_specification() {
    let records: Vec<Value> = serde_json::from_str(&written(office(&AWKWARD), "json")).unwrap();
    let (mut named, mut flows, mut phases, mut clock) = (vec![], vec![], BTreeMap::new(), 0.0);
    for record in &records {
        assert!(record["name"].is_string() && record["pid"].is_u64() && record["tid"].is_u64());
        let (phase, time) = (record["ph"].as_str().unwrap(), record["ts"].as_f64().unwrap());
        assert!(time >= std::mem::replace(&mut clock, time));
        *phases.entry(phase).or_insert(0) += 1;
        match phase {
            "M" => {
                assert!(["process_name", "thread_name"].map(Value::from).contains(&record["name"]));
                assert!(record["args"]["name"].is_string());
                named.push(&record["tid"]);
            }
            "i" => assert_eq!(record["s"], "t"),
            "C" => assert!(record["args"].as_object().unwrap().values().all(Value::is_number)),
            "X" if record["flow_out"] == true => flows.push(&record["bind_id"]),
            _ => assert!(record["flow_in"] == true && flows.contains(&&record["bind_id"])),
        }
        assert!(named.contains(&&record["tid"]) && record["dur"].is_number() == (phase == "X"));
    }
    // A note is sent 3 times, ends 4 journeys, causes 5 transitions and changes 2 balances.
    let notes = AWKWARD.len();
    let expected = [("C", 2 + 2 * notes), ("M", 5), ("X", 7 * notes), ("i", 3 + 5 * notes)];
    assert_eq!(phases, expected.into());
}

#[test]
fn a_signal_that_turns_from_number_to_text_gets_a_twin() {
    let file = Scratch::of(office(&["5", "five", "5"]), "vcd", Filter::new().port("out"));
    insta::assert_snapshot!(file.read());
}

#[test]
fn a_sequence_diagram_stays_short() {
    let diagram = in_memory(busy_office(60), Filter::new().kind(Kind::Message)).sequence_diagram();
    assert_eq!(diagram.lines().filter(|line| line.contains(": [")).count(), 200);
    assert!(diagram.ends_with("Note over p0: and 40 more\n"), "{diagram}");
}

#[test]
fn a_longer_run_allocates_no_more() {
    for extension in EXTENSIONS {
        for filter in [Filter::new(), Filter::new().path("desk[1]").last(20)] {
            let file = Scratch::new(extension);
            let mut sim = busy_office(9_000).observe(file.trace(filter));
            sim.run_until(2_000).unwrap();
            // Each call may allocate as it completes the file, but 16,000 events may not.
            let counted = allocation_counter::measure(|| sim.run_until(4_000).unwrap());
            assert!(counted.count_total < 400, "{extension}: {counted:?}");
        }
    }
}

#[test]
fn the_viewers_formats_count_in_the_stated_unit() {
    use devs_runtime::Unit;
    let write = |extension, unit, time| {
        let file = Scratch::new(extension);
        let mut sim = Simulation::new(SingleFire::new('x', time))
            .observe(file.trace(Filter::new().last(9)).unit(unit));
        // With `last`, the second call starts the file again.
        sim.run_until(0).and_then(|_| sim.run()).map(|_| file.read())
    };
    for (unit, microseconds, timescale, stamp) in [
        (Unit::Nanoseconds, "0.002500", "1 fs", "2500000"),
        (Unit::Microseconds, "2.500", "1 fs", "2500000000"),
        (Unit::Milliseconds, "2500", "1 ps", "2500000000"),
        (Unit::Minutes, "150000000", "1 ns", "150000000000"),
        (Unit::Days, "216000000000", "1 ns", "216000000000000"),
    ] {
        let (json, vcd) = (write("json", unit, 2.5).unwrap(), write("vcd", unit, 2.5).unwrap());
        assert!(json.contains(&format!("\"ts\":{microseconds},")), "{json}");
        assert!(vcd.contains(timescale) && vcd.contains(&format!("\n#{stamp}\n")), "{vcd}");
    }
    // 2^63 nanoseconds are 106,751.99 days.
    for extension in ["vcd", "json"] {
        assert!(write(extension, Unit::Days, 106_751.9).is_ok());
        let error = write(extension, Unit::Days, 106_752.0).unwrap_err();
        assert!(error.to_string().contains("292 years"), "{error}");
    }
}

#[test]
fn a_message_fed_to_an_atomic_root_comes_from_outside() {
    let mut sim = Simulation::new(Desk::new());
    sim.feed(1, |input| input.arrive.push(Note("memo"))).unwrap();
    let trace = in_memory(sim, Filter::new().port("arrive"));
    assert_eq!(trace.to_string(), "1  outside  -> Desk.arrive  memo\n");
    assert!(trace.sequence_diagram().contains("p0 as (outside)"));
}
