//! A study as a program, with ways to make it go wrong.

use devs_runtime::data::Csv;
use devs_runtime::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

parameters! {
    /// Draws a number in each unit of time.
    struct Settings {
        /// Multiplies each draw.
        scale: f64 = "1,2",
        draw: Dist = "uniform(1, 2)",
        label: Option<String>,
        fail_in: Option<u64>,
        panic_in: Option<u64>,
    }
}

#[atomic]
struct Draws {
    settings: Settings,
    #[output]
    drawn: f64,
    #[random]
    rng: RandomStream,
    #[stat(init = outside("SERVICE_LEVEL").map_or_else(Tally::default, |_| Tally::with_limit(1.5)))]
    size: Tally,
    #[stat]
    by_class: BTreeMap<u8, Counter>,
}

/// Stands for what the flags do not show: a change to the code, or a crash.
fn outside(variable: &str) -> Option<u64> {
    std::env::var(variable).ok()?.parse().ok()
}

/// The number in the file that `TABLE` or the parameter `label` names.
fn input(label: Option<&str>) -> Option<f64> {
    let Ok(table) = std::env::var("TABLE") else {
        return fs::read_to_string(label?).ok()?.parse().ok();
    };
    let rows: Vec<BTreeMap<String, f64>> = Csv::new(table).load().unwrap();
    Some(rows[0]["extra"])
}

/// Adds a line to `runs.log`. It then waits until so many processes have got as far: to the first
/// five replications, or to the later ones.
fn log_and_meet(processes: u64, replication: u64) {
    let stage = if replication < 5 { "first" } else { "later" };
    let mut log = fs::File::options().create(true).append(true).open("runs.log").unwrap();
    log.write_all(format!("{stage} {}\n", std::process::id()).as_bytes()).unwrap();
    for _ in 0..6000 {
        let log = fs::read_to_string("runs.log").unwrap();
        let arrived = BTreeSet::from_iter(log.lines().filter(|line| line.starts_with(stage)));
        if arrived.len() as u64 >= processes {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("the other processes never came");
}

impl Atomic for Draws {
    fn start(&mut self, cx: &mut Cx) {
        if let Some(processes) = outside("MEET") {
            log_and_meet(processes, cx.replication());
        }
        let extra = outside("EXTRA_DRAW").map(|extra| extra as f64);
        if let Some(extra) = extra.or(input(self.settings.label.as_deref()))
            && outside("EXTRA_IN").is_none_or(|only| only == cx.replication())
        {
            self.size.record(extra);
        }
        if outside("EDIT_IN") == Some(cx.replication()) {
            fs::write(self.settings.label.as_ref().unwrap(), "9").unwrap();
        }
        if outside("WAIT_IN") == Some(cx.replication()) {
            println!("waiting");
            std::io::stdin().read_line(&mut String::new()).unwrap();
        }
        let hangs_now = cx.is_logging() || outside("HANG_IN_LOGS").is_none();
        if outside("HANG_IN") == Some(cx.replication()) && hangs_now {
            println!("hanging");
            std::thread::sleep(Duration::from_secs(60));
        }
        cx.hold(1);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        let size = self.settings.scale * self.settings.draw.sample(&mut self.rng);
        self.size.record(size);
        out.drawn.send(size);
    }

    fn internal(&mut self, cx: &mut Cx) {
        let here = (cx.now() == Time::new(2)).then_some(cx.replication());
        if here.is_some() && here == self.settings.fail_in {
            cx.fail(self.settings.label.as_deref().unwrap_or("jammed"));
        }
        assert!(here.is_none() || here != self.settings.panic_in, "snapped");
        cx.log("draws", &BTreeMap::from([("greatest", self.size.greatest())]));
        let is_bursting = outside("BURST").is_some_and(|draws| self.size.count() < draws);
        cx.hold(u8::from(!is_bursting));
    }
}

fn main() -> ExitCode {
    let study = Study::new(Draws::new).until(20).replications(5);
    match outside("SERVICE_LEVEL") {
        Some(_) => study.ratio("small", "size.within.count", "size.count").main(),
        None => study.main(),
    }
}
