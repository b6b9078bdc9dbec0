//! A `Level` that changes linearly.

use crate::support::assert_near;
use devs_runtime::prelude::*;
use devs_runtime::process::*;
use devs_runtime::rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

/// Is told a value and a slope. Without a slope it uses `set`.
#[atomic]
struct Gauge {
    #[input]
    line: (f64, f64),
    #[stat]
    level: Level,
}

impl Atomic for Gauge {
    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for line in input.line.drain() {
            match line {
                (value, 0.0) => self.level.set(value, cx),
                (value, slope) => self.level.ramp(value, slope, cx),
            }
        }
    }
}

fn gauge(warm_up: u32, lines: &[(u32, f64, f64)]) -> Simulation<Gauge> {
    let mut sim = Simulation::new(Gauge::new()).warm_up(warm_up);
    for &(time, value, slope) in lines {
        sim.feed(time, |input| input.line.push((value, slope))).unwrap();
    }
    sim
}

fn measures(mut sim: Simulation<Gauge>, end: u32) -> [f64; 3] {
    sim.run_until(end).unwrap();
    ["level.mean", "level.least", "level.greatest"].map(|name| sim.report().get(name).unwrap())
}

#[test]
fn a_ramp_counts_from_the_end_of_the_warm_up_to_the_report() {
    assert_eq!(measures(gauge(4, &[(1, 0.0, 2.0)]), 6), [8.0, 6.0, 10.0]);
    assert_eq!(measures(gauge(4, &[(1, 0.0, 2.0), (6, 1.0, 0.0)]), 8), [4.5, 1.0, 10.0]);
}

#[test]
fn a_ramp_that_lasts_no_time_leaves_no_mark() {
    assert_eq!(measures(gauge(0, &[(0, 99.0, 5.0), (0, 3.0, 0.0)]), 2), [3.0; 3]);
}

#[test]
fn random_ramps_and_steps_agree_with_a_sum_over_each_unit_of_time() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..40 {
        let (warm_up, end) = (rng.random_range(0..200), rng.random_range(201..900));
        let (mut lines, mut ends, mut line) = (Vec::new(), Vec::new(), (0.0, 0.0));
        for time in 0..end {
            if rng.random_bool(0.4) {
                line = (rng.random_range(-9.0..9.0), f64::from(rng.random_range(-1..=1)) / 2.0);
                lines.push((time, line.0, line.1));
            }
            if time >= warm_up {
                ends.extend([line.0, line.0 + line.1]);
            }
            line.0 += line.1;
        }
        let mut first = gauge(warm_up, &lines);
        first.run_until(rng.random_range(0..end)).unwrap();
        let restored = first.snapshot().unwrap().restore(Gauge::new()).unwrap();
        let [mean, least, greatest] = measures(first, end);
        assert_near(mean, ends.iter().sum::<f64>() / ends.len() as f64, 1e-12);
        assert_near(least, ends.iter().copied().fold(f64::MAX, f64::min), 1e-12);
        assert_near(greatest, ends.iter().copied().fold(f64::MIN, f64::max), 1e-12);
        assert_eq!(measures(restored, end), [mean, least, greatest]);
    }
}

#[test]
fn a_slope_that_is_no_number_is_refused() {
    let error = gauge(0, &[(1, 0.0, f64::NAN)]).run().unwrap_err();
    assert!(error.cause().contains("NaN"), "{error}");
}

#[process]
struct Tank {
    #[stat]
    volume: Level,
}

impl Process for Tank {
    async fn run(&self) {
        loop {
            for (flow, time) in [(5, 2), (-1, 10)] {
                self.volume.ramp(self.volume.value(), flow);
                self.wait(time).await;
            }
        }
    }
}

#[test]
fn a_process_fills_and_drains_a_tank() {
    let mut sim = Simulation::new(Tank::new());
    sim.run_until(12_000).unwrap();
    assert_eq!(sim.report().get("volume.mean"), Some(5.0));
    assert_eq!(sim.report().get("volume.greatest"), Some(10.0));
}
