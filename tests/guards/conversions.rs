//! Rounding is judged wherever a number becomes a `Time`, not only in `hold`.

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
    let skewed: [fn() -> Time; 15] = [
        || Time::new(PACKET),
        || Time::new(-PACKET),
        || Time::new(1e-12),
        || Time::new(100.11e-9),
        || Time::new(64.0 * 8.0 * 1e-11),
        || Time::new(512.0 / 56e9),
        || Time::new(1.0 / 2.7e9),
        || Time::new(7) + PACKET,
        || Time::new(7) - PACKET,
        || Time::new(7) % PACKET,
        || Time::new(1) * PACKET,
        || PACKET * Time::new(0.5),
        || Time::new(1) / 3e8,
        || Time::new(1) / 300_000_000,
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
}

#[test]
fn in_a_run_the_error_names_the_model() {
    assert_error(run(1, |cx, _| cx.hold_until(cx.now() + PACKET)), "Scheduler", 0, "5.12e-9");
}

#[test]
fn any_other_constant_is_caught_at_its_thousandth_use() -> Outcome {
    assert_error(run(1000, |cx, _| cx.hold_until(cx.now() + ODD)), "Scheduler", 2997e-9, ADVICE);
    assert_advice(run(1000, |cx, _| cx.hold(Time::new(5.12e-9_f32))));
    assert_advice(run(1000, |cx, _| cx.hold(Time::new(512e-9) / 100)));
    run(999, |cx, _| cx.hold_until(cx.now() + ODD))
}

#[test]
fn draws_that_are_all_tiny_are_caught() {
    assert_advice(run(50_000, |cx, rng| {
        cx.hold_until(cx.now() + Dist::exponential_mean(PACKET).sample(rng));
    }));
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
            // This clears the thread's account, whose start is its most delicate part.
            run(0, |_, _| {}).unwrap();
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            for _ in 0..if seed == 0 { 50_000 } else { 300 } {
                let [a, b, c] = [(); 3].map(|()| dist.sample(&mut rng));
                assert!(Time::new(a) / 2 + b + Time::new(1) * c > Time::ZERO);
            }
        }
    }
}

#[test]
fn many_models_may_add_one_tiny_draw_to_the_same_time() -> Outcome {
    run(1, |cx, _| (0..5000).for_each(|_| cx.hold_until(cx.now() + ODD)))
}

#[test]
fn runs_on_one_thread_have_separate_accounts() {
    let begin = || Simulation::new(Scheduler::new(|cx, _| cx.hold(Time::new(ODD)), 1000));
    let mut pair = [begin(), begin()];
    for _ in 0..998 {
        assert_eq!(Time::new(ODD).ticks(), 3);
        assert!(pair.iter_mut().all(|sim| sim.step().unwrap()));
    }
    pair.iter_mut().for_each(|sim| assert_error(sim.step(), "Scheduler", 2997e-9, ADVICE));
}
