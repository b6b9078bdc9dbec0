//! Messages that multiply are stopped by the memory that they own, and honest ones are not.

use crate::runaways::{Doubling, assert_stopped};
use crate::support::{Relay, Sink, finished};
use devs_runtime::prelude::*;
use std::rc::Rc;

/// Owns some bytes, and panics if it and its copies own 2 GB.
#[derive(Debug)]
struct Load {
    bytes: Vec<u8>,
    copies: Rc<()>,
}

impl Load {
    fn new(bytes: usize) -> Self {
        Self { bytes: vec![1; bytes], copies: Rc::new(()) }
    }
}

impl Clone for Load {
    fn clone(&self) -> Self {
        assert!(Rc::strong_count(&self.copies) * self.bytes.len() < 2_000_000_000);
        Self { bytes: self.bytes.clone(), copies: Rc::clone(&self.copies) }
    }
}

coupled! {
    /// Each node sends what it hears to the next `fan`.
    struct Mesh(n: usize, fan: usize, bytes: usize) {
        spark: SingleFire<Load> = SingleFire::new(Load::new(bytes), 2),
        node: [Relay<Load>; n] = |_| Relay::new(0.0),
    }
    wires {
        spark.output -> node[_].x;
        for i in 0..n {
            for ahead in 1..=fan {
                node[i].y -> node[(i + ahead) % n].x;
            }
        }
    }
}

coupled! {
    /// A binary tree, whose leaves all send to one sink.
    struct Tree<T: Message>(message: T, leaves: usize) {
        spark: SingleFire<T> = SingleFire::new(message, 2),
        node: [Relay<T>; 2 * leaves] = |_| Relay::new(0.0),
        sink: Sink<T> = Sink::new(),
    }
    wires {
        spark.output -> node[1].x;
        for i in 1..leaves {
            node[i].y -> node[2 * i].x;
            node[i].y -> node[2 * i + 1].x;
            node[leaves + i].y -> sink.x;
        }
        node[leaves].y -> sink.x;
    }
}

coupled! {
    struct Broadcast(n: usize, bytes: usize) {
        spark: SingleFire<Load> = SingleFire::new(Load::new(bytes), 2),
        node: [Relay<Load>; n] = |_| Relay::new(0.0),
        gather: Relay<Load> = Relay::new(0.0),
        sink: Sink<Load> = Sink::new(),
    }
    wires {
        spark.output -> node[_].x;
        node[_].y -> gather.x;
        gather.y -> sink.x;
    }
}

macro_rules! stopped {
    ($($name:ident: $model:expr => $involved:literal;)*) => {$(
        #[test]
        #[ignore = "takes a gigabyte"]
        fn $name() {
            assert_stopped(Simulation::new($model), &[$involved]);
        }
    )*};
}

stopped! {
    doubling_10_kb: Doubling::new(Load::new(10_000), 0) => "ping";
    doubling_1_mb: Doubling::new(Load::new(1_000_000), 0) => "ping";
    doubling_10_mb: Doubling::new(Load::new(10_000_000), 0) => "ping";
    doubling_in_a_crowd: Doubling::new(Load::new(10_000), 1_000_000) => "ping";
    doubling_10_000_wide: Mesh::new(10_000, 2, 10_000) => "node[";
    growing_tenfold: Mesh::new(10, 10, 100_000) => "node[";
}

#[test]
#[ignore = "takes seconds"]
fn a_tree_with_a_million_leaves_passes() {
    assert_eq!(finished(Tree::new(7_u64, 1 << 20)).sink.bags[0].1.len(), 1 << 20);
    assert_eq!(finished(Tree::new(Load::new(800), 1 << 20)).sink.bags[0].1.len(), 1 << 20);
}

#[test]
#[ignore = "takes seconds"]
fn a_gigabyte_may_go_out_to_a_million_and_back() {
    assert_eq!(finished(Broadcast::new(1_000_000, 1000)).sink.bags[0].1.len(), 1_000_000);
}

#[test]
fn idle_models_give_a_loop_no_more_room() {
    let held_at_the_end = |idle| {
        let mut sim = Simulation::new(Doubling::new(0_u64, idle)).max_steps_per_instant(10_000);
        assert!(sim.run().unwrap_err().cause().contains("too many messages"));
        sim.model().held()
    };
    assert_eq!(held_at_the_end(30_000), held_at_the_end(0));
}
