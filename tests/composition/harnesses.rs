//! Coupled models that are generic over any model with given ports.

use crate::models::*;
use devs_runtime::blocks::Server;
use devs_runtime::prelude::*;

#[test]
fn any_kind_of_model_with_the_ports_plugs_in() {
    assert_eq!(results(Adder::new(2)), [(2.0, 7), (2.0, 8)]);
    assert_eq!(results(Twice::new()), [(3.0, 16), (3.0, 17)]);
    assert_eq!(results(Doubler::new()), [(4.0, 10), (7.0, 12)]);
    assert_eq!(results(Server::new(1, Dist::constant(2.0))), [(3.0, 5), (5.0, 6)]);
}

#[test]
fn a_harness_is_saved_with_its_subject() {
    let mut sim = Simulation::new(Bench::new(Adder::new(2)));
    sim.run_until(1.5).unwrap();
    let restored = sim.snapshot().unwrap().restore(Bench::new(Adder::new(2))).unwrap();
    assert_eq!(restored.model().subject.held, [7, 8]);
}

coupled! {
    trait Link<T: Message> {
        #[inout] a: T,
        #[inout] b: T,
    }
}

coupled! {
    struct Chain<T: Message, L: Link<T>>(length: usize, make: fn() -> L) {
        #[inout] near: T,
        #[output] far: T,
        link: [L; length] = |_| make(),
        spare: Option<Box<L>> = None,
    }
    wires {
        self.near <-> link[0].a;
        for i in 1..length {
            link[i - 1].b <-> link[i].a;
        }
        link[length - 1].b -> self.far;
        spare.b.map(T::clone) -> self.far;
    }
}

#[test]
fn generic_children_come_in_every_shape_and_take_two_way_wires() {
    let mut sim = Simulation::new(Chain::new(3, || Channel::with_delay(2))).record_outputs();
    sim.feed(1, |input| input.near.push('x')).unwrap();
    sim.run().unwrap();
    assert_eq!(sim.outputs(|out| &out.far), [(Time::new(7), 'x')]);
}
