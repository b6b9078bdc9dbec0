//! A birth-and-death process with immigration, in which each cell is a model of its own.
//!
//! Theory gives a mean size of arrival / (death − birth), which is 20 with the defaults.

use devs_runtime::blocks::Arrivals;
use devs_runtime::prelude::*;

parameters! {
    /// Cells immigrate, and each divides and dies at its own random times.
    struct Settings {
        /// Immigrants per unit of time.
        arrival_rate: f64 = 10,
        /// Divisions per unit of time, for one cell.
        birth_rate: f64 = 0.5,
        /// Deaths per unit of time, for one cell. The colony settles only if it exceeds the birth rate.
        death_rate: f64 = 1,
    }
}

#[atomic]
struct Cell {
    /// The generation of the daughter.
    #[output]
    divide: u32,
    #[output]
    die: (),
    generation: u32,
    birth_rate: f64,
    death_rate: f64,
    #[random]
    rng: RandomStream,
    #[stat]
    divisions: Counter,
}

impl Cell {
    fn await_fate(&mut self, cx: &mut Cx) {
        let rate = self.birth_rate + self.death_rate;
        if rate > 0.0 {
            cx.hold(Dist::exponential_rate(rate).sample(&mut self.rng));
        }
    }
}

impl Atomic for Cell {
    fn start(&mut self, cx: &mut Cx) {
        if ![self.birth_rate, self.death_rate].iter().all(|rate| (0.0..f64::MAX).contains(rate)) {
            return cx.fail("the rates of birth and death must be finite and not negative");
        }
        self.await_fate(cx);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        if self.rng.random_bool(self.birth_rate / (self.birth_rate + self.death_rate)) {
            self.divisions.increment();
            out.divide.send(self.generation + 1);
        } else {
            out.die.send(());
        }
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.await_fate(cx);
    }
}

coupled! {
    struct Colony(settings: Settings) {
        immigrants: Arrivals = Arrivals::new(settings.arrival_rate),
        cell: Population<Cell> =
            |_, generation: u32| Cell::new(generation, settings.birth_rate, settings.death_rate),
    }
    wires {
        immigrants.output.map(|_| 0) -> cell.add;
        cell[_].divide -> cell.add;
        cell[@key].die -> cell.remove[@key];
    }
}

fn main() -> std::process::ExitCode {
    Study::new(Colony::new)
        .warm_up(100)
        .until(10_000)
        .show(["cell.size.mean", "cell[_].divisions.rate"])
        .main()
}
