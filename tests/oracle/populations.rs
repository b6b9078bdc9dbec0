//! Populations and addressed wires, beside a list of actors that is searched at every step.

use crate::atomics::{perform, time, view};
use crate::behaviour::{Behaviour, Journal, Letter, Method, Port, Temper, View};
use crate::cases::temper;
use crate::{interpreter, seeded};
use devs_runtime::prelude::*;
use proptest::prelude::*;
use std::collections::BTreeMap;

/// The children of the town, in the order of its struct.
const ROW: usize = 0;
const CELL: usize = 1;
const HOME: usize = 2;

/// A child and a member's index or key.
type Who = (usize, usize);

#[derive(Clone, Debug)]
struct Census {
    row: usize,
    tempers: [Temper; 3],
}

impl Census {
    fn behaviour(&self, (child, key): Who, journal: &Journal) -> Behaviour {
        Behaviour::new(3 * key + child, self.tempers[child], journal)
    }

    /// An actor knows that the keys up to its own have been used.
    fn addresses(&self, (child, key): Who) -> usize {
        if child == ROW { self.row } else { key + 1 }
    }

    fn actor(&self, who: Who, journal: &Journal) -> Actor {
        Actor::new(self.behaviour(who, journal), self.addresses(who))
    }
}

#[atomic]
struct Actor {
    #[input]
    x: u64,
    #[input]
    from: [u64],
    #[output]
    y: u64,
    #[output]
    z: u64,
    #[output]
    link: u64,
    #[output]
    to: [u64],
    behaviour: Behaviour,
    addresses: usize,
}

impl Actor {
    fn act(&mut self, method: Method, input: Vec<Letter>, cx: &mut Cx) {
        perform(self.behaviour.transition(view(method, Vec::new(), input, cx)), None, cx);
    }
}

impl Atomic for Actor {
    fn start(&mut self, cx: &mut Cx) {
        self.act(Method::Start, Vec::new(), cx);
    }

    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        let view = view(Method::Output, Vec::new(), Vec::new(), cx);
        for Letter { port, value } in self.behaviour.output(view) {
            match port {
                Port::Y => out.y.send(value),
                Port::Z => out.z.send(value),
                Port::Link => out.link.send(value),
                _ => out.to.send_to(value as usize % self.addresses, value),
            }
        }
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.act(Method::Internal, Vec::new(), cx);
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        let x = input.x.drain().map(|value| Letter { port: Port::X, value });
        let from = input.from.drain().map(|(i, value)| Letter { port: Port::Bus(i), value });
        self.act(Method::External, x.chain(from).collect(), cx);
    }
}

coupled! {
    struct Home(actor: Actor) {
        #[input] x: u64,
        #[input] from: [u64],
        #[output] z: u64,
        #[output] to: [u64],
        actor: Actor = actor,
    }
    wires {
        self.x -> actor.x;
        self.from[@k] -> actor.from[@k];
        actor.z -> self.z;
        actor.to[@k] -> self.to[@k];
    }
}

coupled! {
    struct Town(census: &Census, journal: &Journal) {
        let [of_cells, of_homes] = [(); 2].map(|()| (census.clone(), journal.clone()));
        row: [Actor; census.row] = |i| census.actor((ROW, i), journal),
        cell: Population<Actor> = |key, _: u64| of_cells.0.actor((CELL, key), &of_cells.1),
        home: Population<Home> = |key, _: u64| Home::new(of_homes.0.actor((HOME, key), &of_homes.1)),
    }
    wires {
        row[0].y -> cell[_].x;
        row[1].y.map(|m| m ^ 1) -> home[_].x;
        row[@i].to[@k] -> row[@k].from[@i];
        row[_].link -> cell.add;
        row[_].z -> home.add;
        cell[@i].y -> row[1].from[@i];
        cell[@i].to[@k] -> cell[@k].from[@i];
        cell[_].link -> cell.add;
        cell[@i].z -> cell.remove[@i];
        home[@i].to[@k] -> home[@k].from[@i];
        home[@i].z -> home.remove[@i];
    }
}

/// The town without the library.
struct Roll<'a> {
    census: &'a Census,
    journal: Journal,
    actors: BTreeMap<Who, interpreter::Model>,
    added: [usize; 3],
}

impl Roll<'_> {
    fn add(&mut self, child: usize, now: i64) {
        let who = (child, self.added[child]);
        self.added[child] += 1;
        let behaviour = self.census.behaviour(who, &self.journal);
        self.actors.insert(who, interpreter::Model::start(behaviour, false, now));
    }

    /// Gives the time of the step, if anyone was due.
    fn step(&mut self) -> Option<i64> {
        let step @ (now, _) =
            self.actors.values().filter_map(interpreter::Model::deadline).min()?;
        let mut letters = Vec::new();
        for (&who, actor) in self.actors.iter_mut().filter(|(_, it)| it.deadline() == Some(step)) {
            let view = actor.view(Method::Output, now, Vec::new(), Vec::new());
            let sent = actor.behaviour.output(View { remaining: None, ..view });
            letters.extend(sent.into_iter().map(|letter| (who, letter)));
        }
        let (mut bags, mut added, mut removed) = (BTreeMap::<_, Vec<_>>::new(), vec![], vec![]);
        for (who @ (child, key), Letter { port, value }) in letters {
            let mut post =
                |to: Who, port, value| bags.entry(to).or_default().push(Letter { port, value });
            let all = |child| self.actors.keys().copied().filter(move |who| who.0 == child);
            match (who, port) {
                ((ROW, 0), Port::Y) => all(CELL).for_each(|to| post(to, Port::X, value)),
                ((ROW, 1), Port::Y) => all(HOME).for_each(|to| post(to, Port::X, value ^ 1)),
                ((CELL, _), Port::Y) => post((ROW, 1), Port::Bus(key), value),
                (_, Port::Bus(_)) => {
                    post(
                        (child, value as usize % self.census.addresses(who)),
                        Port::Bus(key),
                        value,
                    );
                }
                ((ROW | CELL, _), Port::Link) => added.push(CELL),
                ((ROW, _), Port::Z) => added.push(HOME),
                (_, Port::Z) => removed.push(who),
                _ => {}
            }
        }
        for (who, actor) in &mut self.actors {
            let mut input = bags.remove(who).unwrap_or_default();
            input.sort_by_key(|letter| letter.port.bag());
            actor.transition(step, input);
        }
        self.actors.retain(|who, _| !removed.contains(who));
        added.into_iter().for_each(|child| self.add(child, now));
        Some(now)
    }
}

fn census() -> impl Strategy<Value = Census> {
    let row = prop_oneof![2..5usize, 2..80usize];
    (row, [temper(), temper(), temper()], [0..65u64, 0..65u64, 0..65u64]).prop_map(
        |(row, mut tempers, removals)| {
            // Members must start and leave often, for their places to be compacted.
            for (temper, removals) in tempers.iter_mut().zip(removals) {
                (temper.starts, temper.sends[1]) = (temper.starts.max(32), removals);
            }
            Census { row, tempers }
        },
    )
}

proptest! {
    #![proptest_config(seeded::cases(100))]

    #[test]
    fn populations_agree_with_the_list(census in census()) {
        let (seen, expected) = (Journal::default(), Journal::default());
        let mut sim = Simulation::new(Town::new(&census, &seen));
        let (actors, added) = Default::default();
        let mut roll = Roll { census: &census, journal: expected.clone(), actors, added };
        (0..census.row).for_each(|_| roll.add(ROW, 0));
        let mut work = 0;
        while work < 20_000 {
            let now = roll.step();
            prop_assert_eq!(sim.step()?, now.is_some());
            prop_assert_eq!(seen.take_by_model(), expected.take_by_model());
            let town = sim.model();
            let cells = town.cell.iter().map(|(key, _)| (CELL, key));
            let members = cells.chain(town.home.iter().map(|(key, _)| (HOME, key)));
            prop_assert!(members.eq(roll.actors.keys().copied().skip(census.row)));
            let Some(now) = now else { break };
            prop_assert_eq!(sim.now(), time(now));
            work += 20 + roll.actors.len();
        }
    }
}
