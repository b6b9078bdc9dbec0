//! Studies run from code.

use crate::desk::assert_near;
use devs_runtime::prelude::*;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

parameters! {
    struct Shift {
        offset: f64 = 0,
        r#type: Option<u8>,
    }
}

/// The `Rc` keeps it from being `Send`.
#[atomic]
struct Noise {
    offset: Rc<f64>,
    #[random]
    rng: RandomStream,
    #[stat]
    value: Tally,
    #[stat]
    seen: BTreeMap<&'static str, Tally>,
}

impl Atomic for Noise {
    fn start(&mut self, cx: &mut Cx) {
        let noise: f64 = self.rng.random();
        self.value.record(*self.offset + noise);
        if cx.replication() == 1 {
            self.seen.entry("rare").or_default().record(8);
        }
    }
}

fn noise() -> Study<'static> {
    Study::new(|shift: Shift| {
        Noise::new(Rc::new(shift.offset + f64::from(shift.r#type.unwrap_or(0))))
    })
}

#[test]
fn scenarios_share_their_streams_so_differences_are_sharp() {
    let results = noise().sweep("offset", [0, 5]).sweep("type", ["none", "2"]).run().unwrap();
    let [first, second, third, _] = results.scenarios() else { panic!("{results}") };
    assert_eq!(second.parameters().collect::<Vec<_>>(), [("offset", "0"), ("type", "2")]);
    assert!(first.estimate("value.mean").half_width().unwrap() > 0.1);
    assert_near(second.minus(first, "value.mean").mean(), 2.0, 1e-12);
    assert_near(third.minus(first, "value.mean").mean(), 5.0, 1e-12);
    assert_near(third.minus(first, "value.mean").half_width(), 0.0, 1e-12);
}

#[test]
fn a_class_that_did_not_occur_counts_0_and_has_no_mean() {
    let results = noise().replications(4).run().unwrap();
    let scenario = &results.scenarios()[0];
    assert_eq!(scenario.estimate("seen[rare].count").mean(), Some(0.25));
    assert_eq!(scenario.values("seen[rare].mean"), [None, Some(8.0), None, None]);
    assert_eq!(scenario.estimate("seen[rare].mean").replications(), 1);
}

#[test]
fn a_derived_statistic_has_an_interval_a_difference_and_a_precision() {
    let study = noise()
        .sweep("offset", [1, 5])
        .precision("cost", devs_runtime::study::Precision::Percent(10.0));
    let study = study.derive("cost", |shift: Shift, report| {
        Some(2.0 * report.get("value.mean")? + shift.offset)
    });
    let results = study.derive("nothing", |(), _| None).run().unwrap();
    let [low, high] = results.scenarios() else { panic!("{results}") };
    let (cost, value) = (low.estimate("cost"), low.estimate("value.mean"));
    assert_near(cost.mean(), 2.0 * value.mean().unwrap() + 1.0, 1e-12);
    assert_near(cost.half_width(), 2.0 * value.half_width().unwrap(), 1e-12);
    assert!(cost.half_width().unwrap() <= 0.1 * cost.mean().unwrap());
    assert_near(high.minus(low, "cost").mean(), 12.0, 1e-12);
    assert_eq!(low.estimate("nothing").replications(), 0);
    assert!(results.to_string().contains("\ncost "), "{results}");
}

#[test]
fn a_statistic_named_like_the_checksum_is_stored_like_any_other() {
    let (folder, replications) = (tempfile::tempdir().unwrap(), AtomicU32::new(0));
    let study = Study::new(|()| SingleFire::new((), 1)).replications(5).out(folder.path());
    let study = study.derive("crc32", |(), _| {
        replications.fetch_add(1, Ordering::Relaxed);
        Some(7.0)
    });
    assert_eq!(study.run().unwrap(), study.run().unwrap());
    // The second run finds a finished study, so it repeats and compares every replication.
    assert_eq!(replications.load(Ordering::Relaxed), 5 + 5);
}

#[test]
fn a_derived_statistic_that_is_wrong_is_named() {
    parameters! {
        struct Other { offset: u8 = 1 }
    }
    let none = |(), _: &devs_runtime::stats::Report| None;
    for (study, complaint) in [
        (noise().derive("value.mean", none), "a name is a letter"),
        (noise().derive("cost", none).derive("cost", none), "derived twice"),
        (noise().derive("cost", |other: Other, _| Some(other.offset.into())), "own parameters"),
        (noise().derive("cost", |(), _| Some(f64::NAN)), "`cost` is not a number"),
        (noise().derive("cost", |(), report| report.get("value.men")), "nearest is `value.mean`"),
    ] {
        let error = study.run().unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn a_statistic_to_show_need_not_be_in_every_scenario() {
    coupled! {
        struct Maybe(shift: Shift) {
            noise: Option<Box<Noise>> = shift.r#type.map(|_| Box::new(Noise::new(Rc::new(0.0)))),
        }
        wires {}
    }
    let study = Study::new(Maybe::new).sweep("type", ["none", "1"]).show(["noise.value.mean"]);
    assert_eq!(study.run().unwrap().to_string().matches("noise.value.mean").count(), 1);
}

#[test]
fn mistakes_are_named() {
    parameters! {
        struct Clash { mean: u8 = 1 }
    }
    let unbuilt = Study::try_new(|()| Err::<Noise, _>("no such file"));
    for (study, complaint) in [
        (noise().sweep("ofset", [1]), "no parameter is named `ofset`; the nearest is `offset`"),
        (
            noise().show(["value.men"]),
            "no statistic is named `value.men`; the nearest is `value.mean`",
        ),
        (noise().sweep("offset", [0; 0]), "the parameter `offset` has no value"),
        (noise().until(f64::NAN), "invalid run length: NaN is not a number"),
        (
            Study::new(|clash: Clash| Noise::new(Rc::new(clash.mean.into()))),
            "the results have a column `mean`; rename that parameter",
        ),
        (unbuilt, "replication 0 (seed 0) failed: no such file"),
        (
            noise().warm_up(5),
            "replication 0 (offset=0, type=none, seed 0) failed: \
             the run ended at time 0, within the warm-up of 5",
        ),
    ] {
        assert_eq!(study.run().unwrap_err().to_string(), complaint);
    }
}

#[test]
fn the_limit_on_steps_in_an_instant_is_set_in_code() {
    #[atomic]
    struct Burst {
        #[stat]
        steps: Counter,
    }

    impl Atomic for Burst {
        fn start(&mut self, cx: &mut Cx) {
            cx.hold(0);
        }

        fn internal(&mut self, cx: &mut Cx) {
            self.steps.increment();
            if self.steps.count() < 5000 {
                cx.hold(0);
            }
        }
    }

    let run =
        |limit| Study::new(|()| Burst::new()).replications(1).max_steps_per_instant(limit).run();
    assert!(run(100).unwrap_err().to_string().contains("`Study::max_steps_per_instant`"));
    assert_eq!(run(10_000).unwrap().scenarios()[0].values("steps.count"), [Some(5000.0)]);
}
