//! State of every shape that serde has.

use crate::support::through_a_file;
use devs_runtime::prelude::*;
use devs_runtime::save::SaveError;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;

#[atomic]
struct Holder<T> {
    #[state]
    held: Option<T>,
}

impl<T: Debug> Atomic for Holder<T> {}

fn holding<T: Debug>(value: T) -> Simulation<Holder<T>> {
    let mut sim = Simulation::new(Holder { held: Some(value) });
    sim.run().unwrap();
    sim
}

fn restored<T: Debug + Serialize + DeserializeOwned>(value: T) -> Result<T, SaveError> {
    let snapshot = through_a_file(&holding(value).snapshot()?);
    Ok(snapshot.restore(Holder::new())?.into_model().held.unwrap())
}

#[track_caller]
fn comes_back<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned>(value: T) {
    assert_eq!(restored(value.clone()), Ok(value));
}

macro_rules! data {
    ($($item:item)*) => {$(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)*};
}

data! {
    struct Metres(f64);
    struct Nothing;
    enum Shape { Point, Circle(Metres), Pair(u8, i64), Named { side: f32 }, Empty(), Silent(()) }

    struct Everything {
        due: Time,
        never: Time,
        length: Metres,
        nothing: Nothing,
        shapes: Vec<Shape>,
        options: [Option<Option<()>>; 3],
        alone: (char,),
        none: [u8; 0],
        by_pair: BTreeMap<(u8, bool), String>,
        unordered: HashMap<String, u64>,
    }

    #[serde(tag = "kind")]
    enum Tagged { Idle, Busy { all: Box<Everything> } }

    #[serde(tag = "kind", content = "data")]
    enum Adjacent { Idle, Busy(Box<Everything>) }

    #[serde(untagged)]
    enum Untagged { Count(u32), All(Box<Everything>) }

    struct Flat { id: u8, #[serde(flatten)] all: Everything }

    struct Row { #[serde(rename = "Rate (1/h)")] rate: f64, wide: u128, kind: Kind, all: Everything }
    enum Kind { #[serde(rename = "walk in")] WalkIn }

    struct Node { id: u32, next: Option<Box<Node>> }

    #[serde(untagged)]
    enum Phase { Idle(u32), Busy(u32) }

    #[serde(untagged)]
    enum Width { Narrow(u8), Wide(u64) }
}

fn everything() -> Everything {
    use Shape::*;
    Everything {
        due: Time::new(8.5),
        never: Time::NEVER,
        length: Metres(f64::INFINITY),
        nothing: Nothing,
        shapes: vec![Point, Circle(Metres(0.1)), Pair(1, -2), Named { side: 0.3 }, Silent(())],
        options: [None, Some(None), Some(Some(()))],
        alone: ('"',),
        none: [],
        by_pair: [((1, true), "a\r\nb".to_owned())].into(),
        unordered: (0..20).map(|key| (format!("Key{key}"), u64::MAX - key)).collect(),
    }
}

#[test]
fn serde_attributes_hold_any_value() {
    comes_back(everything());
    comes_back([Tagged::Idle, Tagged::Busy { all: everything().into() }]);
    comes_back([Adjacent::Idle, Adjacent::Busy(everything().into())]);
    comes_back([Untagged::Count(3), Untagged::All(everything().into())]);
    comes_back(Flat { id: 1, all: everything() });
    comes_back((Kind::WalkIn, Shape::Empty()));
    comes_back(Row { rate: 1.5, wide: u128::MAX, kind: Kind::WalkIn, all: everything() });
}

#[test]
fn a_parameter_with_any_field_name_is_compared() {
    #[atomic]
    struct Table {
        row: Row,
    }

    impl Atomic for Table {}

    let all = || Everything { unordered: HashMap::new(), ..everything() };
    let table = |rate| Table::new(Row { rate, wide: 0, kind: Kind::WalkIn, all: all() });
    let mut sim = Simulation::new(table(1.5));
    sim.run().unwrap();
    let snapshot = sim.snapshot().unwrap();
    assert!(snapshot.restore(table(1.5)).is_ok() && snapshot.restore(table(2.5)).is_err());
}

#[test]
fn a_boxed_list_may_have_over_a_thousand_nodes() {
    let list = |nodes| (0..nodes).fold(None, |next, id| Some(Box::new(Node { id, next })));
    comes_back(list(45));
    assert!(restored(list(1200)).unwrap() == list(1200));
    // A name that RON cannot hold makes this one take the typed form.
    assert!(restored((Kind::WalkIn, list(1200))).unwrap().1 == list(1200));
    let refusal = restored(list(1300)).unwrap_err().to_string();
    assert!(refusal.starts_with("cannot save `held`: it is nested more than 2500"), "{refusal}");
}

#[test]
fn an_untagged_variant_that_would_come_back_as_another_is_refused() {
    #[atomic]
    struct Worker {
        #[state]
        phases: Vec<Phase>,
    }

    impl Atomic for Worker {}

    let snapshot = |phases, trusted| {
        let mut sim = Simulation::new(Worker { phases });
        sim.run().unwrap();
        sim.snapshot_trusting(trusted)
    };
    let refusal = snapshot(vec![Phase::Idle(1), Phase::Busy(2)], &[]).unwrap_err().to_string();
    assert!(refusal.starts_with("cannot save `phases`: it would be restored as something else"));
    assert!(snapshot(vec![Phase::Idle(1)], &[]).is_ok());
    assert!(snapshot(vec![Phase::Busy(2)], &["phases"]).is_ok());

    // `Holder` does not ask for `Debug`, so here the types of the contents tell them apart.
    assert!(restored(Width::Wide(5)).unwrap_err().to_string().contains("untagged enum"));
    comes_back([Width::Narrow(5), Width::Wide(500)]);
}

#[test]
fn streams_branch_wherever_they_lie() {
    data! {
        #[serde(tag = "kind")]
        enum Source { Own { #[serde(flatten)] stream: RandomStream }, Shared { streams: Vec<Mrg32k3a> } }
    }

    #[atomic]
    struct Sources {
        #[random]
        rng: RandomStream,
        #[state]
        all: BTreeMap<u8, Source>,
    }

    impl Atomic for Sources {
        fn start(&mut self, _: &mut Cx) {
            self.all.insert(0, Source::Own { stream: self.rng.clone() });
            self.all.insert(1, Source::Shared { streams: vec![Mrg32k3a::default()] });
        }
    }

    let mut sim = Simulation::new(Sources::new());
    sim.run().unwrap();
    let snapshot = sim.snapshot().unwrap();
    assert_eq!(snapshot.restore(Sources::new()).unwrap().model().all, sim.model().all);
    let future = snapshot.branch(Sources::new(), 7, 2).unwrap().into_model();
    assert_ne!(future.rng, sim.model().rng);
    assert_eq!(future.all[&0], Source::Own { stream: future.rng });
    assert_eq!(future.all[&1], Source::Shared { streams: vec![Mrg32k3a::default().substream(3)] });
}
