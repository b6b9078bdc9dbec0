//! A tally's quantiles and histogram, against the sorted values.

use devs_runtime::prelude::*;
use devs_runtime::rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

const COUNT: usize = 40_000;

#[atomic]
struct Recorder {
    #[stat]
    value: Tally,
}

impl Atomic for Recorder {}

/// `shape` is given a draw and the share of the values that came before it.
fn drawn(dist: Dist, shape: impl Fn(f64, f64) -> f64) -> Vec<f64> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..COUNT).map(|index| shape(dist.sample(&mut rng), index as f64 / COUNT as f64)).collect()
}

/// Sorts `values`, and gives their tally.
#[track_caller]
fn check_quantiles(values: &mut [f64]) -> Tally {
    let mut tally = Tally::default();
    values.iter().for_each(|&value| tally.record(value));
    values.sort_by(f64::total_cmp);
    let range = values[COUNT - 1] - values[0];
    let all_are_whole = values.iter().all(|value| value.fract() == 0.0);
    for thousandths in (10..1000).step_by(20).chain([1, 999]) {
        let exact = values[COUNT / 1000 * thousandths - 1];
        let found = tally.quantile(thousandths as f64 / 1000.0).unwrap();
        let allowed = (0.004 * exact.abs()).min(0.01 * range);
        assert!((found - exact).abs() <= allowed, "{found} for {exact}");
        assert!(!all_are_whole || found.fract() == 0.0, "{found} for {exact}");
    }
    tally
}

#[track_caller]
fn check(mut values: Vec<f64>) {
    let mut sim = Simulation::new(Recorder { value: check_quantiles(&mut values) });
    sim.run().unwrap();
    let report = sim.report();
    let bins = report.histogram("value");
    assert_eq!(bins.iter().map(|bin| bin.count).sum::<u64>(), COUNT as u64);
    for bin in &bins[..bins.len() - 1] {
        let below = |edge| values.partition_point(|&value| value < edge) as f64;
        let exact = below(bin.to) - below(bin.from);
        assert!((bin.count as f64 - exact).abs() <= 0.02 * exact + 10.0, "{bin:?} for {exact}");
    }
}

#[test]
fn a_narrow_spread_far_from_zero() {
    check(drawn(Dist::uniform(995.0, 1005.0), |draw, _| draw));
    check(drawn(Dist::uniform(995.0, 1005.0), |draw, _| -draw));
    check(drawn(Dist::normal(1e9, 0.01), |draw, _| draw));
    check(drawn(Dist::normal(-1e-12, 1e-15), |draw, _| draw));
    check(drawn(Dist::exponential_mean(1.0), |draw, _| 500.0 - draw));
}

#[test]
fn values_of_both_signs_and_heavy_tails() {
    check(drawn(Dist::normal(1.0, 3.0), |draw, _| draw));
    check(drawn(Dist::normal(3.0, 1.0), |draw, _| draw));
    check(drawn(Dist::pareto(0.7, 1000.0), |draw, _| draw));
    check(drawn(Dist::lognormal(0.0, 4.0), |draw, _| -draw));
    check(drawn(Dist::exponential_mean(2.0), |draw, _| (draw - 1.0).max(0.0)));
}

#[test]
fn whole_numbers() {
    check(drawn(Dist::poisson(3.0), |draw, _| draw));
    check(drawn(Dist::poisson(20.0), |draw, _| draw - 25.0));
    check(drawn(Dist::poisson(40.0), |draw, _| 1e15 + draw));
    check(drawn(Dist::uniform(-3000.0, 1000.0), |draw, _| draw.round()));
    check(drawn(Dist::uniform(50_000.0, 52_000.0), |draw, _| draw.round()));
    check(drawn(Dist::constant(7.0), |draw, _| draw));
}

#[test]
fn quantiles_are_not_rounded_once_a_fraction_has_come() {
    let later_fractions = |draw, share| if share < 0.5 { draw } else { draw + 0.3 };
    check_quantiles(&mut drawn(Dist::poisson(3.0), later_fractions));
}

#[test]
fn values_that_drift() {
    let noise = || Dist::normal(0.0, 1.0);
    check(drawn(noise(), |draw, share| 1e6 + 100.0 * share + draw));
    check(drawn(noise(), |draw, share| 1000.0 * (1.0 - 2.0 * share) + draw));
    check(drawn(noise(), |draw, share| (100.0 + draw) * 1e-9_f64.powf(share)));
    check(drawn(noise(), |draw, share| if share < 0.1 { 5000.5 } else { 5001.0 + draw }));
}

#[test]
fn a_withdrawn_value_leaves_no_trace() {
    let (mut plain, mut revised) = (Tally::default(), Tally::default());
    for (time, value) in drawn(Dist::poisson(1000.0), |draw, _| draw).into_iter().enumerate() {
        plain.record(value);
        revised.record_revocably(0.5, Time::new(time));
        revised.record_revocably(value, Time::new(time));
        revised.withdraw(0.5);
    }
    assert_eq!((revised.count(), revised.least()), (plain.count(), plain.least()));
    assert_eq!(revised.quantile(0.9), plain.quantile(0.9));
}

#[test]
fn memory_does_not_grow_with_the_count() {
    let (values, mut tally) = (drawn(Dist::normal(1000.0, 1.0), |draw, _| draw), Tally::default());
    let mut record_all = || values.iter().for_each(|&value| tally.record(value));
    let first = allocation_counter::measure(&mut record_all);
    assert!(first.bytes_current < 150_000, "{first:?}");
    assert_eq!(allocation_counter::measure(record_all).count_total, 0);
    assert!(size_of::<Tally>() <= 48);
}
