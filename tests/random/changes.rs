//! Shifted, scaled and truncated distributions, and the lognormal by its mean.

use crate::{NEXT_TO_ONE, rng};
use devs_runtime::Dist;
use devs_runtime::stats::Tally;

fn tally(dist: &Dist) -> Tally {
    let (mut tally, mut rng) = (Tally::default(), rng());
    (0..100_000).for_each(|_| tally.record(dist.sample(&mut rng)));
    tally
}

#[test]
fn shifting_and_scaling_change_each_sample_of_the_base() {
    let base = Dist::gamma(2.5, 2.0);
    let changed = base.clone().scaled(3.0).shifted(-1.0);
    let (mut ours, mut theirs) = (rng(), rng());
    for _ in 0..100 {
        assert_eq!(changed.sample(&mut ours), base.sample(&mut theirs) * 3.0 - 1.0);
    }
    assert_eq!(changed.quantile(0.3), base.quantile(0.3) * 3.0 - 1.0);
}

#[test]
fn truncated_quantiles_agree_with_scipy() {
    for (text, expected) in [
        ("normal(1, 2).truncated(0, inf)", [0.37686061341657195, 3.9643593568818147]),
        ("normal(0, 1).truncated(5, 5.5)", [5.018867162400634, 5.342820193625216]),
        ("gamma(2.5, 2).truncated(1, 6)", [1.6354370208537865, 5.37494419205198]),
    ] {
        let dist: Dist = text.parse().unwrap();
        for (u, expected) in [0.1, 0.9].into_iter().zip(expected) {
            assert!((dist.quantile(u) - expected).abs() < 1e-8, "{text}: {}", dist.quantile(u));
        }
    }
}

#[test]
fn truncated_counts_keep_both_ends() {
    // The masses of 1, 2 and 3 are as 2 : 2 : 4/3.
    let dist = Dist::poisson(2.0).truncated(1.0, 3.0);
    let quantiles = [1e-300, 0.374, 0.376, 0.749, 0.751, NEXT_TO_ONE].map(|u| dist.quantile(u));
    assert_eq!(quantiles, [1.0, 1.0, 2.0, 2.0, 3.0, 3.0]);
    let table = Dist::empirical([1.0, 5.0, 9.0]).truncated(2.0, 8.0);
    assert_eq!([1e-300, NEXT_TO_ONE].map(|u| table.quantile(u)), [5.0, 5.0]);
}

#[test]
fn an_exponential_forgets_what_is_cut_off() {
    let samples = tally(&Dist::exponential_mean(2.0).truncated(3.0, f64::INFINITY));
    assert!(samples.least().unwrap() >= 3.0 && (samples.mean().unwrap() - 5.0).abs() < 0.03);
}

#[test]
fn a_lognormal_has_the_mean_and_deviation_that_it_was_given() {
    let dist = Dist::lognormal_mean(4.0, 3.0);
    // The median is the mean over the square root of 1 + (3/4)².
    assert!((dist.quantile(0.5) - 3.2).abs() < 1e-14);
    let samples = tally(&dist);
    assert!((samples.mean().unwrap() - 4.0).abs() < 0.04);
    assert!((samples.deviation().unwrap() - 3.0).abs() < 0.08);
}
