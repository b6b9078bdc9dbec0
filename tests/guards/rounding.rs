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
    assert_advice(run(Holder::new(|_| 1e-12, 10)));
    run(Holder::new(|_| 1e-12, 9))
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
    assert_advice(run(Holder::new(|n| [PACKET, 10.24e-9, 1.0][n as usize % 3], 3000)));
}

#[test]
fn no_other_model_dilutes_the_error() {
    coupled! {
        struct Pair {
            // Its delays would allow an error of 10,000 ticks, and are over by time 1.
            sound: Holder = Holder::new(|_| 10_000.4e-9, 1000),
            // It loses 180 ticks after that.
            skewed: Holder =
                Holder::new(|n| if n == 0 { 1.0 } else { [PACKET, 10.24e-9][n as usize % 2] }, 1000),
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
