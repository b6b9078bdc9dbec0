//! Cells immigrate, divide at the rate 0.5 and die at the rate 1. An event is any of the three.
//!
//! A cell's stream is that of the component whose number its parent or the source has drawn, so no
//! number depends on the order of events.

use anyhow::Result;
use devs_benches::random::SplitMix64;
use devs_runtime::prelude::*;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MEAN_HOLD: f64 = 1.0 / 1.5;

fn divides(random: &mut SplitMix64) -> bool {
    random.next_u64() < u64::MAX / 3
}

/// `size` cells are alive on average, so there are twice as many events in a unit of time.
fn mean_gap_and_end(size: usize, events: u64) -> (f64, Time) {
    (2.0 / size as f64, Time::new(events / (2 * size as u64)))
}

#[atomic]
struct Source {
    #[output]
    arrive: usize,
    mean_gap: f64,
    random: SplitMix64,
}

impl Atomic for Source {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(self.random.exponential(self.mean_gap));
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.arrive.send(self.random.next_u64() as usize);
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.start(cx);
    }
}

#[atomic]
struct Cell {
    #[output]
    divide: usize,
    #[output]
    die: (),
    random: SplitMix64,
    #[state]
    is_dead: bool,
}

impl Atomic for Cell {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(self.random.exponential(MEAN_HOLD));
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        self.is_dead = !divides(&mut self.random);
        if self.is_dead {
            out.die.send(())
        } else {
            out.divide.send(self.random.next_u64() as usize)
        }
    }

    fn internal(&mut self, cx: &mut Cx) {
        if !self.is_dead {
            self.start(cx);
        }
    }
}

coupled! {
    struct Colony(mean_gap: f64, births: std::rc::Rc<std::cell::Cell<u64>>) {
        source: Source = Source::new(mean_gap, SplitMix64::of_component(0)),
        cell: Population<Cell> = |_, component: usize| {
            births.set(births.get() + 1);
            Cell::new(SplitMix64::of_component(component))
        },
    }
    wires {
        source.arrive -> cell.add;
        cell[_].divide -> cell.add;
        cell[@key].die -> cell.remove[@key];
    }
}

pub fn in_population(size: usize, events: u64) -> Result<u64> {
    let ((mean_gap, end), births) = (mean_gap_and_end(size, events), std::rc::Rc::default());
    let mut sim = Simulation::new(Colony::new(mean_gap, std::rc::Rc::clone(&births)));
    sim.run_before(end)?;
    Ok(2 * births.get() - sim.model().cell.len() as u64)
}

pub fn by_hand(size: usize, events: u64) -> Result<u64> {
    let (mean_gap, end) = mean_gap_and_end(size, events);
    // The source has the first stream.
    let (mut streams, mut free) = (vec![SplitMix64::of_component(0)], Vec::new());
    let mut agenda = BinaryHeap::from([Reverse((Time::new(streams[0].exponential(mean_gap)), 0))]);
    let mut count = 0;
    while let Some(Reverse((now, place))) = agenda.pop().filter(|Reverse((time, _))| *time < end) {
        count += 1;
        let random = &mut streams[place];
        if place > 0 && !divides(random) {
            free.push(place);
            continue;
        }
        let mut child = SplitMix64::of_component(random.next_u64() as usize);
        let hold = random.exponential(if place == 0 { mean_gap } else { MEAN_HOLD });
        agenda.push(Reverse((now + Time::new(hold), place)));
        let place = free.pop().unwrap_or(streams.len());
        agenda.push(Reverse((now + Time::new(child.exponential(MEAN_HOLD)), place)));
        match streams.get_mut(place) {
            Some(stream) => *stream = child,
            None => streams.push(child),
        }
    }
    Ok(count)
}
