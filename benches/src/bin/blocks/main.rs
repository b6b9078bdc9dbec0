//! The flow blocks and studies: their speed, their scaling and their memory.

mod by_hand;
mod long_line;
mod many_units;
mod measures;
mod station;

use std::{env, path::Path, path::PathBuf, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use devs_benches::{footprint::peak_megabytes, program::stdout_of, selection::Selection};
use devs_runtime::prelude::*;

use measures::{ARRIVAL_RATE, Measures, SERVERS, SERVICE_RATE, horizon};

/// Times queueing models made of blocks, and checks each against theory.
#[derive(Parser)]
struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Also run SimPy, with this Python (after `pip install simpy`)
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
    /// Print this process's peak memory after so many customers
    #[arg(long, hide = true)]
    peak_after: Option<u64>,
}

fn main() -> Result<()> {
    let Options { selection, python, peak_after } = Options::parse();
    if let Some(customers) = peak_after {
        station::run(customers)?.check(customers)?;
        println!("{}", peak_megabytes()?);
        return Ok(());
    }
    // First, because a child's peak starts from its parent's.
    if selection.wants("memory") {
        memory(&selection)?;
    }
    if selection.wants("M/M/c") {
        compare(&selection, python.as_deref())?;
    }
    long_line::table(&selection)?;
    many_units::table(&selection)?;
    if selection.wants("study") {
        study(&selection)?;
    }
    selection.finish()
}

fn memory(selection: &Selection) -> Result<()> {
    println!("| Customers | Peak memory (MB) |\n|---:|---:|");
    let shorter: u64 = selection.size(1_000_000, 10_000);
    for customers in [shorter, 10 * shorter] {
        let mut child = Command::new(env::current_exe()?);
        let peak = stdout_of(child.arg("--peak-after").arg(customers.to_string()))?;
        println!("| {customers} | {:.1} |", peak.trim().parse::<f64>()?);
    }
    println!();
    Ok(())
}

fn compare(selection: &Selection, python: Option<&Path>) -> Result<()> {
    let customers = selection.size(1_000_000, 100_000);
    let nanos = |measures: Measures, customers: u64| {
        measures.check(customers).map(|()| 1e9 * measures.seconds / measures.served)
    };
    let [blocks, atomic] = selection.least(|| {
        let blocks = nanos(station::run(customers)?, customers).context("blocks")?;
        Ok([blocks, nanos(by_hand::run(customers)?, customers).context("atomic models")?])
    })?;
    let mut rows = vec![("Blocks", blocks), ("Hand-written atomic models", atomic)];
    if let Some(python) = python {
        let fewer = customers / 10;
        let [least] = selection.least(|| Ok([nanos(simpy(python, fewer)?, fewer)?]))?;
        rows.push(("SimPy", least));
    }
    println!("| M/M/{SERVERS} | Per customer (ns) | Relative to blocks |\n|---|---:|---:|");
    for (name, time) in rows {
        let (time, ratio) = (selection.figure(time, 1), selection.figure(time / blocks, 2));
        println!("| {name} | {time} | {ratio} |");
    }
    println!();
    Ok(())
}

fn simpy(python: &Path, customers: u64) -> Result<Measures> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("simpy_queue.py");
    let arguments = [ARRIVAL_RATE, SERVICE_RATE, SERVERS as f64, horizon(customers)];
    let line = stdout_of(Command::new(python).arg(script).args(arguments.map(|x| x.to_string())))?;
    let figures = line.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let [seconds, served, wait, queue, utilisation] = figures[..] else {
        anyhow::bail!("expected five figures from SimPy, not {line:?}");
    };
    Ok(Measures { seconds, served, wait, queue, utilisation })
}

fn study(selection: &Selection) -> Result<()> {
    const REPLICATIONS: u64 = 20;
    let customers = selection.size(250_000, 5_000);
    let on = |threads| -> Result<Measures> {
        let study =
            Study::new(station::Station::new).sweep("servers", [SERVERS]).until(horizon(customers));
        let start = Instant::now();
        let results = study.replications(REPLICATIONS).threads(threads).run()?;
        let mean = |name: &str| results.scenarios()[0].estimate(name).mean();
        let mut measures = station::measures(start.elapsed().as_secs_f64(), mean)?;
        measures.served *= REPLICATIONS as f64;
        measures.check(customers * REPLICATIONS).map(|()| measures)
    };
    let times = selection.least(|| {
        let (one, two) = (on(1)?, on(2)?);
        ensure!(Measures { seconds: one.seconds, ..two } == one, "{one:?} against {two:?}");
        Ok([one.seconds, two.seconds])
    })?;
    println!("| Threads | Study of {REPLICATIONS} replications (s) | Speed-up |\n|---:|---:|---:|");
    for (threads, time) in (1..).zip(times) {
        let (time, gain) = (selection.figure(time, 3), selection.figure(times[0] / time, 2));
        println!("| {threads} | {time} | {gain} |");
    }
    Ok(())
}
