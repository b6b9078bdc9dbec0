//! Expected results, found without a simulator and without the contenders' state machines.

use crate::models::{devstone::Topology, life, phold, process, tandem};
use crate::random::SplitMix64;

pub fn devstone_transitions(topology: Topology, size: u64) -> u64 {
    let (row, levels) = (size - 1, size - 1);
    let triangle = size * row / 2;
    let activations = match topology {
        Topology::Li => levels * row,
        Topology::Hi | Topology::Ho => levels * triangle,
        // Each level passes on `row` more waves of messages than it receives.
        Topology::HoMod => (0..levels)
            .map(|level| 1 + level * row)
            .map(|waves| waves * triangle + (waves + row) * row)
            .sum(),
    };
    2 * (activations + 1)
}

/// Lindley's recursion: service starts once both the job and the server are ready.
pub fn tandem_mean_time(servers: usize, jobs: usize) -> f64 {
    let mut source = SplitMix64::of_component(0);
    let mut line: Vec<_> = (1..=servers).map(|i| (SplitMix64::of_component(i), 0.0)).collect();
    let (mut created, mut total) = (0.0, 0.0);
    for _ in 0..jobs {
        created += source.exponential(tandem::MEAN_GAP);
        let left = line.iter_mut().fold(created, |arrived: f64, (random, free)| {
            *free = arrived.max(*free) + random.exponential(tandem::MEAN_SERVICE);
            *free
        });
        total += left - created;
    }
    total / jobs as f64
}

/// Searches all events for the earliest at each hop, so it suits small sizes only.
pub fn phold_hops(nodes: usize, until: f64) -> u64 {
    let (mut draws, holds): (Vec<_>, Vec<_>) = (0..nodes).map(phold::Draws::new).unzip();
    let mut events: Vec<(f64, usize)> = holds.into_iter().zip(0..).collect();
    let mut hops = 0;
    while let Some((time, node)) = events.iter_mut().min_by(|a, b| a.0.total_cmp(&b.0))
        && *time < until
    {
        *node = phold::target(*node, draws[*node].take_port(), nodes);
        *time += draws[*node].hold();
        hops += 1;
    }
    hops
}

/// Steps the whole grid. A cell makes one transition if it flips and one if a neighbour does.
pub fn life_transitions_and_alive(side: usize, generations: usize) -> (u64, u64) {
    let cells = 0..side * side;
    let around = |grid: &[bool], cell| life::neighbours(cell, side).filter(|&n| grid[n]).count();
    let mut alive: Vec<_> = cells.clone().map(|cell| life::starts_alive(cell, side)).collect();
    let mut transitions = 0;
    for _ in 0..generations {
        let flips: Vec<_> = cells
            .clone()
            .map(|cell| {
                matches!((alive[cell], around(&alive, cell)), (true, 0 | 1 | 4..) | (false, 3))
            })
            .collect();
        for cell in cells.clone() {
            transitions += u64::from(flips[cell]) + u64::from(around(&flips, cell) > 0);
            alive[cell] ^= flips[cell];
        }
    }
    (transitions, alive.into_iter().map(u64::from).sum())
}

/// Lindley's recursion for one server.
pub fn queue_mean_time(customers: usize) -> f64 {
    let (mut services, mut free) = (process::Services::of_queue(), 0.0_f64);
    let times = arrival_times(customers).map(|came| {
        free = free.max(came) + services.draw();
        free - came
    });
    times.sum::<f64>() / customers as f64
}

/// Each customer in turn takes the unit that is free first.
pub fn units_mean_wait(customers: usize) -> f64 {
    let (mut services, mut free) = (process::Services::of_units(), [0.0_f64; process::UNITS]);
    let waits = arrival_times(customers).map(|came| {
        free.sort_by(f64::total_cmp);
        let start = free[0].max(came);
        free[0] = start + services.draw();
        start - came
    });
    waits.sum::<f64>() / customers as f64
}

fn arrival_times(customers: usize) -> impl Iterator<Item = f64> {
    tandem::Gaps::new(customers).scan(0.0, |now, gap| {
        *now += gap;
        Some(*now)
    })
}

/// The processes do not affect each other, so each is counted alone.
pub fn holds(processes: usize) -> u64 {
    let mut holds = 0;
    for index in 0..processes {
        let (mut own, mut now) = (process::Holds::new(index), 0.0);
        while let Some(hold) = own.next(now) {
            now += hold;
            holds += 1;
        }
    }
    holds
}
