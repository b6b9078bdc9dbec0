//! Statistics by period.

use crate::desk::assert_near;
use crate::launch::{Place, fails, succeeds};
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;
use devs_runtime::process::*;
use std::collections::BTreeMap;

/// The arrival rate in each half of a cycle of 8.
const RATES: [f64; 2] = [20.0, 4.0];

coupled! {
    struct Park {
        gate: Arrivals = Arrivals::varying(Timetable::new([(0, RATES[0]), (4, RATES[1])]).repeat_every(8)),
        stay: Delay<u64> = Delay::new(Dist::exponential_mean(1.0)),
        exit: Sink<u64> = Sink::new(),
    }
    wires {
        gate.output -> stay.input;
        stay.output -> exit.input;
    }
}

/// The mean number present in each unit of time. From empty, it follows m' = rate - m.
fn known_profile(units: usize) -> Vec<f64> {
    let (mut present, decay) = (0.0, (-1f64).exp());
    Vec::from_iter((0..units).map(|unit| {
        let rate = RATES[unit / 4 % 2];
        let excess = present - rate;
        present = rate + excess * decay;
        rate + excess * (1.0 - decay)
    }))
}

#[test]
fn an_infinite_server_queue_follows_its_known_profile() {
    let study = || Study::new(|()| Park::new()).periods(1).show(["stay.present.mean"]);
    let known = known_profile(24);
    // The warm-up of the second ends within a period and within a cycle.
    for (study, known) in [
        (study().until(8).replications(200), &known[..8]),
        (study().cycle(8).warm_up(10.5).until(91).replications(20), &known[16..]),
    ] {
        let profile = study.run().unwrap().scenarios()[0].periods("stay.present.mean");
        assert_eq!(profile.len(), 8);
        for (unit, ((from, found), &known)) in profile.into_iter().zip(known).enumerate() {
            assert_eq!(from, Time::new(unit as u32));
            let half_width = found.half_width_at(0.999).unwrap();
            assert!(half_width < 0.15 * known, "{found}");
            assert_near(found.mean(), known, half_width);
        }
    }
}

/// Records each `(time, value)`, and stops the run at the last if that is negative.
#[process]
struct Script {
    rows: Vec<(u32, i32)>,
    #[stat(init = Tally::with_limit(2))]
    value: Tally,
    #[stat]
    by_sign: BTreeMap<bool, Counter>,
}

impl Process for Script {
    async fn run(&self) {
        for &(time, value) in &self.rows {
            self.wait_until(time).await;
            self.value.record(value);
            self.by_sign.update(|counts| counts.entry(value > 0).or_default().increment());
            if value < 0 {
                self.stop();
            }
        }
    }
}

fn script(rows: &[(u32, i32)]) -> Study<'_> {
    Study::new(|()| Script::new(rows.to_vec())).replications(1).periods(10)
}

fn means(study: &Study<'_>, statistic: &str) -> Vec<Option<f64>> {
    let profile = study.run().unwrap().scenarios()[0].periods(statistic);
    profile.into_iter().map(|(_, estimate)| estimate.mean()).collect()
}

#[test]
fn cycles_are_pooled_by_their_observations() {
    let study = script(&[(0, 8), (30, 0), (31, 2), (39, 2), (40, 5)]).until(60).cycle(30);
    let study = study.derive("per_value", |(), report| Some(6.0 / report.get("value.count")?));
    assert_eq!(means(&study, "value.mean"), [Some(3.0), Some(5.0), None]);
    assert_eq!(means(&study, "value.within.share"), [Some(0.75), Some(0.0), None]);
    assert_eq!(means(&study, "by_sign[false].count"), [Some(0.5), Some(0.0), Some(0.0)]);
    assert_eq!(means(&study, "per_value"), [Some(4.0), Some(6.0), None]);
    let whole = study.run().unwrap();
    assert_eq!(whole.scenarios()[0].estimate("value.p50").mean(), Some(2.0));
}

#[test]
fn periods_after_a_stop_are_missing() {
    let study = script(&[(0, 1), (1, 3), (15, -1)]).until(30).show(["value.count", "value.p90"]);
    assert_eq!(means(&study, "value.count"), [Some(2.0), None, None]);
    assert_eq!(means(&study, "value.p90"), [Some(3.0), None, None]);
}

#[process]
struct Surgery {
    #[setting(Resource::new(1).preemptive())]
    doctor: Resource,
}

impl Process for Surgery {
    async fn run(&self) {
        self.doctor.acquire().await.serve(25).await;
    }
}

coupled! {
    struct Both {
        door: TableGenerator<u32> = TableGenerator::new([(0, 1)]),
        desk: Server<u32> = Server::new(1, Dist::constant(25.0)).priority(|job: &u32| *job).preemptive(Preemption::Resume),
        exit: Sink<u32> = Sink::new(),
        surgery: Surgery = Surgery::new(),
    }
    wires {
        door.output -> desk.input;
        desk.output -> exit.input;
    }
}

#[test]
fn a_wait_that_can_be_resumed_counts_in_one_period() {
    for name in ["desk.wait.count", "surgery.doctor.wait.count"] {
        let study = Study::new(|()| Both::new()).until(30).periods(10).show([name]);
        assert_eq!(means(&study, name), [Some(0.0), Some(0.0), Some(1.0)]);
    }
}

#[test]
fn the_file_has_a_row_for_each_period_and_the_report_a_plot() {
    let place = Place::new();
    let flags = "--draw 3 --scale 2 --until 8 --periods 4 --show size.count --out a";
    succeeds(&mut place.study(flags));
    // Draws come at 1, 2, and so on, and that at 4 belongs to the second period.
    assert_eq!(
        place.read("a/periods.csv"),
        "scale,draw,label,fail_in,panic_in,from,statistic,mean,half_width,replications\n\
         2,3,none,none,none,0,size.count,3,0,5\n\
         2,3,none,none,none,4,size.count,4,0,5\n"
    );
    let report = place.read("a/report.html");
    assert!(report.contains("By period") && report.contains("--periods 4"));
    fails(&mut place.study(&flags.replace("count", "mean")), "it has `follow size.count`");
}

#[test]
fn bad_periods_are_refused_before_any_replication() {
    let place = Place::new();
    for (flags, cause) in [
        ("--periods 0", "must be a positive length"),
        ("--periods 2 --cycle -4", "must be a positive length"),
        ("--cycle 4", "`cycle` needs `periods` or"),
        ("--periods 3 --cycle 10", "not a whole number of periods"),
        ("--periods 3 --until never", "set `until`"),
        ("--periods 15 --warm-up 1", "holds no whole period"),
        ("--periods 5 --cycle 25", "holds no whole cycle"),
        ("--periods 0.001", "too many"),
    ] {
        fails(place.study(flags).env("MEET", "1"), cause);
    }
    assert!(!place.path("runs.log").exists());
}
