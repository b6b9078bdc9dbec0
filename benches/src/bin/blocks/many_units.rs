//! Blocks with thousands of units or ways, and arrivals in proportion.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use devs_benches::selection::Selection;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

/// Each gives its model a load in proportion to `n`, and checks what it did.
type Case = fn(n: usize) -> Result<()>;

/// Half the units go off duty while all are busy, and `n` urgent arrivals then pre-empt.
fn after_a_shift(n: usize) -> Result<()> {
    let desk = Server::new_with(n, |rank: &usize, _| if *rank == 0 { 0.5 } else { 1e6 })
        .priority(|rank| *rank)
        .preemptive(Preemption::Resume)
        .shifts(Timetable::new([(1, n / 2)]));
    let mut simulation = Simulation::new(desk);
    simulation.feed(0, |desk| (1..=n).for_each(|rank| desk.input.push(rank)))?;
    for time in 2..n + 2 {
        simulation.feed(time, |desk| desk.input.push(0))?;
    }
    simulation.run_until(n + 2)?;
    ensure!(simulation.model().served.count() == n as u64, "not every urgent case was served");
    Ok(())
}

coupled! {
    /// At each instant one arrival comes at once, and one after a pool has granted it a unit.
    struct TwoDoors(n: usize) {
        door: TableGenerator<u64> = TableGenerator::new((0..n as u64).map(|id| (id, id))),
        badges: Pool<u64> = Pool::new(n, |id: &u64| *id).priority(|_| 0),
        desk: Server<u64> = Server::new(2 * n, Dist::constant(1e6)).priority(|id: &u64| id % 7),
    }
    wires {
        door.output -> desk.input;
        door.output -> badges.seize;
        badges.granted -> desk.input;
    }
}

fn later_arrivals(n: usize) -> Result<()> {
    let mut simulation = Simulation::new(TwoDoors::new(n));
    simulation.run_until(n)?;
    ensure!(simulation.model().desk.in_service() == 2 * n, "not everyone is in service");
    Ok(())
}

coupled! {
    struct Tills(n: usize) {
        door: Arrivals = Arrivals::new(n as f64 / 2.0).limit(10 * n as u64),
        branch: Branch<u64> = Branch::shortest_queue(n),
        till: [Delay<u64>; n] = |_| Delay::new(Dist::exponential_mean(1.0)),
    }
    wires {
        door.output -> branch.input;
        for i in 0..n {
            branch.output[i] -> till[i].input;
            till[i].output.map(|_| ()) -> branch.left[i];
        }
    }
}

fn shortest_queue(n: usize) -> Result<()> {
    let mut simulation = Simulation::new(Tills::new(n));
    simulation.run()?;
    let sent: u64 = simulation.model().branch.sent.values().map(Counter::count).sum();
    ensure!(sent == 10 * n as u64, "not everyone was sent on");
    Ok(())
}

pub fn table(selection: &Selection) -> Result<()> {
    let mut rows: Vec<(&str, Case)> = vec![
        ("many units, pre-emption after a shift", after_a_shift),
        ("many units, a later arrival in each instant", later_arrivals),
        ("many units, shortest queue", shortest_queue),
    ];
    rows.retain(|(name, _)| selection.wants(name));
    if rows.is_empty() {
        return Ok(());
    }
    let [fewer, more] = selection.size([2_000, 20_000], [20, 200]);
    println!("| Whole run (ms) | n = {fewer} | n = {more} | Ratio |\n|---|---:|---:|---:|");
    for (name, case) in rows {
        let millis = |n| {
            let start = Instant::now();
            case(n).map(|()| 1e3 * start.elapsed().as_secs_f64())
        };
        let [short, long] =
            selection.least(|| Ok([millis(fewer)?, millis(more)?])).context(name)?;
        let figures = [short, long, long / short].map(|figure| selection.figure(figure, 1));
        println!("| {name} | {} |", figures.join(" | "));
    }
    println!();
    Ok(())
}
