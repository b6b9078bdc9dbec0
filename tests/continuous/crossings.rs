//! No crossing is missed or reported twice.

use crate::support::*;
use devs_runtime::prelude::*;
use std::f64::consts::TAU;

const CLOCK: Rates = |_, rates| rates[0] = 1.0;
const SPRING: Rates = |x, rates| rates.copy_from_slice(&[x[1], -x[0]]);

#[test]
fn a_throw_that_barely_passes_a_ceiling_within_one_step_is_seen() {
    // The height is 20 t - 5 t², whose top is 20 at time 2.
    let throw: Rates = |x, rates| rates.copy_from_slice(&[x[1], -10.0]);
    let ceilings: Watch = |x, when| {
        when.above(x[0], 20.0 - 5e-8, 0);
        when.above(x[0], 20.0 + 5e-8, 1);
    };
    assert_times(&events_until(100.0, watch(&[0.0, 20.0], throw, ceilings)), &[2.0 - 1e-4], 1e-8);
}

#[test]
fn each_peak_of_an_oscillation_is_seen_once() {
    let sim = watch(&[0.0, 1.0], SPRING, |x, when| when.above(x[0], 0.9999, 0));
    let peaks = Vec::from_iter((0..100).map(|n| 0.9999_f64.asin() + TAU * f64::from(n)));
    assert_times(&events_until(100.0 * TAU, sim), &peaks, 1e-4);
}

#[test]
fn steps_do_not_outgrow_a_threshold_that_oscillates() {
    let sim = watch(&[0.0], CLOCK, |x, when| when.above(x[0].sin(), 0.999, 0));
    let peaks = Vec::from_iter((0..1000).map(|n| 0.999_f64.asin() + TAU * f64::from(n)));
    assert_times(&events_until(1000.0 * TAU, sim), &peaks, 1e-8);
}

#[test]
fn events_come_in_order_of_time_and_then_of_their_thresholds() {
    let sim = watch(&[0.0], CLOCK, |x, when| {
        for (level, event) in [(7.000_001, 0), (7.0, 2), (7.0, 1), (7.0, 2), (-1.0, 3)] {
            when.above(x[0], level, event);
        }
    });
    let events = events_until(1e6, sim);
    assert_times(&events, &[0.0, 7.0, 7.0, 7.000_001], 1.1e-9);
    assert_eq!(Vec::from_iter(events.iter().map(|event| event.1)), [3, 2, 1, 0]);
}

#[test]
fn a_value_that_starts_on_its_threshold_crosses_it_only_by_going_on() {
    let sim = watch(&[0.0], CLOCK, |x, when| {
        when.above(x[0], 0.0, 0);
        when.below(x[0], 0.0, 1);
    });
    assert_eq!(events_until(9.0, sim), [(Time::new(1e-9), 0)]);
}

#[test]
fn a_value_that_settles_towards_its_threshold_does_not_cross_it() {
    let settle: Rates = |x, rates| rates[0] = x[2] * (x[1] - x[0]);
    for (goal, speed) in [(19.0, 1.0), (19.0, 0.2), (0.0, 3.0), (-0.3, 0.7), (1e6, 0.01)] {
        for gap in [0.1, 1.0, 2.0, 6.0, 77.0] {
            let sim =
                watch(&[goal + gap, goal, speed], settle, |x, when| when.below(x[0], x[1], 0));
            assert_eq!(events_until(500.0 / speed, sim), [], "{gap} above {goal}");
        }
    }
}

#[test]
fn rounding_noise_beside_a_threshold_does_not_stall_the_run() {
    let sim = watch(&[0.0], CLOCK, |x, when| {
        when.above((x[0].to_bits() % 7) as f64 * 1e-16, 7e-16, 0);
    });
    assert_eq!(events_until(100.0, sim), []);
}

#[test]
fn an_input_that_jumps_across_a_threshold_crosses_it_at_that_time() {
    let mut sim = watch(&[0.0], CLOCK, |x, when| when.above(x[0], 10.0, 0));
    for (time, value) in [(1, 50.0), (2, 60.0), (3, 8.0)] {
        sim.feed(time, |input| input.set.push(value)).unwrap();
    }
    assert_times(&events_until(99.0, sim), &[1.0, 5.0], 1.1e-9);
}

#[test]
fn an_input_just_before_a_crossing_prevents_it_and_one_at_its_time_does_not() {
    let begin = || watch(&[0.0], CLOCK, |x, when| when.above(x[0], 2.5, 0));
    let crossing = events_until(3.0, begin())[0].0;
    for (time, events) in [(crossing - 1e-9, 0), (crossing, 1), (crossing + 1e-9, 1)] {
        let mut sim = begin();
        sim.feed(time, |input| input.set.push(0.0)).unwrap();
        assert_eq!(events_until(3.0, sim).len(), events);
    }
}

#[test]
fn an_input_in_the_middle_of_a_step_acts_at_its_own_time() {
    let mut sim = watch(&[0.0, 1.0], SPRING, |_, _| ());
    sim.feed(1.234, |input| input.set.push(0.0)).unwrap();
    sim.run_before(1.234).unwrap();
    assert!(sim.model().ode.due() > sim.now());
    assert_near(sim.model().ode.at(sim.now())[0], 1.234_f64.sin(), 1e-8);
    sim.run_until(3.234).unwrap();
    assert_near(sim.model().ode.at(sim.now())[0], 1.234_f64.cos() * 2_f64.sin(), 1e-8);
}

#[test]
fn equations_at_rest_have_no_events_until_an_input_disturbs_them() {
    let mut sim = watch(&[0.0], |x, rates| rates[0] = x[0], |x, when| when.above(x[0], 2.0, 0));
    sim.run().unwrap();
    assert_eq!(sim.now(), Time::ZERO);
    sim.feed(1e6, |input| input.set.push(1.0)).unwrap();
    assert_times(&events_until(1e6 + 1.0, sim), &[1e6 + 2_f64.ln()], 1e-8);
}

#[test]
fn a_steady_rate_is_followed_to_the_end_of_time() {
    let mut sim = watch(&[0.0], CLOCK, |x, when| when.above(x[0], 9e9, 0));
    sim.run().unwrap();
    assert_times(&sim.outputs(|out| &out.event), &[9e9], 1e-5);
}
