//! A room that loses heat, with a heater that starts at 19 degrees and stops at 21. Times are in hours.
//!
//! With `hot = outside + power / loss`, heating lasts `ln((hot - 19) / (hot - 21)) / loss` and cooling
//! `ln((21 - outside) / (19 - outside)) / loss`. So by default it is on for 0.5 of the time at 5
//! degrees outside, and for 0.3328 at 10.

use devs_runtime::continuous::{Equations, Ode, Thresholds};
use devs_runtime::prelude::*;

parameters! {
    /// Finds the share of the time that a room's heater is on.
    struct Plan {
        /// The temperature outside, in degrees.
        outside: f64 = "5,10",
        /// The share of the difference from outside that is lost per hour.
        loss: f64 = 0.2,
        /// What the heater adds, in degrees per hour.
        power: f64 = 6,
    }
}

#[derive(Clone, Copy, Debug)]
struct Air {
    outside: f64,
    loss: f64,
    power: f64,
    is_heated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Too {
    Cold,
    Warm,
}

impl Equations for Air {
    type Event = Too;

    fn rates(&self, x: &[f64], rates: &mut [f64]) {
        let heat = if self.is_heated { self.power } else { 0.0 };
        rates[0] = heat - self.loss * (x[0] - self.outside);
    }

    fn thresholds(&self, x: &[f64], when: &mut Thresholds<Too>) {
        when.below(x[0], 19.0, Too::Cold);
        when.above(x[0], 21.0, Too::Warm);
    }
}

#[atomic]
struct Room {
    unheated: Air,
    #[state(init = Ode::new(unheated, [20.0]))]
    air: Ode<Air>,
    #[stat]
    heating: Level,
}

impl Atomic for Room {
    fn start(&mut self, cx: &mut Cx) {
        self.air.start(cx);
    }

    fn internal(&mut self, cx: &mut Cx) {
        for event in self.air.advance(cx) {
            let is_on = event == Too::Cold;
            self.air.change(cx, |air, _| air.is_heated = is_on);
            self.heating.set(is_on, cx);
        }
    }
}

fn room(Plan { outside, loss, power }: Plan) -> Room {
    Room::new(Air { outside, loss, power, is_heated: false })
}

fn main() -> std::process::ExitCode {
    Study::new(room).warm_up(100).until(10_000).replications(2).show(["heating.mean"]).main()
}

#[test]
fn the_share_of_time_on_meets_the_closed_form() {
    for (outside, loss, power) in [(5.0, 0.2, 6.0), (10.0, 0.2, 6.0), (-8.0, 1.5, 44.0)] {
        let hot: f64 = outside + power / loss;
        let heating = ((hot - 19.0) / (hot - 21.0)).ln() / loss;
        let cycle = heating + ((21.0 - outside) / (19.0 - outside)).ln() / loss;
        let mut sim = Simulation::new(room(Plan { outside, loss, power })).warm_up(10);
        sim.run_until(10.0 + 50.0 * cycle).unwrap();
        assert!((sim.report().get("heating.mean").unwrap() - heating / cycle).abs() < 1e-6);
    }
}
