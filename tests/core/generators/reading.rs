//! Reading a generator's settings and progress.

use super::t;
use devs_runtime::blocks::Arrivals;
use devs_runtime::prelude::*;

/// Before each step, `next_output` must be the time of any output of that step, and it must be no
/// earlier than the step.
macro_rules! assert_foretold {
    ($outputs:expr, $($generator_and_feeds:tt)*) => {{
        let (mut sim, mut outputs) = (fed!($($generator_and_feeds)*), 0);
        while sim.next_event_time().unwrap() <= t(20) {
            let foretold = sim.model().next_output();
            sim.step().unwrap();
            let has_sent = !sim.take_outputs().on(|out| &out.output).is_empty();
            assert!(if has_sent { foretold == sim.now() } else { foretold > sim.now() });
            outputs += usize::from(has_sent);
        }
        assert_eq!(outputs, $outputs);
        assert_eq!(sim.model().next_output(), sim.next_event_time().unwrap());
    }};
}

#[test]
fn each_output_is_foretold() {
    assert_foretold!(5, ConstantGenerator::new('x', 9).first_at(1), dt: t(4) => 7);
    assert_foretold!(3, FunctionGenerator::counter(2), dt: t(15) => 3);
    assert_foretold!(5, BulkGenerator::new(2), input: 2 => 1, input: 3 => 9);
    assert_foretold!(4, RandomNumberGenerator::new(Dist::uniform(0.0, 1.0), 9), dt: t(5) => 1);
    assert_foretold!(3, RandomDelayGenerator::new(Dist::constant(6.0)), halt: true => 1, halt: false => 5);
    assert_foretold!(1, SingleFire::new('x', 3));
    assert_foretold!(6, TableGenerator::new([(1, 'a'), (4, 'b')]).repeat_every(7));
    assert_foretold!(3, Arrivals::new(10.0).limit(3));
}

#[test]
fn settings_read_as_they_were_last_set() {
    macro_rules! at_5 {
        ($($generator_and_feeds:tt)*) => {{
            let mut sim = fed!($($generator_and_feeds)*);
            sim.run_until(5).unwrap();
            sim.into_model()
        }};
    }
    let constant = at_5!(ConstantGenerator::new('x', 2), value: 'y' => 1, dt: t(7) => 3);
    assert_eq!((*constant.value(), constant.dt(), constant.next_output()), ('y', t(7), t(9)));
    let counter = at_5!(FunctionGenerator::counter(2));
    assert_eq!((*counter.value(), counter.dt()), (2, t(2)));
    let bulk = at_5!(BulkGenerator::new(1), input: 9 => 2);
    assert_eq!((bulk.remaining(), bulk.dt()), (5, t(1)));
    let numbers = at_5!(RandomNumberGenerator::new(Dist::constant(4.0), 3));
    assert_eq!((numbers.dist().to_string(), numbers.dt()), (Dist::constant(4.0).to_string(), t(3)));
    let halted = at_5!(RandomDelayGenerator::new(Dist::constant(4.0)), halt: true => 1);
    assert_eq!(halted.dist().to_string(), Dist::constant(4.0).to_string());
    assert!(halted.is_halted());
    assert_eq!(halted.next_output(), Time::NEVER);
    assert_eq!(at_5!(TableGenerator::new([(1, 'a'), (6, 'b')])).value(), Some(&'b'));
    assert_eq!(at_5!(TableGenerator::new([(1, 'a')])).value(), None);
    assert_eq!(at_5!(SingleFire::new('x', 6)).value(), Some(&'x'));
    assert_eq!(at_5!(SingleFire::new('x', 5)).value(), None);
}
