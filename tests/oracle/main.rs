//! The engine agrees with a plain interpreter of Parallel DEVS on random models.
//!
//! `PROPTEST_CASES=100000 cargo test --release --test oracle` tries more of them, and
//! `PROPTEST_RNG_SEED` others.

mod atomics;
mod behaviour;
mod cases;
mod interpreter;
mod parts;
mod populations;
mod seeded;
mod topologies;
mod wire_text;

use behaviour::{Journal, Letter, Port};
use cases::{Call, Case};
use devs_runtime::prelude::*;
use interpreter::{Interpreter, OutOfWork};
use parts::{Kind, Part};
use proptest::prelude::*;
use topologies::Net;

proptest! {
    #![proptest_config(seeded::cases(200))]

    #[test]
    fn the_engine_agrees_with_the_interpreter(case in cases::case()) {
        compare(&case)?;
    }
}

fn compare(case: &Case) -> Result<(), TestCaseError> {
    let root = Part::root(Kind::Net, &case.design);
    let (seen, expected) = (Journal::default(), Journal::default());
    let mut sim = Simulation::new(Net::new(&root, &seen)).record_outputs();
    let mut oracle = Interpreter::new(&root, &expected);
    // Both are then past the start.
    sim.run_before(0)?;

    for (number, &call) in case.calls.iter().enumerate() {
        let (now, steps_before) = (oracle.now, oracle.steps);
        let outcome = match call {
            Call::Feed(gap, letter) => {
                oracle.feed(now + gap, letter);
                sim.feed(atomics::time(now + gap), |input| match letter.port {
                    Port::Link => input.link.push(letter.value),
                    Port::Bus(index) => input.bus.push_to(index, letter.value),
                    _ => input.x.push(letter.value),
                })?;
                Ok(())
            }
            Call::Step => oracle.step().map(drop),
            Call::Until(gap) => oracle.run(Some(now + gap), true),
            Call::Before(gap) => oracle.run(Some(now + gap), false),
            Call::Run => oracle.run(None, true),
        };
        match (&outcome, call) {
            (Err(OutOfWork), _) => {
                for _ in steps_before..oracle.steps {
                    prop_assert!(sim.step()?);
                }
            }
            (_, Call::Until(gap)) => sim.run_until(atomics::time(now + gap))?,
            (_, Call::Before(gap)) => sim.run_before(atomics::time(now + gap))?,
            (_, Call::Run) => sim.run()?,
            (_, Call::Step) => prop_assert_eq!(sim.step()?, oracle.steps > steps_before),
            (_, Call::Feed(..)) => {}
        }
        let (seen, expected) = (seen.take_by_model(), expected.take_by_model());
        for line in 0..seen.len().max(expected.len()) {
            prop_assert_eq!(seen.get(line), expected.get(line), "in call {}", number);
        }
        prop_assert_eq!(sim.now().ticks(), oracle.now, "the clock after call {}", number);
        if outcome.is_err() {
            break;
        }
    }

    let mut sent = Vec::new();
    let mut add =
        |time: Time, port: Port, value: u64| sent.push((time.ticks(), Letter { port, value }));
    sim.outputs(|out| &out.y).into_iter().for_each(|(time, m)| add(time, Port::Y, m));
    sim.outputs(|out| &out.z).into_iter().for_each(|(time, m)| add(time, Port::Z, m));
    sim.outputs(|out| &out.link).into_iter().for_each(|(time, m)| add(time, Port::Link, m));
    sim.outputs(|out| &out.bus).into_iter().for_each(|(time, (i, m))| add(time, Port::Bus(i), m));
    oracle.sent.sort_by_key(|(_, letter)| letter.port.bag());
    prop_assert_eq!(sent, oracle.sent, "the root's outputs");
    Ok(())
}
