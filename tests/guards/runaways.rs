//! Each kind of zero-delay loop ends with an error, and honest work passes.

use crate::support::{Relay, Sink, finished};
use devs_runtime::{ErrorKind, prelude::*};

/// Answers any input with one message, at once or on settling.
#[atomic]
struct Echo {
    #[input]
    x: u8,
    #[output]
    y: u8,
    settles: bool,
    #[state]
    heard: u64,
}

impl Atomic for Echo {
    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.y.send(0);
    }

    fn external(&mut self, _: &mut Self::Inputs, cx: &mut Cx) {
        self.heard += 1;
        if self.settles { cx.settle() } else { cx.hold(0) }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Token,
    Settling,
    Wide,
    AllToAll,
    Chain,
}

coupled! {
    struct Ring(n: usize, shape: Shape) {
        spark: SingleFire<u8> = SingleFire::new(0, 2),
        node: [Echo; n] = |_| Echo::new(shape == Shape::Settling),
    }
    wires {
        for i in 0..n {
            if i == 0 || shape == Shape::Wide {
                spark.output -> node[i].x;
            }
            if shape == Shape::AllToAll {
                node[i].y -> node[_].x;
            } else if shape != Shape::Chain || i + 1 < n {
                node[i].y -> node[(i + 1) % n].x;
            }
        }
    }
}

coupled! {
    pub struct Doubling<T: Message>(message: T, bystanders: usize) {
        spark: SingleFire<T> = SingleFire::new(message, 2),
        ping: Relay<T> = Relay::new(0.0),
        pong: Relay<T> = Relay::new(0.0),
        idle: [Echo; bystanders] = |_| Echo::new(false),
    }
    wires {
        spark.output -> ping.x;
        ping.y -> pong.x;
        ping.y.map(T::clone) -> pong.x;
        pong.y -> ping.x;
    }
}

impl<T: Message> Doubling<T> {
    pub fn held(&self) -> usize {
        self.ping.held.len() + self.pong.held.len()
    }
}

coupled! {
    /// DEVStone HI, whose innermost model also answers the level above.
    struct Level(width: usize, depth: usize) {
        #[input] x: u8,
        #[output] y: u8,
        inner: Option<Box<Level>> = (depth > 1).then(|| Box::new(Level::new(width, depth - 1))),
        node: [Echo; if depth > 1 { width - 1 } else { 1 }] = |_| Echo::new(false),
    }
    wires {
        self.x -> inner.x;
        self.x -> node[_].x;
        inner.y -> self.y;
        if depth == 1 {
            node[0].y -> self.y;
        } else {
            for i in 2..width {
                node[i - 2].y -> node[i - 1].x;
            }
        }
    }
}

coupled! {
    pub struct Stone(width: usize, depth: usize, looped: bool) {
        spark: SingleFire<u8> = SingleFire::new(0, 2),
        level: Level = Level::new(width, depth),
    }
    wires {
        spark.output -> level.x;
        if looped {
            level.y -> level.x;
        }
    }
}

impl Stone {
    pub fn heard(&self) -> u64 {
        let levels = std::iter::successors(Some(&self.level), |level| level.inner.as_deref());
        levels.flat_map(|level| &level.node).map(|node| node.heard).sum()
    }
}

#[track_caller]
fn assert_stopped(mut sim: Simulation<impl Model>, involved: &[&str]) {
    let error = sim.run().unwrap_err();
    assert_eq!((error.kind(), error.time()), (ErrorKind::ZeroDelayLoop, Time::new(2)), "{error}");
    for part in involved.iter().chain(&["zero-delay loop", "max_steps_per_instant"]) {
        assert!(error.cause().contains(part), "expected {part} in: {error}");
    }
}

/// Each case runs small under a low limit, and on request at full size under the default.
macro_rules! runaways {
    ($($name:ident($n:ident = $small:expr, $full:expr): $model:expr => $($involved:literal)*;)*) => {$(
        mod $name {
            use super::*;

            #[test]
            fn small() {
                let $n = $small;
                let sim = Simulation::new($model).max_steps_per_instant(1000);
                assert_stopped(sim, &[$($involved),*]);
            }

            #[test]
            #[ignore = "takes seconds"]
            fn full() {
                let $n = $full;
                assert_stopped(Simulation::new($model), &[$($involved),*]);
            }
        }
    )*};
}

runaways! {
    tight(n = 3, 3): Ring::new(n, Shape::Token) => "node[0]" "node[1]" "node[2]";
    settling(n = 2, 2): Ring::new(n, Shape::Settling) => "node[0]" "node[1]";
    wide(n = 100, 10_000): Ring::new(n, Shape::Wide) => "node[7]` and more";
    all_to_all(n = 100, 1000): Ring::new(n, Shape::AllToAll) => "node[0]" "node[1]";
    nested(n = 3, 1000): Stone::new(1, n, true) => "inner.inner.node[0]";
    doubling(n = 0, 0): Doubling::new(0_u64, n) => "ping" "pong";
    doubling_in_a_crowd(n = 100, 1_000_000): Doubling::new(0_u64, n) => "ping" "pong";
    doubling_large(n = 0, 0): Doubling::new([1_u8; 4096], n) => "ping" "pong";
}

fn assert_devstone(size: u64, limit: u64) {
    let stone = Stone::new(size as usize, size as usize, false);
    let mut sim = Simulation::new(stone).max_steps_per_instant(limit);
    sim.run().unwrap();
    assert_eq!(sim.model().heard(), (size - 1) * size / 2 * (size - 1) + 1);
}

#[test]
fn honest_work_may_outlast_the_budget_of_one_step() {
    assert_devstone(60, 100);
}

#[test]
#[ignore = "takes seconds"]
fn devstone_400_passes() {
    assert_devstone(400, 1_000_000);
}

#[test]
#[ignore = "takes seconds"]
fn a_chain_of_ten_million_passes() {
    let ring = finished(Ring::new(10_000_000, Shape::Chain));
    assert!(ring.node.iter().all(|node| node.heard == 1));
}

#[test]
#[ignore = "takes seconds"]
fn the_largest_bulk_is_delivered() {
    coupled! {
        struct Delivery {
            order: SingleFire<u64> = SingleFire::new(15_000_000, 1),
            bulk: BulkGenerator = BulkGenerator::new(0),
            sink: Sink<u64> = Sink::new(),
        }
        wires {
            order.output -> bulk.input;
            bulk.output -> sink.x;
        }
    }
    assert_eq!(finished(Delivery::new()).sink.bags[0].1.len(), 15_000_000);
}

#[test]
fn inputs_at_one_instant_arrive_under_the_lowest_limit() {
    let mut sim = Simulation::new(Sink::new()).max_steps_per_instant(0);
    for n in 0..5 {
        sim.feed(2, |input| input.x.push(n)).unwrap();
        sim.run().unwrap();
    }
    assert_eq!(sim.model().heard(), "2:[0] 2:[1] 2:[2] 2:[3] 2:[4]");
}
