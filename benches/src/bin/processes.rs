//! The `harbour` example beside its twin in SimPy.

use std::{env, path::Path, path::PathBuf, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use devs_benches::{program::stdout_of, selection::Selection};

/// The mean time in port and the half-width of its interval, from 1,500 runs of another model.
const IN_PORT: (f64, f64) = (17.23, 0.11);

/// Times the harbour on one thread, and checks its answer.
#[derive(Parser)]
struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Also run SimPy, with this Python (after `pip install simpy scipy`)
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
}

fn main() -> Result<()> {
    let Options { selection, python } = Options::parse();
    if selection.wants("harbour") {
        compare(&selection, python.as_deref())?;
    }
    selection.finish()
}

fn compare(selection: &Selection, python: Option<&Path>) -> Result<()> {
    let example = build_example()?;
    let ours = milliseconds(selection, selection.size(1000, 10), || {
        let mut command = Command::new(&example);
        command.args(["--threads", "1"]);
        command
    })?;
    let mut rows = vec![("Processes", ours)];
    if let Some(python) = python {
        let twin = milliseconds(selection, selection.size(50, 10), || {
            let mut command = Command::new(python);
            command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("simpy_harbour.py"));
            command
        })?;
        rows.push(("SimPy", twin));
    }
    println!("| Harbour | Per replication (ms) | Relative to processes |\n|---|---:|---:|");
    for (name, time) in rows {
        let (time, ratio) = (selection.figure(time, 2), selection.figure(time / ours, 1));
        println!("| {name} | {time} | {ratio} |");
    }
    Ok(())
}

/// Builds the example as this program was built, and so into the same folder.
fn build_example() -> Result<PathBuf> {
    let own = env::current_exe()?;
    let folder = own.parent().and_then(Path::file_name).context("this program has no folder")?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR")).args(["build", "--bin", "harbour", "--profile"]);
    cargo.arg(if folder == "debug" { "dev".as_ref() } else { folder });
    stdout_of(cargo.args((!cfg!(feature = "peers")).then_some("--no-default-features")))?;
    Ok(own.with_file_name("harbour"))
}

/// The time of one replication. Subtracting a study of two leaves out the program's start.
fn milliseconds(selection: &Selection, many: u32, program: impl Fn() -> Command) -> Result<f64> {
    let study = |replications: u32| -> Result<(f64, String)> {
        let start = Instant::now();
        let printed = stdout_of(program().arg("--replications").arg(replications.to_string()))?;
        Ok((1e3 * start.elapsed().as_secs_f64(), printed))
    };
    let [short, long] = selection.least(|| {
        let ((short, _), (long, printed)) = (study(2)?, study(many)?);
        check(&printed).map(|()| [short, long])
    })?;
    Ok((long - short) / f64::from(many - 2))
}

/// The first estimate that either program prints is the time in port.
fn check(printed: &str) -> Result<()> {
    let words = Vec::from_iter(printed.split_whitespace());
    let estimate = words.windows(3).find_map(|words| match words {
        [mean, "±", half_width] => mean.parse::<f64>().ok().zip(half_width.parse::<f64>().ok()),
        _ => None,
    });
    let (mean, half_width) = estimate.with_context(|| format!("no estimate in:\n{printed}"))?;
    let allowed = 2.0 * half_width.hypot(IN_PORT.1);
    ensure!((mean - IN_PORT.0).abs() <= allowed, "ships stay for {mean}, not {}", IN_PORT.0);
    Ok(())
}
