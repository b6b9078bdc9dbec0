//! Addresses in arrays and port arrays.

use devs_runtime::{Diagram, Wires, prelude::*};

/// Sends its letters at time 1, and keeps what it gets.
#[atomic]
struct Node {
    #[input]
    from: [char],
    #[output(required)]
    to: [char],
    letters: Vec<(usize, char)>,
    #[state]
    got: Vec<(usize, char)>,
    #[wires]
    wires: Wires,
}

impl Atomic for Node {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(1);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.to.extend(self.letters.drain(..));
    }

    fn external(&mut self, input: &mut Self::Inputs, _: &mut Cx) {
        self.got.extend(input.from.drain());
    }
}

coupled! {
    struct Mesh(nodes: usize, letters: impl Fn(usize) -> Vec<(usize, char)>) {
        node: [Node; nodes] = |i| Node::new(letters(i)),
    }
    wires { node[@i].to[@k] -> node[@k].from[@i]; }
}

#[test]
fn any_node_reaches_any_other_and_is_told_who_sent() {
    // A table would have 400 million wires, which is past its limit.
    let letters = |i| match i {
        3 => vec![(19_999, 'a'), (3, 'b')],
        1 => vec![(19_999, 'c')],
        _ => vec![],
    };
    let mut sim = Simulation::new(Mesh::new(20_000, letters));
    sim.run().unwrap();
    let node = &sim.model().node;
    assert_eq!(node[19_999].got, [(1, 'c'), (3, 'a')]);
    assert_eq!(node[3].got, [(3, 'b')]);
    assert_eq!(node.iter().map(|node| node.got.len()).sum::<usize>(), 3);
    for port in [node[7].wires.output("to"), node[7].wires.input("from")] {
        assert_eq!([0, 19_999, 20_000].map(|index| port.is_wired_at(index)), [true, true, false]);
    }
}

#[test]
fn an_address_outside_the_array_is_an_error() {
    let mut sim = Simulation::new(Mesh::new(3, |i| vec![(i + 1, 'x')]));
    assert_eq!(
        sim.run().unwrap_err().to_string(),
        "`node[2]` at time 1: sent on `to` to `node[3]`, but `node` has length 3"
    );
    assert_eq!(sim.model().node[2].got, [(1, 'x')]);
}

coupled! {
    struct Wrapped(letters: Vec<(usize, char)>) {
        #[output] to: [char],
        node: Node = Node::new(letters),
    }
    wires { node.to[@k] -> self.to[@k]; }
}

coupled! {
    struct Mixed(is_linked: bool) {
        hub: Wrapped = Wrapped::new(vec![(1, 'h')]),
        left: [Node; 2] = |i| Node::new(vec![(0, ['l', 'm'][i])]),
        right: [Node; 2] = |_| Node::new(vec![]),
    }
    wires {
        hub.to[1] -> left[0].from[5];
        left[@i].to[0] -> right[@i].from[7];
        left[1].to[@k] -> right[_].from[@k];
        if is_linked {
            hub.to[@k] -> right[@k].from[9];
        }
    }
}

#[test]
fn addresses_combine_with_indices_conditions_and_nesting() {
    let run = |is_linked| {
        let mut sim = Simulation::new(Mixed::new(is_linked));
        sim.run().unwrap();
        sim.into_model()
    };
    let (linked, unlinked) = (run(true), run(false));
    assert_eq!(linked.left[0].got, [(5, 'h')]);
    assert_eq!(linked.right[0].got, [(7, 'l'), (0, 'm')]);
    assert_eq!(linked.right[1].got, [(9, 'h'), (7, 'm'), (0, 'm')]);
    assert_eq!(unlinked.right[1].got, [(7, 'm'), (0, 'm')]);

    let wired = |model: &Mixed| [0, 1, 2].map(|k| model.hub.node.wires.output("to").is_wired_at(k));
    assert_eq!((wired(&linked), wired(&unlinked)), ([true, true, false], [false, true, false]));
}

#[test]
fn a_diagram_shows_addresses_in_place_of_their_wires() {
    insta::assert_snapshot!(Diagram::new(&Mesh::new(10_000, |_| vec![])).mermaid());
}
