//! A model that holds any equations, given as plain functions.

use devs_runtime::continuous::{Equations, Ode, Thresholds};
use devs_runtime::prelude::*;

#[track_caller]
pub fn assert_near(value: f64, expected: f64, margin: f64) {
    assert!((value - expected).abs() <= margin, "{value} is not within {margin:e} of {expected}");
}

#[track_caller]
pub fn assert_times<T>(events: &[(Time, T)], expected: &[f64], margin: f64) {
    assert_eq!(events.len(), expected.len());
    for ((time, _), expected) in events.iter().zip(expected) {
        assert_near(time.as_f64(), *expected, margin);
    }
}

pub type Rates = fn(&[f64], &mut [f64]);
pub type Watch = fn(&[f64], &mut Thresholds<u32>);

#[derive(Debug)]
pub struct Functions(pub Rates, pub Watch);

impl Equations for Functions {
    type Event = u32;

    fn rates(&self, x: &[f64], rates: &mut [f64]) {
        self.0(x, rates);
    }

    fn thresholds(&self, x: &[f64], when: &mut Thresholds<u32>) {
        self.1(x, when);
    }
}

/// Sends each event and answers none. An input sets `x[0]`.
#[atomic]
pub struct Watcher {
    #[input]
    pub set: f64,
    #[output]
    pub event: u32,
    pub ode: Ode<Functions>,
}

impl Atomic for Watcher {
    fn start(&mut self, cx: &mut Cx) {
        self.ode.start(cx);
    }

    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        out.event.extend(self.ode.events(cx.now()).iter().copied());
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.ode.advance(cx);
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for value in input.set.drain() {
            self.ode.change(cx, |_, x| x[0] = value);
        }
    }
}

pub fn watch(x: &[f64], rates: Rates, thresholds: Watch) -> Simulation<Watcher> {
    Simulation::new(Watcher::new(Ode::new(Functions(rates, thresholds), x))).record_outputs()
}

pub fn events_until(end: f64, mut sim: Simulation<Watcher>) -> Vec<(Time, u32)> {
    sim.run_until(end).unwrap();
    sim.outputs(|out| &out.event)
}
