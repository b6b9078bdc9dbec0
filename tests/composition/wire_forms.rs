//! Filters, closures that know the sender, and whole port arrays.

use crate::models::*;
use devs_runtime::Diagram;
use devs_runtime::blocks::Server;
use devs_runtime::prelude::*;

fn numbers() -> TableGenerator<u64> {
    TableGenerator::new((1..=6).map(|n| (n, n)))
}

fn finished<M: Model>(model: M) -> Simulation<M> {
    let mut sim = Simulation::new(model).record_outputs();
    sim.run().unwrap();
    sim
}

fn values<T>(outputs: Vec<(Time, T)>) -> Vec<T> {
    outputs.into_iter().map(|(_, value)| value).collect()
}

coupled! {
    struct Sieve(stride: usize) {
        #[output] words: String,
        source: TableGenerator<u64> = numbers(),
        odd: Keeper = Keeper::new(),
        large: [Keeper; 3] = |_| Keeper::new(),
        slow: Doubler = Doubler::new(),
    }
    wires {
        source.output.filter(|n| n % 2 == 1) -> odd.input;
        source.output.filter(|n| *n == 6) -> odd.input;
        for member in (0..3).step_by(stride) {
            source.output.filter(|n| *n > 4) -> large[member].input;
        }
        source.output.filter(|n| *n == 4) -> slow.input;
        slow.output.filter(|n| *n > 7).map(|n| format!("#{n}")) -> self.words;
    }
}

#[test]
fn each_wire_passes_what_its_own_filter_accepts() {
    for (stride, hearers) in [(1, [true; 3]), (2, [true, false, true]), (3, [true, false, false])] {
        let sim = finished(Sieve::new(stride));
        assert_eq!(sim.model().odd.kept, [1, 3, 5, 6]);
        for (keeper, hears) in sim.model().large.iter().zip(hearers) {
            assert_eq!(keeper.kept, if hears { vec![5, 6] } else { vec![] });
        }
        assert_eq!(sim.outputs(|out| &out.words), [(Time::new(7), "#8".to_owned())]);
    }
}

#[test]
fn traces_and_diagrams_show_filters() {
    let trace = trace(Sieve::new(1));
    let dropped = Vec::from_iter(trace.lines().filter(|line| line.contains("(dropped)")));
    assert!(matches!(dropped[..], [line] if line.ends_with(" 2")), "{trace}");
    assert!(Diagram::new(&Sieve::new(1)).mermaid().contains("filter map u64"));
}

coupled! {
    struct Sorter(is_complete: bool) {
        source: TableGenerator<u64> = numbers(),
        server: Server<u64> = Server::new(1, Dist::constant(0.5)),
        small: Keeper = Keeper::new(),
        rest: Keeper = Keeper::new(),
    }
    wires {
        source.output -> server.input;
        server.output.filter(|n| *n < 3) -> small.input;
        if is_complete {
            server.output.filter(|n| *n >= 3) -> rest.input;
        }
    }
}

#[test]
fn filters_cannot_lose_what_a_required_port_sends() {
    assert_eq!(finished(Sorter::new(true)).model().rest.kept, [3, 4, 5, 6]);
    assert!(failure(Sorter::new(false)).starts_with(
        "`server` at time 3.5: sent on the required port `output`, and no wire took the message"
    ));
}

coupled! {
    struct Senders {
        #[input] lanes: [u64],
        #[output] indexed: (usize, u64),
        #[output] named: String,
        row: [SingleFire<u64>; 3] = |i| SingleFire::new(10 * i as u64, 1),
        town: Named<SingleFire<u64>> = [("Ulm", SingleFire::new(7, 1)), ("Hof", SingleFire::new(8, 1))],
        keeper: [Keeper; 2] = |_| Keeper::new(),
        born: Population<SingleFire<u64>> = |_, n: u64| SingleFire::new(n, 1),
    }
    wires {
        row[@i].output.filter(|_| i != 1).map(|n| (i, *n)) -> self.indexed;
        town[@name].output.map(|n| format!("{name} {n}")) -> self.named;
        self.lanes[@k].filter(|_| k < 2) -> keeper[@k].input;
        self.lanes[@k].filter(|_| k >= 2) -> born.add[@k];
        born[@key].output.map(|n| (key, *n)) -> self.indexed;
    }
}

#[test]
fn closures_read_the_sending_member_and_index() {
    let mut sim = Simulation::new(Senders::new()).record_outputs();
    // Were it not filtered out, 40 would be an address outside `keeper`.
    sim.feed(2, |input| [(1, 5), (40, 6)].into_iter().for_each(|(k, n)| input.lanes.push_to(k, n)))
        .unwrap();
    sim.run().unwrap();
    assert_eq!(values(sim.outputs(|out| &out.indexed)), [(0, 0), (2, 20), (40, 6)]);
    assert_eq!(values(sim.outputs(|out| &out.named)), ["Ulm 7", "Hof 8"]);
    assert_eq!(sim.model().keeper[1].kept, [5]);
}

#[test]
fn a_panic_in_a_filter_names_the_sender() {
    coupled! {
        struct Faulty {
            source: TableGenerator<u64> = numbers(),
            keeper: Keeper = Keeper::new(),
        }
        wires { source.output.filter(|n| 6 / (3 - n) > 0) -> keeper.input; }
    }
    assert!(failure(Faulty::new()).starts_with("`source` at time 3"));
}

/// Answers each number with the next, at the index where it came in.
#[atomic]
struct Successor {
    #[inout(required)]
    client: [u64],
    #[state]
    answers: Vec<(usize, u64)>,
}

impl Atomic for Successor {
    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.answers.extend(input.client.drain().map(|(index, n)| (index, n + 1)));
        cx.hold(1);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.client.extend(self.answers.drain(..));
    }
}

coupled! {
    struct Office {
        #[inout] client: [u64],
        clerk: Successor = Successor::new(),
    }
    wires { self.client[@k] <-> clerk.client[@k]; }
}

coupled! {
    struct Block(west_office: usize) {
        #[inout] east: [u64],
        #[inout] west: [u64],
        #[input] ask: [u64],
        #[output] answer: [u64],
        office: [Office; 2] = |_| Office::new(),
        annex: Office = Office::new(),
    }
    wires {
        self.east[@k] <-> office[0].client[@k];
        office[west_office].client[@k] <-> self.west[@k];
        self.ask[@k] -> annex.client[@k];
        annex.client[@k] -> self.answer[@k];
    }
}

#[test]
fn one_wire_forwards_a_whole_port_array_in_one_direction_or_both() {
    let mut sim = Simulation::new(Block::new(1)).record_outputs();
    sim.feed(1, |input| {
        input.east.push_to(3, 10);
        input.east.push_to(usize::MAX, 20);
        input.west.push_to(1 << 20, 30);
        input.ask.push_to(9, 40);
    })
    .unwrap();
    sim.run_until(1.5).unwrap();
    let mut sim = sim.snapshot().unwrap().restore(Block::new(1)).unwrap().record_outputs();
    sim.run().unwrap();
    assert_eq!(values(sim.outputs(|out| &out.east)), [(3, 11), (usize::MAX, 21)]);
    assert_eq!(values(sim.outputs(|out| &out.west)), [(1 << 20, 31)]);
    assert_eq!(values(sim.outputs(|out| &out.answer)), [(9, 41)]);
    let diagram = Diagram::new(&Block::new(1)).mermaid().replace("#64;", "@");
    assert!(diagram.contains("east[@k] ↔ client[@k]"), "{diagram}");
    assert!(failure(Block::new(0)).ends_with("`<->` is exclusive"));
}
