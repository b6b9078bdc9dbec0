//! Equations that cannot be solved, and models that misuse them.

use crate::support::*;
use devs_runtime::continuous::Ode;
use devs_runtime::prelude::*;

#[track_caller]
fn assert_fails<M: Model>(mut sim: Simulation<M>, time: f64, words: &str) {
    let error = sim.run_until(10).unwrap_err();
    assert!(error.cause().contains(words), "{error}");
    assert_near(error.time().as_f64(), time, 1e-4);
}

#[test]
fn nan_is_named_where_and_when_it_appears() {
    let falling: Rates = |_, rates| rates[0] = -1.0;
    assert_fails(watch(&[0.0, f64::NAN], falling, |_, _| ()), 0.0, "x[1] is NaN");
    let root: Rates = |x, rates| rates.copy_from_slice(&[-1.0, x[0].sqrt()]);
    assert_fails(watch(&[-1.0, 0.0], root, |_, _| ()), 0.0, "the rate of x[1] is NaN");
    assert_fails(watch(&[3.0, 0.0], root, |_, _| ()), 3.0, "the rate of x[1] is");
    let sim = watch(&[2.0], falling, |x, when| when.above(x[0].sqrt(), 5.0, 7));
    assert_fails(sim, 2.0, "the value or the threshold of `7` is NaN");
    let mut sim = watch(&[0.0], falling, |_, _| ());
    sim.feed(4, |input| input.set.push(f64::INFINITY)).unwrap();
    assert_fails(sim, 4.0, "x[0] is inf");
}

#[test]
fn a_solution_that_explodes_fails_at_its_pole() {
    let sim = watch(&[0.5], |x, rates| rates[0] = x[0] * x[0], |_, _| ());
    assert_fails(sim, 2.0, "even a step of one tick misses the tolerance");
}

#[test]
fn a_bad_tolerance_is_refused() {
    for (relative, absolute) in [(0.0, 1e-9), (1e-9, 0.0), (f64::NAN, 1e-9), (1e-9, -1.0)] {
        let ode = Ode::new(Functions(|_, _| (), |_, _| ()), [0.0]).tolerance(relative, absolute);
        assert_fails(Simulation::new(Watcher::new(ode)), 0.0, "the relative tolerance must be");
    }
}

#[atomic]
struct Meddler {
    ode: Ode<Functions>,
}

impl Atomic for Meddler {
    fn start(&mut self, cx: &mut Cx) {
        self.ode.start(cx);
        cx.hold(1);
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.ode.advance(cx);
    }
}

#[test]
fn a_model_that_replaces_the_hold_is_told_so() {
    let ode = Ode::new(Functions(|_, rates| rates[0] = 1.0, |_, _| ()), [0.0]);
    assert_fails(Simulation::new(Meddler::new(ode)), 1.0, "was due at time 0 and was not advanced");
}
