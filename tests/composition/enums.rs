//! Enums of models.

use crate::models::*;
use devs_runtime::blocks::Server;
use devs_runtime::prelude::*;
use devs_runtime::{Diagram, ErrorKind};

coupled! {
    enum Node {
        #[input] input: u64,
        #[output] output: u64,
        Atomic(Adder),
        Coupled(Twice),
        Process(Doubler),
        Block(Server<u64>),
        End(Keeper),
        Start(Die),
    }
}

coupled! {
    /// Generic, and with an enum as a variant.
    enum Outer<S: Stage> {
        #[input] input: u64,
        #[output(required)] output: u64,
        Given(S),
        Inner(Node),
    }
}

fn server() -> Server<u64> {
    Server::new(1, Dist::exponential_mean(2.0))
}

#[test]
fn a_variant_runs_and_is_traced_as_its_model_alone() {
    assert_eq!(results(Node::Coupled(Twice::new())), [(3.0, 16), (3.0, 17)]);
    assert_eq!(trace(Bench::new(Node::Atomic(Adder::new(2)))), trace(Bench::new(Adder::new(2))));
    assert_eq!(trace(Bench::new(Node::Coupled(Twice::new()))), trace(Bench::new(Twice::new())));
    assert_eq!(trace(Bench::new(Node::Process(Doubler::new()))), trace(Bench::new(Doubler::new())));
    assert_eq!(trace(Bench::new(Node::Block(server()))), trace(Bench::new(server())));
    assert_eq!(trace(Bench::new(Outer::Given(server()))), trace(Bench::new(server())));
    let nested = Outer::<Adder>::Inner(Node::Coupled(Twice::new()));
    assert_eq!(trace(Bench::new(nested)), trace(Bench::new(Twice::new())));
}

#[test]
fn statistics_stand_under_the_enums_path_and_heed_the_warm_up() {
    for (warm_up, seen) in [(0.5, 2.0), (1.5, 0.0)] {
        let mut sim = Simulation::new(Bench::new(Node::Atomic(Adder::new(2)))).warm_up(warm_up);
        sim.run().unwrap();
        assert_eq!(sim.report().get("subject.seen.count"), Some(seen));
    }
}

coupled! {
    struct Network(nodes: Vec<Node>, edges: &[(usize, usize)]) {
        let (count, mut nodes) = (nodes.len(), nodes.into_iter());
        node: [Node; count] = |_| nodes.next().unwrap(),
    }
    wires {
        for &(from, to) in edges {
            node[from].output -> node[to].input;
        }
    }
}

fn network(edges: &[(usize, usize)]) -> Network {
    let (start, end) = (Node::Start(Die::new()), || Node::End(Keeper::new()));
    Network::new(
        vec![start, Node::Coupled(Twice::new()), end(), end(), Node::Block(server())],
        edges,
    )
}

#[test]
fn an_array_holds_mixed_nodes_of_which_some_lack_ports() {
    let mut sim = Simulation::new(network(&[(0, 1), (1, 2), (0, 3)]));
    sim.run().unwrap();
    let [_, _, Node::End(far), Node::End(near), _] = &*sim.model().node else { panic!("as built") };
    assert_eq!(far.kept, [near.kept[0] + 11]);
}

#[test]
fn a_wire_at_a_lacking_port_is_refused_before_the_first_event() {
    let mut sim = Simulation::new(network(&[(0, 1), (2, 3)]));
    let error = sim.run().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Structure);
    assert_eq!(
        error.to_string(),
        "`node[2]` at time 0: a wire needs the output `output`, which the variant `End` lacks"
    );
    assert_eq!(sim.run().unwrap_err().to_string(), error.to_string());
    assert_eq!(
        failure(Bench::new(Outer::<Adder>::Inner(Node::Start(Die::new())))),
        "`subject` at time 0: a wire needs the input `input`, which the variant `Start` lacks"
    );
}

#[test]
fn a_root_that_is_fed_at_a_lacking_port_fails() {
    let mut sim = Simulation::new(Node::Start(Die::new()));
    sim.feed(2, |input| input.input.push(1)).unwrap();
    let error = sim.run().unwrap_err();
    assert_eq!(error.cause(), "it got a message at `input`, an input that `Die` lacks");
}

coupled! {
    struct Unheard<S: Stage>(subject: S) {
        source: SingleFire<u64> = SingleFire::new(5, 1),
        subject: S = subject,
    }
    wires { source.output -> subject.input; }
}

#[test]
fn a_port_is_required_if_the_enum_or_the_variant_says_so() {
    let unwired = "sent on the required port `output`, which no wire leaves";
    assert!(failure(Unheard::new(Node::Block(server()))).ends_with(unwired));
    assert!(failure(Unheard::new(Outer::Given(Adder::new(1)))).ends_with(unwired));
    assert!(
        failure(Unheard::new(Outer::<Adder>::Inner(Node::Atomic(Adder::new(1)))))
            .ends_with(unwired)
    );
    assert!(trace(Unheard::new(Node::Atomic(Adder::new(1)))).contains("(dropped)"));
}

#[test]
fn a_block_sees_that_a_port_outside_the_enum_is_unwired() {
    let without_crew = || server().breakdowns(Dist::constant(1.0));
    assert_eq!(
        failure(Bench::new(Node::Block(without_crew()))),
        failure(Bench::new(without_crew()))
    );
}

coupled! {
    enum Savable {
        #[input] input: u64,
        #[output] output: u64,
        One(Adder),
        Other(Adder),
        Coupled(Twice),
        Block(Server<u64>),
    }
}

#[test]
fn a_snapshot_continues_in_the_same_variant_and_no_other() {
    let variants: [fn() -> Savable; 3] = [
        || Savable::One(Adder::new(1)),
        || Savable::Coupled(Twice::new()),
        || Savable::Block(server()),
    ];
    for variant in variants {
        let mut sim = Simulation::new(Bench::new(variant()));
        sim.run_until(1).unwrap();
        let snapshot = sim.snapshot().unwrap();
        let mut restored = snapshot.restore(Bench::new(variant())).unwrap().record_outputs();
        restored.run().unwrap();
        let continued =
            restored.outputs(|out| &out.result).into_iter().map(|(time, n)| (time.as_f64(), n));
        assert_eq!(Vec::from_iter(continued), results(variant()));

        let refusal = snapshot.restore(Bench::new(Savable::Other(Adder::new(1)))).err().unwrap();
        assert!(
            refusal.to_string().ends_with("where this has `subject: Savable::Other(Adder)`"),
            "{refusal}"
        );
    }
}

#[test]
fn a_diagram_names_the_variants() {
    let model = network(&[(0, 1), (1, 2)]);
    let open = Diagram::new(&model).fold_above(5).dot();
    assert!(
        ["Start: Die", "Coupled: Twice", "second"].iter().all(|text| open.contains(text)),
        "{open}"
    );
    assert!(Diagram::new(&model).dot().contains("1 Block, 1 Coupled, 2 End, 1 Start"));
    assert!(Diagram::new(&model).depth(0).dot().contains("models inside: 7"));
}
