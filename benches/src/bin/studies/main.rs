//! Large studies against their goals, and the search's guarantee and saving.

mod large;
mod search;
#[path = "../../../../tests/study/staffing.rs"]
mod staffing;

use anyhow::Result;
use clap::Parser;
use devs_benches::selection::Selection;

/// Measures large studies, and tries the search on problems whose answers are known.
#[derive(Parser)]
struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Do one piece of work, and print its time and this process's peak memory
    #[arg(long, hide = true)]
    work: Option<large::Work>,
    /// Where that work keeps its results
    #[arg(long, hide = true)]
    out: Option<std::path::PathBuf>,
}

fn main() -> Result<()> {
    let Options { selection, work, out } = Options::parse();
    if let Some(work) = work {
        return work.measure(&selection, out);
    }
    large::table(&selection)?;
    search::table(&selection)?;
    selection.finish()
}
