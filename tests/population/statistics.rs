//! A population reports its size, and its members' statistics as one.

use crate::models::{Colony, Hotel, hotel};
use devs_runtime::prelude::*;
use devs_runtime::stats::Report;

#[track_caller]
fn assert_values(report: &Report, values: &[(&str, f64)]) {
    for (name, expected) in values {
        let value = report.get(name).unwrap();
        assert!((value - expected).abs() < 1e-9, "{name} is {value}, not {expected}");
    }
}

/// Guest 0 stays from 0 to 4, and hears 10 at time 1. Guest 1 comes at 2, and hears 20 and 60 at 6.
fn two_guests(warm_up: u32) -> Report {
    let mut sim = hotel(&[(0, 4), (2, 99)]).warm_up(warm_up);
    sim.feed(1, |input| input.announce.push(10)).unwrap();
    sim.feed(6, |input| [20, 60].into_iter().for_each(|n| input.announce.push(n))).unwrap();
    sim.run_until(10).unwrap();
    sim.report()
}

#[test]
fn the_living_and_the_gone_are_pooled() {
    let expected = [
        ("guest.size.mean", 1.2),
        ("guest.size.greatest", 2.0),
        ("guest[_].calls.count", 3.0),
        ("guest[_].calls.rate", 0.3),
        ("guest[_].rumours.mean", 30.0),
        ("guest[_].rumours.deviation", 700_f64.sqrt()),
        ("guest[_].rumours.p50", 20.0),
        ("guest[_].rumours.within.share", 2.0 / 3.0),
        ("guest[_].knows.mean", (3.0 + 2.0 * 4.0) / 12.0),
        ("guest[_].knows.greatest", 2.0),
    ];
    assert_values(&two_guests(0), &expected);
}

#[test]
fn the_warm_up_is_left_out() {
    let expected = [
        ("guest.size.mean", 8.0 / 7.0),
        ("guest[_].calls.count", 2.0),
        ("guest[_].knows.mean", (1.0 + 2.0 * 4.0) / 8.0),
    ];
    assert_values(&two_guests(3), &expected);
    assert_values(&two_guests(5), &[("guest[_].knows.mean", 8.0 / 5.0)]);
}

#[test]
fn large_tallies_keep_their_quantiles() {
    let mut sim = hotel(&[(0, 2), (0, 3), (0, 9)]);
    for key in 0..3 {
        let rumours = 1_000_000 + 10_000 * key..1_010_000 + 10_000 * key;
        sim.feed(1, |input| rumours.for_each(|rumour| input.call.push_to(key, rumour))).unwrap();
    }
    sim.run_until(5).unwrap();
    let report = sim.report();
    assert_values(&report, &[("guest[_].rumours.count", 30_000.0)]);
    for (name, share) in [("p50", 0.5), ("p90", 0.9), ("mean", 0.5)] {
        let value = report.get(&format!("guest[_].rumours.{name}")).unwrap();
        assert!((value - 1e6 - 30_000.0 * share).abs() < 300.0, "{name} is {value}");
    }
    let bins = report.histogram("guest[_].rumours");
    assert_eq!(bins.iter().map(|bin| bin.count).sum::<u64>(), 30_000);
}

#[test]
fn a_colony_has_the_size_that_theory_gives() {
    let mut sim = Simulation::new(Colony::new(5.0)).warm_up(20);
    sim.run_until(4_000).unwrap();
    // The variance is 20 and the correlation time 2, so the standard error is 0.14.
    let size = sim.report().get("cell.size.mean").unwrap();
    assert!((size - 10.0).abs() < 0.5, "{size}");
}

/// Sends one guest, in odd replications alone.
#[atomic]
struct Season {
    #[output]
    guest: u32,
}

impl Atomic for Season {
    fn start(&mut self, cx: &mut Cx) {
        if cx.replication() % 2 == 1 {
            cx.hold(0);
        }
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.guest.send(4);
    }
}

coupled! {
    struct Resort {
        season: Season = Season::new(),
        radio: SingleFire<usize> = SingleFire::new(7, 1),
        hotel: Hotel = Hotel::new(),
    }
    wires {
        season.guest -> hotel.walk_in;
        radio.output -> hotel.announce;
    }
}

#[test]
fn a_replication_without_members_counts_0() {
    let study = || Study::new(|()| Resort::new()).until(10).replications(2);
    let results = study().show(["hotel.guest[_].calls.count"]).run().unwrap();
    let values = |name| results.scenarios()[0].values(name);
    assert_eq!(values("hotel.guest[_].calls.count"), [Some(0.0), Some(1.0)]);
    assert_eq!(values("hotel.guest[_].rumours.mean"), [None, Some(7.0)]);

    let error = study().max_members(0).run().unwrap_err().to_string();
    assert!(error.contains("raise `Study::max_members`"), "{error}");
}
