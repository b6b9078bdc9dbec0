//! A warm-up that is chosen from pilot runs.

use crate::launch::{Place, fails, succeeds};
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

/// An M/M/1 queue with a service rate of 1. At each event one arrives, or one leaves if any is there.
#[atomic]
struct Queue {
    load: f64,
    at_first: u32,
    #[random]
    rng: RandomStream,
    #[stat(init = Level::new(at_first))]
    present: Level,
}

impl Atomic for Queue {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(Dist::exponential_rate(1.0 + self.load).sample(&mut self.rng));
    }

    fn internal(&mut self, cx: &mut Cx) {
        let step = if self.rng.random_bool(self.load / (1.0 + self.load)) { 1.0 } else { -1.0 };
        self.present.set((self.present.value() + step).max(0.0), cx);
        self.start(cx);
    }
}

fn queue(load: f64, at_first: u32, until: u32) -> Study<'static> {
    Study::new(move |()| Queue::new(load, at_first)).until(until).replications(2).auto_warm_up()
}

/// The expected number present after each event at load 0.9, less the 9 of the steady state.
fn exact_bias(at_first: usize, until: u32) -> Vec<f64> {
    let mut chances = vec![0.0; 400];
    chances[at_first] = 1.0;
    Vec::from_iter((0..until * 19 / 10).map(|_| {
        let mut next = vec![0.0; chances.len()];
        let mut mean = 0.0;
        for present in 0..next.len() {
            next[(present + 1).min(399)] += chances[present] * 0.9 / 1.9;
            next[present.saturating_sub(1)] += chances[present] / 1.9;
            mean += chances[present] * present as f64;
        }
        chances = next;
        mean - 9.0
    }))
}

/// The share of the bias of the mean that each seed's warm-up removes, and how many gave a warning.
fn removed(at_first: u32, until: u32, seeds: u64) -> (Vec<f64>, usize) {
    let (bias, mut warnings) = (exact_bias(at_first as usize, until), 0);
    let mean = |bias: &[f64]| bias.iter().sum::<f64>() / bias.len() as f64;
    let shares = Vec::from_iter((0..seeds).map(|seed| {
        let results = queue(0.9, at_first, until).seed(seed).run().unwrap();
        warnings += results.scenarios()[0].remarks().count();
        1.0 - mean(&bias[(results.warm_up().as_f64() * 1.9) as usize..]) / mean(&bias)
    }));
    (shares, warnings)
}

#[test]
fn it_removes_four_fifths_of_the_bias_of_a_busy_queue() {
    // The second has 200 waiting and one in service.
    for at_first in [0, 201] {
        let (shares, warnings) = removed(at_first, 10_000, 2);
        assert!(shares.iter().all(|&share| share >= 0.8) && warnings == 0, "{shares:?}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn it_does_so_over_many_seeds() {
    for (at_first, until) in [(0, 5000), (0, 10_000), (201, 10_000)] {
        let (shares, warnings) = removed(at_first, until, 40);
        let (mean, least) =
            (shares.iter().sum::<f64>() / 40.0, shares.into_iter().fold(1.0, f64::min));
        println!("from {at_first} until {until}: mean {mean}, least {least}, {warnings} warnings");
        assert!(mean >= 0.9 && warnings <= 4);
    }
}

#[test]
fn it_says_when_a_queue_never_settles_or_the_run_is_too_short() {
    for study in [queue(1.1, 0, 1000), queue(0.9, 201, 1000)] {
        let results = study.run().unwrap();
        assert_eq!(results.warm_up(), Time::new(500));
        assert!(results.to_string().contains("`present.mean` had not settled"), "{results}");
    }
}

coupled! {
    struct Pipe {
        tap: ConstantGenerator<()> = ConstantGenerator::new((), 1),
        pipe: Delay<()> = Delay::new(Dist::constant(39.0)),
        end: Sink<()> = Sink::new(),
    }
    wires {
        tap.output -> pipe.input;
        pipe.output -> end.input;
    }
}

#[test]
fn the_choice_follows_the_rule_and_is_made_afresh_for_each_run() {
    // The first comes out at 40, which is after four stretches of 10, or after two cycles of 25.
    let study = Study::new(|()| Pipe::new()).until(1000).auto_warm_up();
    let results = study.run().unwrap();
    assert_eq!(results.warm_up(), Time::new(3 * (4 + 1) * 10));
    assert_eq!(results.scenarios()[0].estimate("pipe.present.mean").mean(), Some(39.0));
    assert_eq!(study.run().unwrap(), results);
    assert_eq!(study.cycle(25).run().unwrap().warm_up(), Time::new(3 * (2 + 1) * 25));
}

#[test]
fn the_table_and_the_report_show_the_choice() {
    let place = Place::new();
    let table = succeeds(&mut place.study("--draw 1 --until 200 --warm-up auto --out a"));
    assert!(table.contains("The warm-up ends at 6, as chosen"), "{table}");
    let report = place.read("a/report.html");
    assert!(report.contains("Welch plots") && report.contains("--warm-up auto"));
}

#[test]
fn what_it_cannot_do_is_refused_before_any_run() {
    let place = Place::new();
    for (flags, cause) in [
        ("--warm-up auto --until never", "set `until`"),
        ("--warm-up auto --cycle 3", "needs at least 10 cycles of 3"),
        ("--warm-up auto --periods 15", "holds no whole period"),
        ("--warm-up atuo", "or write `auto`"),
    ] {
        fails(place.study(flags).env("MEET", "1"), cause);
    }
    assert!(!place.path("runs.log").exists());
}
