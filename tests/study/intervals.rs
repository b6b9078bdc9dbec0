//! Student-t intervals, against SciPy and against theory.

use crate::desk::assert_near;
use devs_runtime::prelude::*;
use devs_runtime::study::{Estimate, Precision};

#[atomic]
struct LookUp {
    #[stat]
    result: Tally,
}

impl Atomic for LookUp {
    fn start(&mut self, cx: &mut Cx) {
        self.result.record([12.1, 9.8, 11.4, 10.6, 13.0, 10.9][cx.replication() as usize]);
    }
}

#[test]
fn c23_an_interval_over_replications() {
    let estimate = |replications| {
        let results = Study::new(|()| LookUp::new()).replications(replications).run().unwrap();
        results.scenarios()[0].estimate("result.mean")
    };
    let six = estimate(6);
    assert_near(six.mean(), 11.3, 1e-12);
    assert_near(six.deviation(), 1.13490, 5e-6);
    assert_near(six.half_width(), 1.19101, 5e-6);
    assert_near(six.half_width_at(0.99), 1.86818, 5e-6);
    assert_eq!((estimate(1).mean(), estimate(1).half_width()), (Some(12.1), None));
}

#[test]
fn one_to_five_agree_with_scipy() {
    let estimate = Estimate::of([1.0, 2.0, 3.0, 4.0, 5.0]);
    assert_eq!(estimate.mean(), Some(3.0));
    assert_near(estimate.deviation(), 1.581139, 5e-7);
    assert_near(estimate.half_width(), 1.963243, 5e-7);
}

#[test]
fn student_t_agrees_with_scipy_from_few_values_to_many() {
    // `scipy.stats.t.ppf((1 + confidence) / 2, count - 1)`
    for (count, confidence, t) in [
        (2, 0.95, 12.706204736),
        (2, 0.999, 636.619248769),
        (3, 0.5, 0.816496581),
        (30, 0.9, 1.699127027),
        (1000, 0.95, 1.962341461),
        (1002, 0.95, 1.962336705),
        (200000, 0.95, 1.959975846),
        (10_000_001, 0.95, 1.959964222),
    ] {
        let estimate = Estimate::of((0..count).map(f64::from));
        let error = estimate.deviation().unwrap() / f64::from(count).sqrt();
        assert_near(
            estimate.half_width_at(confidence).map(|width| width / error),
            t,
            t * if count > 1001 { 1e-9 } else { 1e-5 },
        );
    }
}

/// Is up for a mean time of 3 and down for 1, so it is up three quarters of the time.
#[atomic]
struct Flicker {
    #[random]
    rng: RandomStream,
    #[stat]
    up: Level,
}

impl Atomic for Flicker {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(Dist::exponential_mean(1.0 + 2.0 * self.up.value()).sample(&mut self.rng));
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.up.set(1.0 - self.up.value(), cx);
        self.start(cx);
    }
}

fn flicker() -> Study<'static> {
    Study::new(|()| Flicker::new()).warm_up(10).until(110).replications(5).threads(1)
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    let covers = |&seed: &u64| {
        let estimate = flicker().seed(seed).run().unwrap().scenarios()[0].estimate("up.mean");
        (estimate.mean().unwrap() - 0.75).abs() <= estimate.half_width().unwrap()
    };
    // Three standard deviations are 21. Normal intervals would cover about 878 times.
    let covered = (0..1000).filter(covers).count();
    assert!((929..=971).contains(&covered), "{covered}");
}

#[test]
fn replications_are_added_until_the_precision_is_reached() {
    let study = || flicker().precision("up.mean", Precision::Percent(2.0));
    let results = study().run().unwrap();
    let estimate = results.scenarios()[0].estimate("up.mean");
    assert!(results.is_precise());
    assert!(estimate.half_width().unwrap() <= 0.02 * estimate.mean().unwrap());

    let rounds = [5, 8, 12, 18, 27, 41, 62, 93, 140];
    let round = rounds.iter().position(|&count| count == results.replications()).unwrap();
    let short = study().max_replications(rounds[round - 1]).run().unwrap();
    assert_eq!((short.is_precise(), short.replications()), (false, rounds[round - 1]));
}

/// Counts arrivals at a rate, as a model that costs little to build.
#[atomic]
struct Rare {
    rate: f64,
    #[random]
    rng: RandomStream,
    #[stat]
    arrived: Counter,
}

impl Atomic for Rare {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(Dist::exponential_mean(1.0 / self.rate).sample(&mut self.rng));
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.arrived.increment();
        self.start(cx);
    }
}

/// The first ten replications see no arrival in 37% of these studies, or in 82%. The precision is
/// wide to keep the test short, which makes it harder: the intervals rest on fewer arrivals.
#[test]
fn intervals_of_a_rare_count_cover_the_truth_in_90_studies_of_100() {
    for mean in [0.1, 0.02] {
        let covers = |&seed: &u64| {
            let study = Study::new(|()| Rare::new(mean / 100.0)).until(100).seed(seed).threads(1);
            let study = study.precision("arrived.count", Precision::Percent(60.0));
            let results = study.max_replications(1_000_000).run().unwrap();
            let estimate = results.scenarios()[0].estimate("arrived.count");
            assert!(results.is_precise());
            (estimate.mean().unwrap() - mean).abs() <= estimate.half_width().unwrap()
        };
        let covered = (0..400).filter(covers).count();
        println!("{covered} of 400 cover {mean}");
        assert!(covered >= 360, "{covered} of 400 cover {mean}");
    }
}

#[test]
fn a_count_that_is_always_0_is_not_precise() {
    for precision in [Precision::Percent(5.0), Precision::Absolute(0.5)] {
        let study = Study::new(|()| Rare::new(1e-6)).until(1).precision("arrived.count", precision);
        let results = study.max_replications(40).run().unwrap();
        assert_eq!((results.is_precise(), results.replications()), (false, 40));
        assert!(results.to_string().contains("its 40 values were all equal, to 0"), "{results}");
    }
}

#[test]
fn a_precision_in_the_format_sets_the_decimals_and_cuts_nothing() {
    let estimate = Estimate::of([1001.0, 1002.0, 1003.0, 1004.0, 1005.0]);
    assert_eq!(format!("{estimate:.2}"), "1003.00 ± 1.96");
    assert_eq!(format!("{estimate:>10.0}|{estimate:10.0}|"), "  1003 ± 2|1003 ± 2  |");
    assert_eq!(format!("{:.1}", Estimate::of([])), "-");
}
