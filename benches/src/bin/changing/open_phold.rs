//! PHOLD in which any node can send to any other. Three events in four stay at their node.

use anyhow::{Result, ensure};
use devs_benches::random::SplitMix64;
use devs_runtime::prelude::*;
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

fn delay(random: &mut SplitMix64) -> f64 {
    0.1 + random.exponential(0.9)
}

/// The node that an event goes to, unless it stays.
fn destination(random: &mut SplitMix64, nodes: usize) -> Option<usize> {
    let drawn = random.next_u64();
    (drawn >> 62 == 0).then(|| (((drawn & 0xffff_ffff) * nodes as u64) >> 32) as usize)
}

/// A message is the time of the event that it brings.
#[atomic]
struct Node {
    #[input]
    from: Time,
    #[output]
    to: [Time],
    nodes: usize,
    random: SplitMix64,
    /// The earliest is last.
    #[state]
    pending: SmallVec<[Time; 4]>,
    #[state]
    events: u64,
}

impl Node {
    fn at(index: usize, nodes: usize) -> Self {
        Self::new(nodes, SplitMix64::of_component(index))
    }

    #[inline]
    fn keep(&mut self, time: Time) {
        self.pending.push(time);
        let pending = &mut self.pending[..];
        for place in (1..pending.len()).rev() {
            let (before, after) = (pending[place - 1], pending[place]);
            (pending[place - 1], pending[place]) = (before.max(after), before.min(after));
        }
    }
}

impl Atomic for Node {
    fn start(&mut self, cx: &mut Cx) {
        let first = Time::new(delay(&mut self.random));
        self.keep(first);
        self.internal(cx);
    }

    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        self.pending.pop();
        self.events += 1;
        let destination = destination(&mut self.random, self.nodes);
        let time = cx.now() + Time::new(delay(&mut self.random));
        match destination {
            Some(node) => out.to.send_to(node, time),
            None => self.keep(time),
        }
    }

    fn internal(&mut self, cx: &mut Cx) {
        cx.hold_until(self.pending.last().copied().unwrap_or(Time::NEVER));
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        input.from.drain().for_each(|time| self.keep(time));
        self.internal(cx);
    }
}

coupled! {
    struct Fixed(nodes: usize) {
        node: [Node; nodes] = |i| Node::at(i, nodes),
    }
    wires { node[_].to[@k] -> node[@k].from; }
}

coupled! {
    struct Changing(nodes: usize) {
        #[input] add: (),
        node: Population<Node> = |i, (): ()| Node::at(i, nodes),
    }
    wires {
        self.add -> node.add;
        node[_].to[@k] -> node[@k].from;
    }
}

/// The count at full size is known from simulators whose time is a float.
fn checked(nodes: usize, count: u64) -> Result<u64> {
    ensure!(nodes != 10_000 || count.abs_diff(5_003_019) <= 20, "{count} events");
    Ok(count)
}

pub fn in_array(nodes: usize, events: u64) -> Result<u64> {
    let mut sim = Simulation::new(Fixed::new(nodes));
    sim.run_before(events / nodes as u64)?;
    checked(nodes, sim.model().node.iter().map(|node| node.events).sum())
}

pub fn in_population(nodes: usize, events: u64) -> Result<u64> {
    let mut sim = Simulation::new(Changing::new(nodes));
    sim.feed(0, |input| (0..nodes).for_each(|_| input.add.push(())))?;
    sim.run_before(events / nodes as u64)?;
    checked(nodes, sim.model().node.iter().map(|(_, node)| node.events).sum())
}

pub fn by_hand(nodes: usize, events: u64) -> Result<u64> {
    let mut streams = Vec::from_iter((0..nodes).map(SplitMix64::of_component));
    let firsts = streams.iter_mut().map(|random| Time::new(delay(random)));
    let mut agenda =
        BinaryHeap::from_iter(firsts.zip(0..).map(|(time, node)| Reverse(Event(time, node))));
    let (end, mut count) = (Time::new(events / nodes as u64), 0);
    while let Some(mut first) = agenda.peek_mut().filter(|first| first.0.0 < end) {
        let Reverse(Event(now, node)) = *first;
        let next = destination(&mut streams[node], nodes).unwrap_or(node);
        *first = Reverse(Event(now + Time::new(delay(&mut streams[node])), next));
        count += 1;
    }
    checked(nodes, count)
}

/// A time and a node. Comparing the times alone makes the heap quicker.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Event(Time, usize);

impl Ord for Event {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
