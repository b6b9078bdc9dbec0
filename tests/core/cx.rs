//! What a model reads from and asks of its `Cx`.

use crate::support::{
    Order, Outcome, Puppet, Relay, Sink, assert_error, finished, ordered, timeline,
};
use devs_runtime::prelude::*;

#[test]
fn each_scheduling_call_replaces_the_deadline_and_silence_keeps_it() -> Outcome {
    let orders: [(Order, &[f64]); 9] = [
        (|_| {}, &[5.0]),
        (|cx| cx.hold(0.5), &[2.5]),
        (|cx| cx.hold(10), &[12.0]),
        (|cx| cx.hold(0), &[2.0]),
        (|cx| cx.hold_until(7), &[7.0]),
        (|cx| cx.hold_until(2), &[2.0]),
        (Cx::settle, &[2.0]),
        (Cx::passivate, &[]),
        (|cx| cx.hold(f64::INFINITY), &[]),
    ];
    for (order, expected) in orders {
        let mut sim = ordered(|cx| cx.hold(5), order);
        sim.run()?;
        assert_eq!(sim.model().due_at, expected.iter().map(Time::new).collect::<Vec<_>>());
    }
    Ok(())
}

#[test]
fn a_bad_time_is_an_error_that_a_later_call_does_not_hide() {
    let orders: [(Order, &str); 7] = [
        (|cx| cx.hold(-1), "negative"),
        (|cx| cx.hold(-1e-12), "negative"),
        (|cx| cx.hold(f64::NEG_INFINITY), "negative"),
        (|cx| cx.hold(f32::NAN), "NaN"),
        (|cx| cx.hold_until(1.5), "1.5 is in the past"),
        (|cx| cx.hold_until(-1), "past"),
        (|cx| cx.hold_until(f64::NAN), "NaN"),
    ];
    for (order, cause) in orders {
        let mut sim = ordered(|_| {}, order);
        sim.feed(2, |input| input.order.push(|cx| cx.hold(1))).unwrap();
        assert_error(sim.run(), "Puppet", 2, cause);
    }
}

/// Notes `(method, elapsed, remaining, is_passive)` on each call.
#[atomic]
struct Diarist {
    #[input]
    hold: u32,
    #[state]
    notes: Vec<String>,
}

impl Diarist {
    fn note(&mut self, method: &str, cx: &Cx) {
        self.notes.push(format!(
            "{} {method} {} {} {}",
            cx.now(),
            cx.elapsed(),
            cx.remaining(),
            cx.is_passive()
        ));
    }
}

impl Atomic for Diarist {
    fn start(&mut self, cx: &mut Cx) {
        self.note("start", cx);
    }

    fn output(&mut self, _: &mut Self::Outputs, cx: &Cx) {
        self.note("output", cx);
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.note("internal", cx);
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.note("external", cx);
        cx.hold(input.hold.last().unwrap());
    }
}

#[test]
fn readings_in_each_method() -> Outcome {
    let mut sim = Simulation::new(Diarist::new());
    for (time, hold) in [(1, 10), (3, 4), (7, 2)] {
        sim.feed(time, |input| input.hold.push(hold))?;
    }
    sim.run()?;
    let expected = [
        "0 start 0 never true",
        "1 external 1 never true",
        "3 external 2 8 false",
        "7 output 4 0 false",
        "7 internal 4 never true",
        "7 external 0 never true",
        "9 output 2 0 false",
        "9 internal 2 never true",
    ];
    assert_eq!(sim.model().notes, expected);
    Ok(())
}

#[test]
fn a_written_confluent_sees_the_true_elapsed_time_and_no_stale_message() -> Outcome {
    #[atomic]
    struct Tie {
        #[input]
        x: u8,
        #[state]
        seen: Vec<(Time, bool, usize)>,
    }
    impl Atomic for Tie {
        fn external(&mut self, _: &mut Self::Inputs, cx: &mut Cx) {
            cx.hold(3);
        }

        fn confluent(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
            self.seen.push((cx.elapsed(), cx.is_passive(), input.x.len()));
        }
    }
    let mut sim = Simulation::new(Tie::new());
    for time in [1, 1, 4, 5, 8] {
        sim.feed(time, |input| input.x.push(0))?;
    }
    sim.run()?;
    assert_eq!(sim.model().seen, [(Time::new(3), true, 1); 2]);
    Ok(())
}

/// Sends all that it heard at an instant, as one message.
#[atomic]
struct Judge {
    #[input]
    x: u32,
    #[output]
    y: u32,
    #[state]
    total: u32,
}

impl Atomic for Judge {
    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.y.send(std::mem::take(&mut self.total));
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.total += input.x.iter().sum::<u32>();
        cx.settle();
    }
}

coupled! {
    struct Court {
        #[output] verdict: u32,
        early: Judge = Judge::new(),
        claim: SingleFire<u32> = SingleFire::new(1, 4),
        hop: [Relay<u32>; 3] = |_| Relay::new(0.0),
        late: [Judge; 2] = |_| Judge::new(),
    }
    wires {
        claim.output -> early.x;
        claim.output -> late[0].x;
        claim.output -> hop[0].x;
        for i in 1..3 {
            hop[i - 1].y -> hop[i].x;
        }
        hop[2].y.map(|m| m * 10) -> late[_].x;
        early.y -> self.verdict;
        late[_].y -> self.verdict;
    }
}

#[test]
fn settling_models_wait_for_zero_delay_steps_anywhere_and_go_together() {
    coupled! {
        struct Town {
            idle: Puppet = Puppet::new(|cx| cx.hold(4.000000001)),
            court: Court = Court::new(),
            clerk: Sink<u32> = Sink::new(),
        }
        wires {
            court.verdict -> clerk.x;
            idle.rang.map(|()| 0) -> clerk.x;
        }
    }
    assert_eq!(finished(Town::new()).clerk.heard(), "4:[1, 11, 10] 4.000000001:[0]");
}

#[test]
fn settling_belongs_to_its_instant() -> Outcome {
    let mut sim = Simulation::new(Court::new()).record_outputs();
    sim.run_before(4)?;
    assert_eq!(sim.outputs(|out| &out.verdict), []);
    sim.run_until(4)?;
    assert_eq!(timeline(sim.outputs(|out| &out.verdict)), "4:1 4:11 4:10");
    Ok(())
}
