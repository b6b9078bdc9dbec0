//! Wires and runs the library's models from outside their crate and modules.

use devs_hygiene::families::{Bench, Queueing};
use devs_hygiene::{clashing_names, generics, no_prelude, raw_identifiers, through_macro_rules};
use renamed::blocks::Server;
use renamed::prelude::*;

fn finished<M: Model>(model: M) -> M {
    let mut sim = Simulation::new(model);
    sim.run().unwrap();
    sim.into_model()
}

#[test]
fn without_the_prelude() {
    let tower = finished(no_prelude::Tower::new(3));
    assert_eq!(tower.left.heard, 1);
    assert_eq!(tower.row.iter().map(|bell| bell.heard).collect::<Vec<_>>(), [1, 1, 0]);
}

#[test]
fn with_clashing_names() {
    let model = finished(clashing_names::Model::new(1, 2, 2));
    assert_eq!(model.step.iter().map(|result| result.view).collect::<Vec<_>>(), [34, 34]);
}

#[test]
fn raw_identifiers_print_plainly() {
    let mut sim = Simulation::new(raw_identifiers::Yard::new(7)).observe(Trace::new());
    sim.run().unwrap();
    let trace = sim.observer().to_string();
    assert!(trace.contains("loop.yield  -> loop.in  7") && trace.contains("ref=7"), "{trace}");
}

#[test]
fn through_another_macro() {
    assert_eq!(finished(through_macro_rules::Peal::new()).treble.heard, 1);
}

coupled! {
    struct Foreign<'a>(words: &'a [&'static str]) {
        nest: generics::Nest<'a, &'static str> = generics::Nest::new(words, 2),
        count: generics::Count<usize> = generics::Count::new(),
    }
    wires {
        nest.item.map(|word| word.len()) -> count.item;
    }
}

#[test]
fn generic_models_wire_across_crates() {
    let words = ["a", "b", "c"];
    let foreign = finished(Foreign::new(&words));
    assert_eq!((foreign.nest.count.total, foreign.count.total), (4, 6));
}

/// Lets out the last letter first, at once.
#[atomic]
struct Stack {
    #[input]
    input: char,
    #[output]
    output: char,
    #[state]
    letters: Vec<char>,
}

impl Atomic for Stack {
    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.letters.extend(input.input.drain());
        cx.hold(0);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.output.extend(self.letters.drain(..).rev());
    }
}

fn served(subject: impl Queueing) -> Vec<(Time, char)> {
    let mut sim = Simulation::new(Bench::new(subject)).record_outputs();
    sim.run().unwrap();
    sim.outputs(|out| &out.served)
}

#[test]
fn a_harness_takes_this_crates_model_and_a_third_crates_block() {
    assert_eq!(served(Stack::new()), [(Time::new(1), 'b'), (Time::new(1), 'a')]);
    let server = Server::new(1, Dist::constant(2.0));
    assert_eq!(served(server), [(Time::new(3), 'a'), (Time::new(5), 'b')]);
}
