//! An endless zero-delay loop is an error, and a finite exchange is not.

use crate::support::{Outcome, Relay, Sink, assert_error, finished};
use devs_runtime::prelude::*;

/// Answers `n` with `reply(n)` at once.
#[atomic]
struct Player {
    #[input]
    x: u32,
    #[output]
    y: u32,
    reply: fn(u32) -> Option<u32>,
    ball: Option<u32>,
    #[state]
    sent: u32,
    #[state]
    last: Option<(Time, u32)>,
}

impl Atomic for Player {
    fn start(&mut self, cx: &mut Cx) {
        if self.ball.is_some() {
            cx.hold(3);
        }
    }

    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        self.sent += 1;
        self.last = self.ball.map(|ball| (cx.now(), ball));
        out.y.extend(self.ball);
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.ball = input.x.last().and_then(|&ball| (self.reply)(ball));
        if self.ball.is_some() {
            cx.hold(0);
        }
    }
}

coupled! {
    struct Rally(reply: fn(u32) -> Option<u32>) {
        ping: Player = Player::new(reply, Some(200)),
        pong: Player = Player::new(reply, None),
    }
    wires {
        ping.y -> pong.x;
        pong.y -> ping.x;
    }
}

#[test]
fn an_endless_exchange_is_an_error_by_default() {
    let mut sim = Simulation::new(Rally::new(Some));
    // After an even number of steps the ball is back with `ping`.
    assert_error(sim.run_until(10), "ping", 3, "zero-delay loop");
    assert_eq!(sim.model().ping.sent + sim.model().pong.sent, 1_000_000 + 2 * 10);
    assert_error(sim.run_until(10), "ping", 3, "zero-delay loop");
}

#[test]
fn a_finite_exchange_ends() -> Outcome {
    let mut sim = Simulation::new(Rally::new(|n| n.checked_sub(1)));
    sim.run_until(10)?;
    let Rally { ping, pong, .. } = sim.model();
    assert_eq!((ping.sent, pong.sent), (101, 100));
    assert_eq!((ping.last, pong.last), (Some((Time::new(3), 0)), Some((Time::new(3), 1))));
    assert_eq!(sim.now(), Time::new(10));
    Ok(())
}

#[test]
fn the_limit_is_the_setting_plus_ten_steps_per_model() -> Outcome {
    let of_201_steps = |limit| {
        Simulation::new(Rally::new(|n| n.checked_sub(1))).max_steps_per_instant(limit).run()
    };
    assert_error(of_201_steps(180), "ping", 3, "max_steps_per_instant");
    of_201_steps(181)
}

#[test]
fn stepping_through_a_loop_does_not_escape_the_limit() {
    let mut sim = Simulation::new(Rally::new(Some)).max_steps_per_instant(100);
    assert_error((0..1000).try_for_each(|_| sim.step().map(drop)), "ping", 3, "zero-delay loop");
}

#[test]
fn the_count_starts_again_at_each_instant() -> Outcome {
    let mut sim =
        Simulation::new(FunctionGenerator::counter(1e-9)).max_steps_per_instant(5).record_outputs();
    sim.run_before(1e-6)?;
    assert_eq!(sim.outputs(|out| &out.output).len(), 1000);
    Ok(())
}

/// Is due again and again at time 1.
#[atomic]
struct Spinner {
    again: fn(&mut Cx),
}

impl Atomic for Spinner {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(1);
    }

    fn internal(&mut self, cx: &mut Cx) {
        (self.again)(cx);
    }
}

#[test]
fn settling_for_ever_is_a_loop() {
    let mut sim = Simulation::new(Spinner::new(Cx::settle)).max_steps_per_instant(100);
    assert_error(sim.run(), "Spinner", 1, "zero-delay loop");
}

#[test]
fn a_wide_loop_ends_long_before_the_step_limit() {
    coupled! {
        struct Wide(width: usize) {
            spinner: [Spinner; width] = |_| Spinner::new(|cx| cx.hold(0)),
        }
        wires {}
    }
    // A model is allowed the work of 1,000 transitions, and 10 steps.
    for width in [500, 5_000] {
        let mut sim = Simulation::new(Wide::new(width)).max_steps_per_instant(100);
        let error = (0..1_100).try_for_each(|_| sim.step().map(drop));
        assert_error(error, "spinner[0]", 1, &format!("{width} models"));
    }
}

#[test]
fn the_work_starts_again_at_each_instant() -> Outcome {
    coupled! {
        struct Daily {
            bell: ConstantGenerator<u8> = ConstantGenerator::new(0, 1).first_at(1),
            relay: [Relay<u8>; 100] = |_| Relay::new(0.0),
        }
        wires { bell.output -> relay[_].x; }
    }
    // An instant's first step is work of 500, and all those together are twice one instant's limit.
    Simulation::new(Daily::new()).max_steps_per_instant(100).run_until(1_700)
}

#[test]
fn messages_that_double_end_before_memory_does() {
    coupled! {
        struct Feedback {
            spark: SingleFire<u64> = SingleFire::new(0, 2),
            relay: Relay<u64> = Relay::new(0.0),
        }
        wires {
            spark.output -> relay.x;
            relay.y -> relay.x;
            relay.y.map(|m| m + 1) -> relay.x;
        }
    }
    let mut sim = Simulation::new(Feedback::new()).max_steps_per_instant(1000);
    let error = (0..22).try_for_each(|_| sim.step().map(drop));
    assert_error(error, "relay", 2, "zero-delay loop");
}

#[test]
fn a_long_zero_delay_chain_is_no_loop() {
    coupled! {
        struct Chain(n: usize) {
            spark: SingleFire<u8> = SingleFire::new(7, 2),
            link: [Relay<u8>; n] = |_| Relay::new(0.0),
            end: Sink<u8> = Sink::new(),
        }
        wires {
            spark.output -> link[0].x;
            for i in 1..n {
                link[i - 1].y -> link[i].x;
            }
            link[n - 1].y -> end.x;
        }
    }
    assert_eq!(finished(Chain::new(10_000)).end.heard(), "2:[7]");
}

#[test]
fn a_loop_in_an_optional_child_is_named() {
    coupled! {
        struct Holder {
            spinner: Option<Box<Spinner>> = Some(Box::new(Spinner::new(|cx| cx.hold(0)))),
        }
        wires {}
    }
    let mut sim = Simulation::new(Holder::new()).max_steps_per_instant(100);
    assert_error(sim.run(), "spinner", 1, "zero-delay loop");
}

#[test]
fn large_messages_may_double_fewer_times() {
    coupled! {
        struct Doubler<const WORDS: usize> {
            spark: SingleFire<[u64; WORDS]> = SingleFire::new([0; WORDS], 2),
            relay: Relay<[u64; WORDS]> = Relay::new(0.0),
        }
        wires {
            spark.output -> relay.x;
            relay.y -> relay.x;
            relay.y.map(|words| *words) -> relay.x;
        }
    }
    fn steps(model: impl Model) -> usize {
        let mut sim = Simulation::new(model).max_steps_per_instant(1000);
        (0..20).take_while(|_| sim.step().is_ok()).count()
    }
    // With a word for the message itself, one is 32 times the other: five doublings.
    let (small, large) = (steps(Doubler::<1>::new()), steps(Doubler::<63>::new()));
    assert!(small < 20 && (4..=6).contains(&(small - large)), "{small} and {large} steps");
}
