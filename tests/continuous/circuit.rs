//! The circuit of the fifth example in the tutorial of adevs.
//!
//! A source of 1 V charges a capacitor of 0.1 F through 1 Ω and a switch, which opens at time 0.5.
//! Above 0.25 V a diode conducts, and the excess voltage drives a load of 10 Ω.

use crate::support::{assert_near, assert_times};
use devs_runtime::continuous::{Equations, Ode, Thresholds};
use devs_runtime::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
struct Currents {
    is_charging: bool,
    is_loaded: bool,
}

impl Equations for Currents {
    /// Whether the diode now conducts.
    type Event = bool;

    fn rates(&self, volts: &[f64], rates: &mut [f64]) {
        let charge = if self.is_charging { 1.0 - volts[0] } else { 0.0 };
        let load = if self.is_loaded { (volts[0] - 0.25) / 10.0 } else { 0.0 };
        rates[0] = (charge - load) / 0.1;
    }

    fn thresholds(&self, volts: &[f64], when: &mut Thresholds<bool>) {
        match self.is_loaded {
            true => when.below(volts[0], 0.2499, false),
            false => when.above(volts[0], 0.25, true),
        }
    }
}

#[atomic]
struct Circuit {
    #[input]
    switch: bool,
    #[output]
    diode: bool,
    #[state(init = Ode::new(Currents { is_charging: true, is_loaded: false }, [0.0]))]
    capacitor: Ode<Currents>,
}

impl Atomic for Circuit {
    fn start(&mut self, cx: &mut Cx) {
        self.capacitor.start(cx);
    }

    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        out.diode.extend(self.capacitor.events(cx.now()).iter().copied());
    }

    fn internal(&mut self, cx: &mut Cx) {
        for conducts in self.capacitor.advance(cx) {
            self.capacitor.change(cx, |currents, _| currents.is_loaded = conducts);
        }
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for is_closed in input.switch.drain() {
            self.capacitor.change(cx, |currents, _| currents.is_charging = is_closed);
        }
    }
}

coupled! {
    struct Bench {
        #[output] diode: bool,
        hand: SingleFire<bool> = SingleFire::new(false, 0.5),
        circuit: Circuit = Circuit::new(),
    }
    wires {
        hand.output -> circuit.switch;
        circuit.diode -> self.diode;
    }
}

/// Times and voltages that adevs prints at commit 427b968, where its tolerance is 1e-5.
const ADEVS: [(f64, f64); 6] = [
    (0.5, 0.927994503089),
    (0.94, 0.686653153284),
    (1.94, 0.410635718016),
    (2.94, 0.309094578176),
    (3.94, 0.271739680396),
    (4.99, 0.257607534824),
];

#[track_caller]
fn assert_voltages_of_adevs(sim: &mut Simulation<Bench>) {
    for (time, volts) in ADEVS {
        sim.run_until(time).unwrap();
        assert_near(sim.model().circuit.capacitor.at(sim.now())[0], volts, 1e-8);
    }
}

#[test]
fn it_gives_the_results_of_adevs() {
    let mut sim = Simulation::new(Bench::new()).record_outputs();
    assert_voltages_of_adevs(&mut sim);
    let diode = sim.outputs(|out| &out.diode);
    assert_times(&diode, &[0.02876953125], 1e-5);
    // What adevs gives with a tolerance of 1e-10.
    assert_times(&diode, &[0.0287682072719], 2e-9);
}

/// The file was saved at time 0.02, in the middle of a step. It must never be regenerated.
#[test]
fn a_stored_snapshot_continues() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/continuous/fixtures/circuit.ron");
    let mut sim = Snapshot::load(path).unwrap().restore(Bench::new()).unwrap().record_outputs();
    assert_near(sim.model().circuit.capacitor.at(sim.now())[0], 1.0 - (-0.2_f64).exp(), 1e-8);
    assert_voltages_of_adevs(&mut sim);
    assert_times(&sim.outputs(|out| &out.diode), &[-0.1 * 0.75_f64.ln()], 2e-9);
}

#[test]
fn a_run_that_is_saved_after_any_step_or_within_one_continues_exactly() {
    let mut whole = Simulation::new(Bench::new()).observe(Trace::new());
    whole.run_until(1).unwrap();
    let mut first = Simulation::new(Bench::new()).observe(Trace::new());
    while first.now() < Time::new(0.6) {
        first.step().unwrap();
        let halfway = (first.now() + first.next_event_time().unwrap()) / 2;
        for time in [first.now(), halfway] {
            first.run_before(time).unwrap();
            let second = first.snapshot().unwrap().restore(Bench::new()).unwrap();
            let mut second = second.observe(Trace::new());
            second.run_until(1).unwrap();
            let joined = first.observer().unpadded() + &second.observer().unpadded();
            assert_eq!(joined, whole.observer().unpadded());
        }
    }
}
