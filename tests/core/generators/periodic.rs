//! The constant, function and random number generators, which share the rules for `dt`.

use super::{BAD_TIMES, assert_refused, t};
use crate::support::assert_error;
use devs_runtime::prelude::*;

fn ones(dt: impl IntoTime) -> ConstantGenerator<u8> {
    ConstantGenerator::new(1, dt)
}

fn halves(dt: impl IntoTime) -> RandomNumberGenerator {
    RandomNumberGenerator::new(Dist::constant(0.5), dt)
}

#[test]
fn constant_trace() {
    assert_trace!(8, ConstantGenerator::new('a', 2), value: 'b' => 3, dt: t(1.5) => 5);
}

#[test]
fn function_trace() {
    assert_trace!(7, FunctionGenerator::new(1, 2, |previous, _| previous * 3), dt: t(5) => 3);
}

#[test]
fn random_number_trace() {
    assert_trace!(4, RandomNumberGenerator::new(Dist::default(), 2).stream(Mrg32k3a::default()), dt: t(1) => 2.5);
}

#[test]
fn first_outputs() {
    assert_eq!(sent!(0.3, ones(0.1)), "0.1:1 0.2:1 0.3:1");
    assert_eq!(sent!(2, ConstantGenerator::<i32>::default()), "1:0 2:0");
    assert_eq!(sent!(9, ones(4).first_at(0)), "0:1 4:1 8:1");
    assert_eq!(sent!(11, ones(4).first_at(7)), "7:1 11:1");
    assert_eq!(sent!(4, halves(2)), "2:0.5 4:0.5");
    assert_eq!(sent!(4, halves(2).first_at(0.5)), "0.5:0.5 2.5:0.5");
    assert_eq!(sent!(5, FunctionGenerator::counter(2.5)), "0:0 2.5:1 5:2");
}

#[test]
fn a_new_value_keeps_the_schedule_and_the_last_in_a_bag_wins() {
    assert_eq!(sent!(8, ones(4), value: 2 => 1, value: 3 => 1), "4:3 8:3");
    assert_eq!(sent!(8, ones(4), value: 2 => 4), "4:1 8:2");
}

#[test]
fn a_new_dt_counts_from_the_last_output_but_never_into_the_past() {
    assert_eq!(sent!(16, ones(4), dt: t(6) => 5), "4:1 10:1 16:1");
    assert_eq!(sent!(8, ones(4), dt: t(2) => 5), "4:1 6:1 8:1");
    assert_eq!(sent!(9, ones(4), dt: t(2) => 7), "4:1 7:1 9:1");
    assert_eq!(sent!(6, ones(4), dt: t(3) => 1), "3:1 6:1");
    assert_eq!(sent!(9, ones(4), dt: t(5) => 4), "4:1 9:1");
    assert_eq!(sent!(6, ones(4), dt: t(1) => 2, dt: t(6) => 2), "6:1");
    assert_eq!(sent!(7, ones(4), value: 2 => 4.5, dt: t(3) => 5), "4:1 7:2");
    assert_eq!(sent!(9, halves(4), dt: t(2) => 7), "4:0.5 7:0.5 9:0.5");
    assert_eq!(sent!(6, FunctionGenerator::counter(1), dt: t(3) => 0), "0:0 3:1 6:2");
}

#[test]
fn an_infinite_dt_pauses() {
    assert_eq!(sent!(23, ones(4), dt: Time::NEVER => 5, dt: t(3) => 20), "4:1 20:1 23:1");
}

#[test]
fn a_first_output_placed_by_first_at_stays() {
    assert_eq!(sent!(9, ones(4).first_at(7), dt: t(1) => 2), "7:1 8:1 9:1");
    assert_eq!(sent!(9, halves(4).first_at(7), dt: t(2) => 2), "7:0.5 9:0.5");
    assert_eq!(sent!(4, ones(9).first_at(1), dt: t(3) => 2), "1:1 4:1");
}

#[test]
fn a_function_sees_the_time_of_sending() {
    let total = FunctionGenerator::new(t(100), 4, |previous, now| *previous + now);
    assert_eq!(sent!(7, total, dt: t(1) => 6), "0:100 4:104 6:110 7:117");
}

#[test]
fn bad_parameters() {
    for (dt, cause) in BAD_TIMES.into_iter().chain([(0.0, "positive")]) {
        assert_refused(ones(dt), cause);
        assert_refused(ones(dt).first_at(1), "dt");
        assert_refused(halves(dt), cause);
        assert_refused(FunctionGenerator::counter(dt), cause);
    }
    for (time, cause) in BAD_TIMES {
        assert_refused(ones(1).first_at(time), cause);
        assert_refused(halves(1).first_at(time), "first_at");
    }
}

#[test]
fn bad_inputs() {
    for (dt, cause) in [(t(0), "positive"), (t(-2), "-2 is negative")] {
        assert_error(fed!(ones(2), dt: dt => 3).run_until(9), "ConstantGenerator", 3, cause);
        assert_error(
            fed!(ones(2).first_at(5), dt: dt => 3).run_until(9),
            "ConstantGenerator",
            3,
            cause,
        );
        assert_error(fed!(halves(2), dt: dt => 3).run_until(9), "RandomNumberGenerator", 3, cause);
        assert_error(
            fed!(FunctionGenerator::counter(2), dt: dt => 3).run_until(9),
            "FunctionGenerator",
            3,
            cause,
        );
    }
}

#[test]
fn an_output_beyond_the_range_of_time_is_not_in_the_run() {
    assert_eq!(sent!(9.2e9, ones(5e9)), "5000000000:1");
    assert_eq!(sent!(9.2e9, ones(4e9), dt: t(9e9) => 5e9), "4000000000:1");
}
