//! What ends beyond the range of time is not in this run.

use crate::support::{Order, Outcome, ordered};
use devs_runtime::prelude::*;

#[test]
fn a_hold_leaves_the_model_passive() -> Outcome {
    let orders: [Order; 5] = [
        |cx| cx.hold(1e10),
        |cx| cx.hold(1e300),
        // These are in range by themselves, but not when added to the clock.
        |cx| cx.hold(9_223_372_036_i64),
        |cx| cx.hold("9223372034.854775807".parse::<Time>().unwrap()),
        |cx| cx.hold_until(u64::MAX),
    ];
    for order in orders {
        let mut sim = ordered(|cx| cx.hold(5), order);
        sim.feed(7, |input| input.order.push(|cx| cx.hold(1)))?;
        sim.run()?;
        assert_eq!(sim.model().due_at, [Time::new(8)]);
    }
    Ok(())
}

#[test]
fn a_timer_never_fires_and_a_delay_is_never() -> Outcome {
    #[atomic]
    struct Patient {
        #[timers]
        timers: Timers<u8>,
    }

    impl Atomic for Patient {
        fn start(&mut self, cx: &mut Cx) {
            assert_eq!(cx.delay("patience", 1e10), Time::NEVER);
            self.timers.set(0, 1e10, cx);
            self.timers.set_at(1, 1e10, cx);
            self.timers.set(2, 3, cx);
        }
    }
    let mut sim = Simulation::new(Patient::new());
    sim.run()?;
    assert_eq!((sim.now(), sim.model().timers.len()), (Time::new(3), 2));
    Ok(())
}

#[test]
fn a_generator_sends_what_is_in_range() {
    macro_rules! sent {
        ($generator:expr) => {{
            let mut sim = Simulation::new($generator).record_outputs();
            sim.run().unwrap();
            sim.outputs(|out| &out.output).len()
        }};
    }
    assert_eq!(sent!(SingleFire::new((), 1e10)), 0);
    assert_eq!(sent!(ConstantGenerator::new((), 1e10)), 0);
    assert_eq!(sent!(ConstantGenerator::new((), 4e9)), 2);
    assert_eq!(sent!(ConstantGenerator::new((), 1).first_at(1e10)), 0);
    assert_eq!(sent!(RandomDelayGenerator::new(Dist::constant(1e10))), 1);
    assert_eq!(sent!(TableGenerator::new([(1, ())]).repeat_every(4e9)), 3);
}

#[test]
fn a_message_stays_in_its_channel() -> Outcome {
    for channel in [
        Channel::with_delay(1e10),
        Channel::with_delay(9e9),
        Channel::with_delay(Dist::constant(1e10)),
        Channel::with_delay(1).data_rate(1e-12, |_| 1.0),
    ] {
        let mut sim = Simulation::new(channel);
        sim.feed(1e9, |input| input.a.push(()))?;
        sim.run()?;
        assert_eq!((sim.model().in_flight(), sim.now()), (1, Time::new(1e9)));
    }
    Ok(())
}
