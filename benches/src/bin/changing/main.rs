//! Populations and wires by address. Times are processor times, so a busy machine disturbs them less.

mod birth_and_death;
mod open_phold;
mod tickers;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use devs_benches::selection::Selection;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// Times populations beside arrays and hand-written loops, and checks that they agree.
#[derive(Parser)]
struct Options {
    #[command(flatten)]
    selection: Selection,
}

/// Builds and runs a model of some size for about so many events, and gives the exact number.
type Form = (&'static str, fn(usize, u64) -> Result<u64>);

const BIRTH_AND_DEATH: &[Form] =
    &[("population", birth_and_death::in_population), ("by hand", birth_and_death::by_hand)];
const OPEN_PHOLD: &[Form] = &[
    ("array", open_phold::in_array),
    ("population", open_phold::in_population),
    ("by hand", open_phold::by_hand),
];
const SCATTERED: &[Form] =
    &[("array", tickers::in_array::<false>), ("population", tickers::in_population::<false>)];
const IN_STEP: &[Form] =
    &[("array", tickers::in_array::<true>), ("population", tickers::in_population::<true>)];

const WORKLOADS: &[(&str, usize, &[Form])] = &[
    ("Birth and death", 10, BIRTH_AND_DEATH),
    ("Birth and death", 1_000, BIRTH_AND_DEATH),
    ("Open PHOLD", 10_000, OPEN_PHOLD),
    ("Scattered events", 1_000, SCATTERED),
    ("Simultaneous events", 1_000, IN_STEP),
];

fn processor_nanos() -> Result<i64> {
    let usage = getrusage(UsageWho::RUSAGE_SELF)?;
    Ok((usage.user_time() + usage.system_time()).num_nanoseconds())
}

fn main() -> Result<()> {
    let selection = Options::parse().selection;
    println!("| Workload | Size | Form | Events | ns per event |\n|---|--:|---|--:|--:|");
    for &(workload, size, forms) in WORKLOADS {
        let (size, mut agreed) = (selection.size(size, size.min(200)), None);
        for (form, run) in forms {
            let name = format!("{workload} {size} {form}");
            if !selection.wants(&name) {
                continue;
            }
            let round = || {
                let start = processor_nanos()?;
                let events = run(size, selection.size(5_000_000, 10_000))?;
                ensure!(events == *agreed.get_or_insert(events), "{events} against {agreed:?}");
                Ok([(processor_nanos()? - start) as f64 / events as f64])
            };
            let [nanos] = selection.least(round).context(name)?;
            let (events, nanos) = (agreed.unwrap_or_default(), selection.figure(nanos, 1));
            println!("| {workload} | {size} | {form} | {events} | {nanos} |");
        }
    }
    selection.finish()
}
