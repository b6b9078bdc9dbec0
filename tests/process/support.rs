//! One model that runs whatever a test gives it.

use devs_runtime::stats::Report;
use devs_runtime::{prelude::*, process::*};

type Script = Box<dyn FnOnce(&Lab)>;

#[process]
pub struct Lab {
    script: std::cell::Cell<Option<Script>>,
    pub desks: Vec<Resource>,
    pub tank: Stock,
    pub rack: Store<u32>,
    #[setting]
    pub bell: Signal,
    #[state]
    pub count: u32,
    #[state(hidden)]
    pub log: Vec<(f64, u32)>,
    #[random]
    pub rng: RandomStream,
}

impl Process for Lab {
    async fn run(&self) {
        self.script.take().unwrap()(self);
    }
}

impl Lab {
    /// Spawns a process that begins at `time`.
    pub fn at(&self, time: impl IntoTime, body: impl AsyncFnOnce(&Self) + 'static) -> Task {
        let time = Time::new(time);
        self.spawn(async move |lab| {
            lab.wait_until(time).await;
            body(lab).await;
        })
    }

    /// Logs a number with the time.
    pub fn note(&self, number: u32) {
        self.log.update(|log| log.push((self.now().as_f64(), number)));
    }
}

pub struct Setup {
    pub desks: Vec<Resource>,
    pub tank: Stock,
    pub rack: Store<u32>,
}

pub fn bare() -> Setup {
    Setup { desks: Vec::new(), tank: Stock::new(0, 0), rack: Store::default() }
}

pub fn desks(desks: impl IntoIterator<Item = Resource>) -> Setup {
    Setup { desks: Vec::from_iter(desks), ..bare() }
}

pub fn tank(capacity: f64, level: f64) -> Setup {
    Setup { tank: Stock::new(capacity, level), ..bare() }
}

pub fn rack(rack: Store<u32>) -> Setup {
    Setup { rack, ..bare() }
}

impl Setup {
    /// Has not run yet.
    pub fn with(self, script: impl FnOnce(&Lab) + 'static) -> Simulation<Lab> {
        let script = Some(Box::new(script) as Script).into();
        Simulation::new(Lab::new(script, self.desks, self.tank, self.rack))
    }

    #[track_caller]
    pub fn run(self, script: impl FnOnce(&Lab) + 'static) -> Simulation<Lab> {
        let mut sim = self.with(script);
        sim.run().unwrap();
        sim
    }

    #[track_caller]
    pub fn log(self, script: impl FnOnce(&Lab) + 'static) -> Vec<(f64, u32)> {
        self.run(script).model().log.get()
    }
}

#[track_caller]
pub fn assert_reports(report: &Report, expected: &[(&str, f64)]) {
    for &(name, value) in expected {
        let found = report.get(name).unwrap_or(f64::NAN);
        assert!((found - value).abs() < 1e-9, "{name} is {found}, not {value}");
    }
}
