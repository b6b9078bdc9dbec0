//! Rounding that would skew a result stops the run, and no other does.

use crate::support::{Outcome, assert_error};
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

const ADVICE: &str = "use a smaller unit";
const PACKET: f64 = 5.12e-9;

/// Holds for `delay(n)` for each `n` below `count`.
#[atomic]
struct Holder {
    delay: fn(u32) -> f64,
    count: u32,
    #[state]
    done: u32,
}

impl Atomic for Holder {
    fn start(&mut self, cx: &mut Cx) {
        self.internal(cx);
    }

    fn internal(&mut self, cx: &mut Cx) {
        if self.done < self.count {
            cx.hold((self.delay)(self.done));
            self.done += 1;
        }
    }
}

fn run(model: impl Model) -> Outcome {
    Simulation::new(model).run()
}

#[track_caller]
fn assert_advice(outcome: Outcome) {
    let error = outcome.unwrap_err();
    assert!(error.cause().contains(ADVICE), "{error}");
}

fn draws(dist: Dist, count: u64) -> RandomDelayGenerator {
    RandomDelayGenerator::new(dist).limit(count)
}

#[test]
fn a_skewed_constant_stops_the_run_at_its_tenth_use() -> Outcome {
    assert_error(run(Holder::new(|_| PACKET, 10)), "Holder", 45e-9, "5.12e-9");
    run(Holder::new(|_| PACKET, 9))
}

#[test]
fn long_waits_and_delays_under_a_tick_do_not_hide_a_skewed_constant() {
    assert_advice(run(Holder::new(|n| [PACKET, 100.0, 1e-12][n as usize % 3], 30)));
}

#[test]
fn a_delay_under_one_tick_is_judged_in_blocks_of_a_thousand() -> Outcome {
    assert_error(run(Holder::new(|_| 0.4e-9, 1000)), "Holder", 999e-9, ADVICE);
    run(Holder::new(|_| 0.4e-9, 999))?;
    // Each gains 0.6 ticks, which is 0.1% of 600.
    run(Holder::new(|n| [0.4e-9, 610e-9][n as usize % 2], 10_000))?;
    assert_advice(run(Holder::new(|n| [0.4e-9, 590e-9][n as usize % 2], 10_000)));
    Ok(())
}

#[test]
fn a_long_sound_past_does_not_dilute_the_error() {
    assert_advice(run(Holder::new(
        |n| if n < 5000 { [1e-12, 1.0][n as usize % 2] } else { 0.4e-9 },
        7000,
    )));
}

#[test]
fn draws_that_are_all_tiny_are_refused() {
    assert_advice(run(draws(Dist::exponential_mean(2e-9), 2000)));
}

#[test]
fn a_ball_that_bounces_for_ever_is_told_so() {
    let error = run(Holder::new(|n| 0.8_f64.powi(n as i32), u32::MAX)).unwrap_err();
    assert!(error.cause().contains(ADVICE) && error.cause().contains("crowd towards one time"));
    // The bounces sum to 1 / (1 - 0.8).
    assert!((error.time().as_f64() - 5.0).abs() < 1e-5, "{error}");
}

#[test]
fn the_tolerance_is_a_thousandth() -> Outcome {
    assert_advice(run(Holder::new(|_| 100.11e-9, 100)));
    run(Holder::new(|_| 100.09e-9, 100_000))
}

#[test]
fn exact_values_never_trip() -> Outcome {
    run(Holder::new(|n| f64::from(n % 50) * 1e-9, 50_000))?;
    run(Holder::new(|_| 5e-9, 50_000))?;
    Simulation::new(ConstantGenerator::new((), 5e-9_f32)).run_until(1e-6)
}

#[test]
fn constants_that_take_turns_are_caught() {
    assert_advice(run(Holder::new(|n| [PACKET, 10.24e-9][n as usize % 2], 3000)));
}

#[test]
fn no_other_model_dilutes_the_error() {
    coupled! {
        struct Pair {
            // Their delays would allow an error of 100,000 ticks, and the other loses 180.
            sound: [Holder; 10_000] = |_| Holder::new(|_| 10_000.4e-9, 1),
            skewed: Holder = Holder::new(|n| [PACKET, 10.24e-9][n as usize % 2], 1000),
        }
        wires {}
    }
    assert_eq!(run(Pair::new()).unwrap_err().path(), "skewed");
}

#[test]
fn the_tails_of_ordinary_distributions_never_trip() -> Outcome {
    let gammas = [1e-3, 1.0, 100.0].map(|scale| Dist::gamma(0.1, scale));
    for dist in gammas.into_iter().chain([1e-3, 1e-6].map(Dist::exponential_mean)) {
        run(draws(dist.clone(), 100_000))?;
        // The start of an account is its most delicate part.
        for seed in 0..200 {
            run(draws(dist.clone(), 200).seed(seed))?;
        }
    }
    Ok(())
}

#[test]
fn short_delays_allocate_nothing_in_steady_state() -> Outcome {
    let mut sim = Simulation::new(draws(Dist::exponential_mean(1e-6), 2000));
    sim.run_until(1e-4)?;
    assert_eq!(allocation_counter::measure(|| sim.run().unwrap()).count_total, 0);
    Ok(())
}

#[test]
fn a_parameter_is_refused_at_the_start() {
    assert_error(run(ConstantGenerator::new((), PACKET)), "ConstantGenerator", 0, ADVICE);
    assert_error(run(ConstantGenerator::new((), 0.4e-9)), "ConstantGenerator", 0, ADVICE);
    assert_error(run(BulkGenerator::new(PACKET)), "BulkGenerator", 0, ADVICE);
    assert_error(run(Channel::<u8>::with_delay(PACKET)), "Channel", 0, ADVICE);
    assert_error(run(TableGenerator::from_gaps([(PACKET, ()); 10])), "TableGenerator", 0, ADVICE);
}

#[test]
fn blocks_and_channels_are_watched() {
    macro_rules! fed {
        ($model:expr, $port:ident) => {{
            let mut sim = Simulation::new($model);
            (0..20_u8).try_for_each(|n| sim.feed(n, |input| input.$port.push(n))).and(sim.run())
        }};
    }
    assert_advice(fed!(Channel::with_delay(1).data_rate(1e11, |_| 512.0), a));
    assert_advice(fed!(Channel::with_delay(Dist::constant(PACKET)), a));
    assert_advice(fed!(Server::new(1, Dist::constant(PACKET)), input));
    assert_advice(fed!(Delay::new_with(|_, _| PACKET), input));
    assert_advice(run(Arrivals::new(1.0 / PACKET).limit(20_000)));
}

#[test]
fn one_long_delay_excuses_only_its_own_block() {
    #[atomic]
    struct Sprinter {
        #[timers]
        finish: Timers<()>,
    }

    impl Atomic for Sprinter {
        fn start(&mut self, cx: &mut Cx) {
            (0..100).for_each(|_| self.internal(cx));
            self.finish.set((), 1000.0, cx);
        }

        fn internal(&mut self, cx: &mut Cx) {
            cx.hold(0.4e-9);
        }
    }
    assert_error(run(Sprinter::new()), "Sprinter", 1900e-9, ADVICE);
}
