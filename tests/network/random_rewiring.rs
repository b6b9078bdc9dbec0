//! Random operations on a switchboard, against a naive model of the rules.

use crate::refusals::{Answers, answers, call};
use Rewire::*;
use devs_runtime::prelude::*;
use devs_runtime::rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use std::collections::HashSet;

/// The operations in force. Unlike the board, it has no rule for each operation: it adds one,
/// and takes it back if the wiring as a whole is then unsound.
#[derive(Default)]
struct Naive(Vec<Rewire>);

impl Naive {
    fn all(&self, pick: impl Fn(Rewire) -> Option<usize>) -> Vec<usize> {
        let mut found: Vec<_> = self.0.iter().copied().filter_map(pick).collect();
        found.sort_unstable();
        found
    }

    fn peers(&self, socket: usize) -> Vec<usize> {
        let ends = self.0.iter().filter_map(|&fact| match fact {
            Connect(a, b) => Some([(a, b), (b, a)]),
            _ => None,
        });
        ends.flatten().filter(|&(end, _)| end == socket).map(|(_, peer)| peer).collect()
    }

    /// Each `other` for which `make(socket, other)` is in force.
    fn others(&self, socket: usize, make: impl Fn(usize, usize) -> Rewire) -> Vec<usize> {
        self.all(|fact| match fact {
            Subscribe(a, b) | ForwardOutput(a, b) | ForwardInput(a, b) => {
                [a, b].into_iter().find(|&other| make(socket, other) == fact)
            }
            _ => None,
        })
    }

    fn subscribers(&self, socket: usize) -> Vec<usize> {
        self.others(socket, |source, subscriber| Subscribe(subscriber, source))
    }

    /// `None` for a cycle.
    fn follow(&self, mut socket: usize, forward: fn(usize, usize) -> Rewire) -> Option<usize> {
        for _ in 0..=self.0.len() {
            match self.others(socket, forward).first() {
                Some(&next) => socket = next,
                None => return Some(socket),
            }
        }
        None
    }

    fn is_sound_at(&self, socket: usize) -> bool {
        let (peers, subscribers) = (self.peers(socket).len(), self.subscribers(socket));
        let outlets = peers + subscribers.len().min(1) + self.others(socket, ForwardOutput).len();
        outlets <= 1
            && (peers == 0 || self.others(socket, Subscribe).is_empty())
            && subscribers.windows(2).all(|pair| pair[0] != pair[1])
            && self.others(socket, ForwardInput).len() <= 1
            && self.follow(socket, ForwardOutput).is_some()
            && self.follow(socket, ForwardInput).is_some()
    }

    /// Says whether the operation on the sockets `named` is accepted.
    fn apply(&mut self, operation: Rewire, named: [usize; 2], sockets: usize) -> bool {
        if named.iter().any(|&socket| socket >= sockets) {
            return false;
        }
        match operation {
            Disconnect(a, b) => {
                if self.peers(a).iter().any(|&x| x != b) || self.peers(b).iter().any(|&x| x != a) {
                    return false;
                }
                self.0.retain(|&fact| fact != Connect(a, b) && fact != Connect(b, a));
            }
            Unsubscribe(a, b) => self.0.retain(|&fact| fact != Subscribe(a, b)),
            UnforwardOutput(a) => self.0.retain(|&f| !matches!(f, ForwardOutput(x, _) if x == a)),
            UnforwardInput(a) => self.0.retain(|&f| !matches!(f, ForwardInput(x, _) if x == a)),
            _ => {
                self.0.push(operation);
                if !named.iter().all(|&socket| self.is_sound_at(socket)) {
                    self.0.pop();
                    return false;
                }
            }
        }
        true
    }

    fn receivers(&self, sender: usize) -> Vec<usize> {
        let outlet = self.follow(sender, ForwardOutput).unwrap();
        let listeners = [self.peers(outlet), self.subscribers(outlet)].concat();
        listeners.into_iter().map(|socket| self.follow(socket, ForwardInput).unwrap()).collect()
    }

    fn answers(&self, socket: usize) -> Answers {
        Answers {
            peer: self.peers(socket).pop(),
            subscribers: self.subscribers(socket),
            subscribes: !self.others(socket, Subscribe).is_empty(),
            output_to: self.others(socket, ForwardOutput).pop(),
            input_to: self.others(socket, ForwardInput).pop(),
        }
    }
}

/// An operation with the sockets that it names, one of which is now and then out of range.
fn draw(rng: &mut Xoshiro256PlusPlus, naive: &Naive, sockets: usize) -> (Rewire, [usize; 2]) {
    let bound = sockets + usize::from(rng.random_ratio(1, 8));
    let (a, b) = (rng.random_range(0..bound), rng.random_range(0..bound));
    // Undoing at random would seldom hit, and the board would fill up.
    if !naive.0.is_empty() && rng.random_ratio(1, 4) {
        return match naive.0[rng.random_range(0..naive.0.len())] {
            Connect(a, b) => (Disconnect(b, a), [a, b]),
            Subscribe(a, b) => (Unsubscribe(a, b), [a, b]),
            ForwardOutput(a, _) => (UnforwardOutput(a), [a, a]),
            ForwardInput(a, _) => (UnforwardInput(a), [a, a]),
            undo => unreachable!("{undo} is never in force"),
        };
    }
    let pairs = [Connect, Connect, Subscribe, Subscribe, Disconnect, Unsubscribe];
    match rng.random_range(0..12) {
        6 | 7 => (ForwardOutput(a, b), [a, b]),
        8 | 9 => (ForwardInput(a, b), [a, b]),
        10 => (UnforwardOutput(a), [a, a]),
        11 => (UnforwardInput(a), [a, a]),
        kind => (pairs[kind](a, b), [a, b]),
    }
}

#[test]
fn the_board_follows_the_rules() {
    let (mut kinds_of_refusal, mut widest) = (HashSet::new(), 0);
    for seed in 0..60 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let sockets = rng.random_range(1..=10);
        let mut sim = Simulation::new(Switchboard::new(sockets)).record_outputs();
        let (mut naive, mut expected, mut dropped) = (Naive::default(), Vec::new(), 0);
        for round in 0..150 {
            let (operation, named) = draw(&mut rng, &naive, sockets);
            let context = format!("seed {seed}: {operation:?} after {:?}", naive.0);
            let accepted = naive.apply(operation, named, sockets);
            if accepted && rng.random() {
                sim.feed(round, |input| input.control.push(operation)).unwrap();
            } else {
                let refusal = call(sim.model_mut(), operation).err();
                assert_eq!(refusal.is_none(), accepted, "{context}");
                kinds_of_refusal.extend(refusal.map(|e| std::mem::discriminant(&e.obstacle)));
            }
            for sender in 0..sockets {
                let (message, receivers) = ((round, sender), naive.receivers(sender));
                sim.feed(round, |input| input.socket.push_to(sender, message)).unwrap();
                dropped += u64::from(receivers.is_empty());
                widest = widest.max(receivers.len());
                expected.extend(receivers.into_iter().map(|to| (Time::new(round), (to, message))));
            }
            sim.run().unwrap();
            let naive_answers: Vec<_> = (0..sockets).map(|socket| naive.answers(socket)).collect();
            assert_eq!(answers(sim.model()), naive_answers, "{context}");
            assert_eq!(sim.model().dropped(), dropped, "{context}");
        }
        assert_eq!(sim.outputs(|out| &out.socket), expected, "seed {seed}");
    }
    assert_eq!(kinds_of_refusal.len(), 7, "some kind of obstacle never came up");
    assert!(widest >= 3, "no message had several subscribers");
}

/// Small boards have short chains, on which a shortcut that is out of date would seldom show.
#[test]
fn long_chains_end_where_a_walk_ends() {
    const SOCKETS: usize = 200;
    const SENDER: usize = SOCKETS;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut sim = Simulation::new(Switchboard::new(SOCKETS + 1)).record_outputs();
    let (mut next, mut expected, mut longest) = ([None; SOCKETS], Vec::new(), 0);
    let walk = |next: [Option<usize>; SOCKETS], start| {
        std::iter::successors(Some(start), |&socket| next[socket]).collect::<Vec<_>>()
    };
    for round in 0..10_000 {
        let (board, from) = (sim.model_mut(), rng.random_range(0..SOCKETS));
        let to = (from + SOCKETS - 1 + rng.random_range(0..5)) % SOCKETS;
        board.unforward_input(from).unwrap();
        next[from] = None;
        let acyclic = !walk(next, to).contains(&from);
        assert_eq!(board.forward_input(from, to).is_ok(), acyclic, "round {round}");
        next[from] = acyclic.then_some(to);

        let start = rng.random_range(0..SOCKETS);
        let chain = walk(next, start);
        longest = longest.max(chain.len());
        expected.push((Time::new(round), (chain[chain.len() - 1], ())));
        board.connect(SENDER, start).unwrap();
        sim.feed(round, |input| input.socket.push_to(SENDER, ())).unwrap();
        sim.run().unwrap();
        sim.model_mut().disconnect(SENDER, start).unwrap();
    }
    assert_eq!(sim.outputs(|out| &out.socket), expected);
    assert!(longest >= 15, "the longest chain had only {longest} sockets");
}
