//! The examples that are written as processes give their known answers.

use devs_runtime::prelude::*;
use devs_runtime::study::Results;

#[allow(dead_code)]
#[path = "../../examples/call_centre.rs"]
mod call_centre;
#[allow(dead_code)]
#[path = "../../examples/harbour.rs"]
mod harbour;
#[allow(dead_code)]
#[path = "../../examples/repair_shop.rs"]
mod repair_shop;

/// `tolerance` is about three standard errors of the replications that are run here.
#[track_caller]
fn assert_near(results: &Results, name: &str, expected: f64, tolerance: f64) {
    let mean = results.scenarios()[0].estimate(name).mean().unwrap();
    assert!((mean - expected).abs() < tolerance, "{name} is {mean}, not {expected}");
}

#[test]
fn the_harbour_agrees_with_simpy() {
    let results = Study::new(harbour::Harbour::new).until(8_760).replications(100).run().unwrap();
    assert_near(&results, "in_port.mean", 17.23, 0.65);
}

#[test]
fn the_call_centre_agrees_with_simpy() {
    let results = Study::new(call_centre::CallCentre::new).replications(300).run().unwrap();
    assert_near(&results, "answered_in_time.mean", 0.554, 0.011);
}

#[test]
fn the_repair_shop_agrees_with_the_finite_source_queue() {
    let (machines, crew, load) = (10, 2, 0.1);
    let weights = (0..=machines).scan(1.0, |weight, down: u32| {
        let next = *weight * f64::from(machines - down) * load / f64::from(crew.min(down + 1));
        Some((down, std::mem::replace(weight, next)))
    });
    let total = |of: fn(u32, u32) -> u32| -> f64 {
        weights.clone().map(|(down, weight)| f64::from(of(down, crew)) * weight).sum()
    };
    let [all, busy, waiting] = [|_, _| 1, u32::min, u32::saturating_sub].map(total);

    let study = Study::new(repair_shop::RepairShop::new).warm_up(100).until(20_000);
    let results = study.run().unwrap();
    assert_near(&results, "crew.utilisation.mean", busy / all / f64::from(crew), 0.004);
    assert_near(&results, "crew.wait.mean", waiting / busy, 0.008);
}
