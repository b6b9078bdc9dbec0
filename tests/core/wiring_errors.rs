//! Wiring mistakes that only a run can find.

use crate::support::{Outcome, Scatter, Sink, assert_error, finished};
use devs_runtime::prelude::*;

coupled! {
    struct Patch(pairs: &[(usize, usize)], broadcast: bool) {
        source: [SingleFire<usize>; 2] = |i| SingleFire::new(i, 0),
        sink: [Sink<usize>; 3] = |_| Sink::new(),
    }
    wires {
        for &(from, to) in pairs {
            source[from].output -> sink[to].x;
        }
        if broadcast {
            source[1].output -> sink[_].x;
        }
    }
}

#[track_caller]
fn assert_refused(patch: Patch, cause: &str) {
    let mut sim = Simulation::new(patch);
    assert_error(sim.run(), "Patch", 0, cause);
    assert_error(sim.step(), "Patch", 0, cause);
    assert!(sim.model().sink.iter().all(|sink| sink.bags.is_empty()), "an event ran");
}

#[test]
fn an_index_outside_an_array_names_the_wire_the_index_and_the_length() {
    let refused = |pair, cause| assert_refused(Patch::new(&[(0, 0), pair], false), cause);
    refused((0, 3), "source[from].output -> sink[to].x");
    refused((0, 3), "index 3 is outside `sink`, which has length 3");
    refused((2, 0), "index 2 is outside `source`, which has length 2");
    refused((1, usize::MAX), "outside `sink`");
    refused((usize::MAX / 2 + 1, 1), "outside `source`");
}

#[test]
fn a_wire_made_twice_is_refused() {
    assert_refused(
        Patch::new(&[(0, 1), (1, 1), (0, 1)], false),
        "`source[0].output -> sink[1].x` is made twice",
    );
    assert_refused(Patch::new(&[(1, 2)], true), "`source[1].output -> sink[2].x` is made twice");
    assert_eq!(finished(Patch::new(&[(0, 2)], true)).sink[2].heard(), "0:[0, 1]");
}

#[test]
fn a_plain_wire_made_twice_by_a_loop_is_refused() {
    coupled! {
        struct Repeated(times: usize) {
            source: Scatter = Scatter::new(vec![(4, 1)]),
            one: SingleFire<u32> = SingleFire::new(2, 1),
            sink: Sink<u32> = Sink::new(),
        }
        wires {
            source.y[4] -> sink.x;
            for _ in 0..times {
                one.output -> sink.x;
            }
        }
    }
    assert_eq!(finished(Repeated::new(0)).sink.heard(), "1:[1]");
    assert_eq!(finished(Repeated::new(1)).sink.heard(), "1:[1, 2]");
    assert_error(Simulation::new(Repeated::new(2)).run(), "Repeated", 0, "made twice");
}

#[test]
fn a_nested_mistake_names_the_model_that_holds_it() {
    coupled! {
        struct Rack {
            patch: [Patch; 3] = |i| Patch::new(&[(i, 0)], false),
        }
        wires {}
    }
    assert_error(Simulation::new(Rack::new()).run(), "patch[2]", 0, "index 2");
}

/// At time 1, sends on `one`, or on that index of `lane`.
#[atomic]
struct Strict {
    #[output(required)]
    one: u8,
    #[output(required)]
    lane: [u8],
    index: Option<usize>,
}

impl Atomic for Strict {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(1);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        match self.index {
            Some(index) => out.lane.send_to(index, 1),
            None => out.one.send(2),
        }
    }
}

#[test]
fn sending_on_a_required_port_needs_a_wire_from_that_port_and_index() {
    coupled! {
        struct Wired(index: Option<usize>, wire_one: bool) {
            strict: Strict = Strict::new(index),
            sink: Sink<u8> = Sink::new(),
        }
        wires {
            strict.lane[5] -> sink.x;
            if wire_one {
                strict.one -> sink.x;
            }
        }
    }
    assert_eq!(finished(Wired::new(Some(5), false)).sink.heard(), "1:[1]");
    assert_eq!(finished(Wired::new(None, true)).sink.heard(), "1:[2]");
    assert_error(Simulation::new(Wired::new(Some(4), true)).run(), "strict", 1, "`lane[4]`");
    assert_error(Simulation::new(Wired::new(None, false)).run(), "strict", 1, "`one`");
}

#[test]
fn a_required_port_that_no_wire_mentions_fails_in_a_member_too() {
    coupled! {
        struct Unwired {
            strict: [Strict; 1] = |_| Strict::new(None),
        }
        wires {}
    }
    assert_error(Simulation::new(Unwired::new()).run(), "strict[0]", 1, "required");
}

#[test]
fn a_port_beside_a_required_one_needs_no_wire() -> Outcome {
    #[atomic]
    struct Mixed {
        #[output(required)]
        needed: u8,
        #[output]
        spare: u8,
    }
    impl Atomic for Mixed {
        fn start(&mut self, cx: &mut Cx) {
            cx.hold(1);
        }

        fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
            out.spare.send(1);
        }
    }
    coupled! {
        struct Unheard {
            mixed: Mixed = Mixed::new(),
            nobody: [Sink<u8>; 0] = |_| Sink::new(),
        }
        wires { mixed.spare -> nobody[_].x; }
    }
    Simulation::new(Unheard::new()).run()
}

#[test]
fn a_required_port_of_the_root_needs_no_wire() -> Outcome {
    let mut sim = Simulation::new(Strict::new(None)).record_outputs();
    sim.run()?;
    assert_eq!(sim.outputs(|out| &out.one), [(Time::new(1), 2)]);
    Ok(())
}

#[test]
fn a_joined_port_is_exclusive_whichever_wire_comes_first() {
    #[atomic]
    struct Plug {
        #[inout]
        link: u8,
    }
    impl Atomic for Plug {
        fn external(&mut self, _: &mut Self::Inputs, _: &mut Cx) {}
    }
    coupled! {
        struct Shared(order: [bool; 2]) {
            plug: [Plug; 3] = |_| Plug::new(),
        }
        wires {
            for joins in order {
                if joins {
                    plug[0].link <-> plug[1].link;
                } else {
                    plug[2].link -> plug[1].link;
                }
            }
        }
    }
    for order in [[true, false], [false, true]] {
        assert_error(Simulation::new(Shared::new(order)).run(), "Shared", 0, "is exclusive");
    }
}
