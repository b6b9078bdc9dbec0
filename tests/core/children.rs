//! Optional, recursive and generic children.

use crate::support::{Order, Outcome, Puppet, Relay, Sink, assert_error, finished, timeline};
use devs_runtime::prelude::*;

coupled! {
    /// Each level delays by 1, then hands on to the next.
    struct Nest(depth: usize, innermost_delay: f64) {
        #[input] x: u32,
        #[output] y: u32,
        relay: Relay<u32> = Relay::new(if depth == 0 { innermost_delay } else { 1.0 }),
        inner: Option<Box<Nest>> = (depth > 0).then(|| Box::new(Nest::new(depth - 1, innermost_delay))),
    }
    wires {
        self.x -> relay.x;
        relay.y -> inner.x;
        inner.y.map(|m| m + 1) -> self.y;
        if depth == 0 {
            relay.y -> self.y;
        }
    }
}

#[test]
fn a_message_crosses_every_level_of_a_recursive_model() -> Outcome {
    for (depth, expected) in [(0, "1:0"), (1, "2:1"), (200, "201:200")] {
        let mut sim = Simulation::new(Nest::new(depth, 1.0)).record_outputs();
        sim.feed(0, |input| input.x.push(0))?;
        sim.run()?;
        assert_eq!(timeline(sim.outputs(|out| &out.y)), expected);
        assert_eq!(sim.model().inner.as_ref().is_some(), depth > 0);
    }
    Ok(())
}

#[test]
fn a_path_runs_through_optional_children() -> Outcome {
    let mut sim = Simulation::new(Nest::new(2, -1.0));
    sim.feed(0, |input| input.x.push(0))?;
    assert_error(sim.run(), "inner.inner.relay", 2, "negative");
    Ok(())
}

#[test]
fn an_array_can_hold_the_enclosing_type() -> Outcome {
    coupled! {
        struct Tree(height: u32, number: u32) {
            #[output] y: u32,
            own: SingleFire<u32> = SingleFire::new(number, height),
            branch: [Tree; if height == 0 { 0 } else { 2 }] = |i| Tree::new(height - 1, 2 * number + i as u32),
        }
        wires {
            own.output -> self.y;
            branch[_].y -> self.y;
        }
    }
    let mut sim = Simulation::new(Tree::new(2, 1)).record_outputs();
    sim.run()?;
    assert_eq!(timeline(sim.outputs(|out| &out.y)), "0:4 0:5 0:6 0:7 1:2 1:3 2:1");
    Ok(())
}

#[test]
fn a_coupled_model_can_be_generic() {
    coupled! {
        struct Pool<T: Message, const N: usize>(item: T) where T: PartialEq {
            source: SingleFire<T> = SingleFire::new(item, 1),
            sink: [Sink<T>; N] = |_| Sink::new(),
        }
        wires { source.output -> sink[_].x; }
    }
    assert_eq!(finished(Pool::<_, 3>::new('a')).sink[2].heard(), "1:['a']");
    assert_eq!(finished(Pool::<_, 1>::new(vec![0.5])).sink[0].heard(), "1:[[0.5]]");
}

#[test]
fn a_child_can_be_a_type_parameter() {
    coupled! {
        struct Holder<M: Model>(model: M) {
            held: M = model,
        }
        wires {}
    }
    let holder = finished(Holder::new(Holder::new(Puppet::new(|cx| cx.hold(1)))));
    assert_eq!(holder.held.held.due_at, [Time::new(1)]);
}

#[test]
fn a_model_with_no_children_is_passive_and_drops_its_input() -> Outcome {
    coupled! {
        struct Empty {
            #[input] x: u8,
        }
        wires {}
    }
    let mut sim = Simulation::new(Empty::new());
    sim.feed(1, |input| input.x.push(1))?;
    assert_eq!([sim.step()?, sim.step()?], [true, false]);
    Ok(())
}

#[test]
fn more_than_eight_children_of_every_kind() -> Outcome {
    coupled! {
        struct Crowd {
            #[input] x: u32,
            #[output] y: u32,
            a: Relay<u32> = Relay::new(1.0),
            b: [Relay<u32>; 2] = |i| Relay::new(i as f64),
            absent: Option<Box<Nest>> = None,
            present: Option<Box<Nest>> = Some(Box::new(Nest::new(1, 1.0))),
            empty: [Relay<u32>; 0] = |_| Relay::new(1.0),
            nest: Nest = Nest::new(0, 2.0),
            c: SingleFire<u32> = SingleFire::new(70, 4),
            d: SingleFire<u32> = SingleFire::new(80, 1),
            e: Relay<u32> = Relay::new(0.0),
            sink: Sink<u32> = Sink::new(),
        }
        wires {
            self.x -> a.x;
            self.x -> sink.x;
            a.y -> b[_].x;
            a.y -> absent.x;
            a.y -> empty[_].x;
            b[0].y -> present.x;
            b[1].y -> nest.x;
            c.output -> sink.x;
            nest.y -> sink.x;
            absent.y -> sink.x;
            present.y -> sink.x;
            d.output -> e.x;
            e.y -> self.y;
        }
    }
    let mut sim = Simulation::new(Crowd::new()).record_outputs();
    sim.feed(0, |input| input.x.push(10))?;
    sim.feed(4, |input| input.x.push(20))?;
    sim.run()?;
    assert_eq!(sim.model().sink.heard(), "0:[10] 3:[11] 4:[10, 70, 20] 7:[21] 8:[20]");
    assert_eq!(timeline(sim.outputs(|out| &out.y)), "1:80");
    Ok(())
}

#[test]
fn a_deadline_that_all_have_cancelled_takes_no_step() -> Outcome {
    coupled! {
        struct Troupe {
            cue: SingleFire<Order> = SingleFire::new(Cx::passivate as Order, 1),
            puppet: [Puppet; 200] = |_| Puppet::new(|cx| cx.hold(5)),
        }
        wires { cue.output -> puppet[_].order; }
    }
    let mut sim = Simulation::new(Troupe::new());
    sim.run()?;
    assert_eq!(sim.now(), Time::new(1));
    Ok(())
}
