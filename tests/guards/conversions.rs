//! A conversion to `Time` refuses a skewed written constant, and remembers nothing.

use crate::support::{Outcome, assert_error};
use devs_runtime::prelude::*;
use devs_runtime::rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use std::f64::consts::PI;
use std::panic::catch_unwind;

const ADVICE: &str = "use a smaller unit";
const PACKET: f64 = 5.12e-9;
/// Looks like a draw.
const ODD: f64 = PI * 1e-9;

/// Calls `schedule` at the start and whenever it is due, `count` times in all.
#[atomic]
struct Scheduler {
    schedule: fn(&mut Cx, &mut RandomStream),
    count: u32,
    #[random]
    rng: RandomStream,
}

impl Atomic for Scheduler {
    fn start(&mut self, cx: &mut Cx) {
        self.internal(cx);
    }

    fn internal(&mut self, cx: &mut Cx) {
        if self.count > 0 {
            self.count -= 1;
            (self.schedule)(cx, &mut self.rng);
        }
    }
}

fn run(count: u32, schedule: fn(&mut Cx, &mut RandomStream)) -> Outcome {
    Simulation::new(Scheduler::new(schedule, count)).run()
}

#[track_caller]
fn assert_advice<T: std::fmt::Debug>(result: Result<T, impl ToString>) {
    let error = result.map_err(|error| error.to_string()).unwrap_err();
    assert!(error.contains(ADVICE), "{error}");
}

#[test]
fn a_written_constant_panics_at_once() {
    let skewed: [fn() -> Time; 10] = [
        || Time::new(PACKET),
        || Time::new(-PACKET),
        || Time::new(100.11e-9),
        || Time::new(64.0 * 8.0 * 1e-11),
        || Time::new(512.0 / 56e9),
        || Time::new(1.0 / 2.7e8),
        || Time::new(7) + PACKET,
        || Time::new(7) - PACKET,
        || Time::new(7) % PACKET,
        || [1.0, PACKET].iter().sum(),
    ];
    for (row, time) in skewed.into_iter().enumerate() {
        let panic = catch_unwind(time).expect_err(&format!("row {row}"));
        assert!(panic.downcast_ref::<String>().unwrap().contains(ADVICE), "row {row}");
    }
}

#[test]
fn a_conversion_that_can_fail_returns_the_advice() {
    assert_advice(PACKET.try_into_delay());
    assert_advice(" 0.00000000512".parse::<Time>());
    assert_advice(serde_json::from_str::<Time>("5.12e-9"));
    assert_advice(serde_json::from_str::<Time>("\"5.12e-9\""));
    assert_advice(Simulation::new(TableGenerator::new([(PACKET, ())]).repeat()).run_until(1e-6));
}

#[test]
fn slight_or_accepted_rounding_passes() {
    assert_eq!(PACKET.try_into_time().unwrap().ticks(), 5);
    assert_eq!(Time::new(100.09e-9).ticks(), 100);
    assert_eq!((Time::new(1) * 5e-9).ticks(), 5);
    assert_eq!((Time::new(ODD) / 2_u32).ticks(), 2);
    assert_eq!(
        [Time::new(1e-12), Time::new(0.4e-9), "1e-12".parse().unwrap()].map(Time::ticks),
        [1; 3]
    );
}

#[test]
fn scaling_never_refuses_to_round() {
    let one = Time::new(1);
    let scaled = [one * PACKET, PACKET * Time::new(0.5), one / 3e8, one / 300_000_000];
    assert_eq!(scaled.map(Time::ticks), [5, 3, 3, 3]);
}

#[test]
fn in_a_run_the_error_names_the_model() {
    assert_error(run(1, |cx, _| cx.hold_until(cx.now() + PACKET)), "Scheduler", 0, "5.12e-9");
}

#[test]
fn a_float_deadline_is_judged_by_its_delay() -> Outcome {
    assert_advice(run(3000, |cx, _| cx.hold_until(cx.now().as_f64() + PACKET)));
    // The errors of deadlines on a fixed grid cancel.
    run(3000, |cx, _| cx.hold_until(((cx.now().as_f64() / PACKET).round() + 1.0) * PACKET))
}

#[test]
fn the_tails_of_ordinary_distributions_never_trip() {
    for dist in [Dist::exponential_mean(1e-6), Dist::gamma(0.1, 1.0)] {
        for seed in 0..100 {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            for _ in 0..if seed == 0 { 50_000 } else { 300 } {
                let [a, b, c] = [(); 3].map(|()| dist.sample(&mut rng));
                assert!(Time::new(a) / 2 + b + Time::new(1) * c > Time::ZERO);
            }
        }
    }
}

#[test]
fn a_conversion_does_not_depend_on_earlier_ones() -> Outcome {
    assert!((0..5000).all(|_| Time::new(ODD).ticks() == 3));
    run(5000, |cx, _| cx.hold_until(cx.now() + ODD))?;
    assert_advice(PACKET.try_into_delay());
    Ok(())
}
