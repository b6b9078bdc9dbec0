//! A run in steady state allocates nothing.

mod generators;
mod models;
mod processes;
mod shapes;

use devs_runtime::prelude::*;

/// Runs for `span` so that buffers reach their sizes, then as long again with no allocation.
#[track_caller]
fn assert_steady<M: Model>(model: M, span: u32, events: impl Fn(&M) -> usize) {
    let mut sim = Simulation::new(model);
    sim.run_until(span).unwrap();
    let before = events(sim.model());
    let heap = allocation_counter::measure(|| sim.run_until(2 * span).unwrap());
    let measured = events(sim.model()) - before;
    assert!(measured >= 1_000, "only {measured} events were measured");
    assert_eq!(heap.count_total, 0, "allocations in {measured} events");
}
