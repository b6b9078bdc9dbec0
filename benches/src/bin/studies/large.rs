//! Many replications, many scenarios and a large model. A peak of memory never falls, so each piece
//! of work has a process of its own.

use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use devs_benches::{footprint::peak_megabytes, selection::Selection};
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

const SHOWN: [&str; 2] = ["stage[0].wait.mean", "stage[5].utilisation.mean"];
const SHORT: u32 = 100;
const LONG: u32 = 10;

parameters! {
    /// Which line keeps the waits short?
    struct Design {
        first: usize = 2,
        others: usize = 2,
        service: f64 = 1.5,
    }
}

coupled! {
    /// It has 243 statistics.
    struct Line(design: Design) {
        door: Arrivals = Arrivals::new(1.0),
        stage: [Server<u64>; 6] = |stage| {
            let servers = if stage == 0 { design.first } else { design.others };
            Server::new(servers, Dist::exponential_mean(design.service))
        },
        belt: Delay<u64> = Delay::new(Dist::constant(1.0)),
        scales: Sink<u64> = Sink::new().tally(|number: &u64, _| *number),
        exit: Sink<u64> = Sink::new().tally(|number: &u64, _| *number % 7),
    }
    wires {
        door.output -> stage[0].input;
        for index in 1..6 {
            stage[index - 1].output -> stage[index].input;
        }
        stage[5].output -> belt.input;
        door.output -> scales.input;
        belt.output -> exit.input;
    }
}

coupled! {
    struct Hall(size: usize) {
        door: [Arrivals; size] = |_| Arrivals::new(0.5),
        stage: [Server<u64>; size] = |_| Server::new(1, Dist::exponential_mean(1.0)),
        exit: Sink<u64> = Sink::new(),
    }
    wires {
        for index in 0..size {
            door[index].output -> stage[index].input;
            stage[index].output -> exit.input;
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Work {
    Loop,
    Replications,
    Scenarios,
    Model,
    OneThread,
    TwoThreads,
}

impl Work {
    /// Prints the processor's seconds, the megabytes, and a figure that shows what was done.
    pub fn measure(self, selection: &Selection, out: Option<PathBuf>) -> Result<()> {
        let (replications, servers) = (selection.size(10_000, 20), selection.size(100_000, 20));
        let mean = |study: Study<'_>| -> Result<f64> {
            let results = study.show([SHOWN[0]]).run()?;
            ensure!(results.to_string().contains(SHOWN[0]));
            results.scenarios()[0].estimate(SHOWN[0]).mean().context("no wait")
        };
        let hall = || Study::new(move |()| Hall::new(servers)).until(LONG);
        let figure = match self {
            Self::Loop => {
                let wait = |replication| -> Result<f64> {
                    let line = Line::new(Design { first: 2, others: 2, service: 1.5 });
                    let mut sim = Simulation::new(line).replication(replication);
                    sim.run_until(SHORT)?;
                    let report = sim.report();
                    ensure!(
                        replication > 0 || report.iter().count() == 243,
                        "{}",
                        report.iter().count()
                    );
                    report.get(SHOWN[0]).context("no wait")
                };
                (0..replications).map(wait).sum::<Result<f64>>()? / replications as f64
            }
            Self::Replications => {
                mean(Study::new(Line::new).until(SHORT).replications(replications).threads(1))?
            }
            Self::Scenarios => {
                let sizes = 1..=selection.size(15, 2);
                let study =
                    Study::new(Line::new).sweep("first", sizes.clone()).sweep("others", sizes);
                let study =
                    study.sweep("service", (4..16).map(|quarters| f64::from(quarters) / 4.0));
                let results =
                    study.until(SHORT).show(SHOWN).out(out.context("no folder")?).run()?;
                results.to_string().lines().count() as f64
            }
            Self::Model => {
                let mut sim = Simulation::new(Hall::new(servers));
                sim.run_until(LONG)?;
                sim.now().as_f64()
            }
            Self::OneThread => mean(hall().threads(1))?,
            Self::TwoThreads => mean(hall().threads(2))?,
        };
        let usage = getrusage(UsageWho::RUSAGE_SELF)?;
        let seconds = (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6;
        println!("{seconds} {} {figure}", peak_megabytes()?);
        Ok(())
    }

    fn in_child(self, selection: &Selection, out: &Path) -> Result<[f64; 3]> {
        let name = self.to_possible_value().context("no name")?;
        let mut child = Command::new(env::current_exe()?);
        child.args(["--work", name.get_name(), "--out"]).arg(out);
        let output = child.args(selection.check.then_some("--check")).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let text = String::from_utf8(output.stdout)?;
        let figures = text.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        figures.try_into().ok().context("expected three figures")
    }
}

pub fn table(selection: &Selection) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let run = |work: Work| work.in_child(selection, folder.path());
    let row = |study: &str, measure: &str, value: f64, decimals: usize, goal: &str| {
        println!("| {study} | {measure} | {} | {goal} |", selection.figure(value, decimals));
    };
    println!("| Study | Measure | Found | Goal |\n|---|---|---:|---:|");
    let study = "10,000 replications of 243 statistics";
    if selection.wants(study) {
        let [plain, seconds, megabytes] = selection.least(|| {
            let ([plain, _, expected], [seconds, megabytes, mean]) =
                (run(Work::Loop)?, run(Work::Replications)?);
            ensure!((mean / expected - 1.0).abs() < 1e-9, "{mean} against {expected}");
            Ok([plain, seconds, megabytes])
        })?;
        row(study, "Peak memory (MB)", megabytes, 0, "50");
        row("", "Processor time over that of a plain loop", seconds / plain, 2, "1.2");
    }
    let study = "2,700 scenarios of 10 replications, with a folder";
    if selection.wants(study) {
        let [seconds, megabytes, lines] = run(Work::Scenarios)?;
        let sizes = file_sizes(folder.path())?;
        row(study, "Peak memory (MB)", megabytes, 0, "200");
        row("", "Files", sizes.len() as f64, 0, "100");
        row("", "Disk (MB)", sizes.iter().sum::<u64>() as f64 / 1e6, 0, "272");
        row("", "Printed lines", lines, 0, "24");
        row("", "Processor time (s)", seconds, 1, "");
    }
    let study = "10 replications of 100,000 servers";
    if selection.wants(study) {
        let ([_, model, _], [_, one, mean], [_, two, same]) =
            (run(Work::Model)?, run(Work::OneThread)?, run(Work::TwoThreads)?);
        ensure!(mean == same, "{mean} against {same}");
        row(study, "Peak memory of the model alone (MB)", model, 0, "");
        row("", "Peak over that, on one thread", one / model, 2, "2");
        row("", "The same on two threads", two / model, 2, "4");
    }
    println!();
    Ok(())
}

fn file_sizes(path: &Path) -> Result<Vec<u64>> {
    if !path.is_dir() {
        return Ok(vec![path.metadata()?.len()]);
    }
    let below = fs::read_dir(path)?.map(|entry| file_sizes(&entry?.path()));
    Ok(below.collect::<Result<Vec<_>>>()?.concat())
}
