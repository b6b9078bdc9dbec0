//! A user's types that mix state with parameters and closures.

use crate::support::continues_exactly;
use devs_runtime::prelude::*;
use devs_runtime::save::{Restorer, SaveFields, Saver};
use devs_runtime::{SaveFields, TimeError};
use std::rc::Rc;
use std::sync::Arc;

type Weigh<T> = Option<Rc<dyn Fn(&T, &mut RandomStream) -> f64>>;

#[derive(SaveFields)]
struct Shelf<T> {
    weigh: Weigh<T>,
    label: Arc<dyn Fn(&str) -> &str>,
    room: usize,
    #[state]
    items: Vec<T>,
    #[state]
    rule: Rule,
    #[save(skip)]
    scratch: Vec<f64>,
}

enum Rule {
    InTurn { ways: u32, next: u32 },
    By(Box<dyn FnMut() -> u32>),
}

impl SaveFields for Rule {
    fn save(&self, saver: &mut Saver) {
        match self {
            Self::InTurn { ways, next } => {
                saver.parameter("ways", ways);
                saver.state("[0]", next);
            }
            Self::By(choose) => saver.closure("by", &**choose),
        }
    }

    fn restore(&mut self, restorer: &mut Restorer<'_>) {
        if let Self::InTurn { next, .. } = self {
            restorer.state("[0]", next);
        }
    }
}

#[atomic]
struct Store {
    #[output]
    load: f64,
    period: Result<Time, TimeError>,
    #[save(as_state)]
    shelf: Shelf<u32>,
    #[random]
    rng: RandomStream,
}

impl Atomic for Store {
    fn start(&mut self, cx: &mut Cx) {
        let period = cx.check_setting("period", self.period);
        cx.hold(period);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        let Shelf { weigh: Some(weigh), items, scratch, .. } = &mut self.shelf else { return };
        scratch.extend(items.iter().map(|item| weigh(item, &mut self.rng)));
        out.load.send(scratch.drain(..).sum());
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.shelf.items.push(match &mut self.shelf.rule {
            Rule::InTurn { ways, next } => std::mem::replace(next, (*next + 1) % *ways),
            Rule::By(choose) => choose(),
        });
        self.start(cx);
    }
}

fn store(period: f64, room: usize, rule: Rule) -> Store {
    let weigh: Weigh<u32> =
        Some(Rc::new(move |item, rng| f64::from(*item) * rng.random::<f64>() + period));
    let label: Arc<dyn Fn(&str) -> &str> = Arc::new(move |name| &name[..room]);
    let shelf = Shelf { weigh, label, room, items: Vec::new(), rule, scratch: Vec::new() };
    Store::new(period.try_into_interval(), shelf)
}

fn in_turn(ways: u32) -> Rule {
    Rule::InTurn { ways, next: 0 }
}

#[test]
fn a_group_continues_exactly() {
    continues_exactly(|| store(1.0, 5, in_turn(3)), |_| {}, 12, 6);
    continues_exactly(|| store(1.0, 5, Rule::By(Box::new(|| 2))), |_| {}, 12, 3);
}

#[test]
fn the_parts_of_a_group_are_refused_by_name() {
    let snapshot = |store| {
        let mut sim = Simulation::new(store);
        sim.run_until(4).unwrap();
        sim.snapshot()
    };
    let saved = snapshot(store(1.0, 5, in_turn(3))).unwrap();
    let refusal = |store| saved.restore(store).err().unwrap().to_string();
    assert!(refusal(store(1.0, 6, in_turn(3))).contains("`shelf.room` is `5` in it and `6` here"));
    assert!(refusal(store(1.0, 5, in_turn(2))).contains("`shelf.rule.ways`"));
    assert!(refusal(store(1.0, 5, Rule::By(Box::new(|| 2)))).contains("`shelf.rule[0]`"));
    let mut unweighed = store(1.0, 5, in_turn(3));
    unweighed.shelf.weigh = None;
    assert!(refusal(unweighed).contains("`shelf.weigh`"));

    let mut numbers = 0..;
    let counting = store(1.0, 5, Rule::By(Box::new(move || numbers.next().unwrap())));
    assert!(snapshot(counting).unwrap_err().to_string().starts_with("cannot save `shelf.rule.by`"));
}

#[test]
fn a_bad_time_from_a_constructor_fails_the_run_by_name() {
    let error = Simulation::new(store(-1.0, 5, in_turn(3))).run().unwrap_err();
    assert_eq!(error.cause(), "invalid period: -1 is negative");
}
