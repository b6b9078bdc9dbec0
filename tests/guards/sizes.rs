//! A model that is too large is refused before it is built.

use crate::support::{Relay, assert_error};
use devs_runtime::prelude::*;

coupled! {
    /// Each of the first `talkers` nodes is wired to all.
    struct Mesh(nodes: usize, talkers: usize) {
        node: [Relay<u8>; nodes] = |_| Relay::new(1.0),
    }
    wires {
        for i in 0..talkers {
            node[i % nodes].y -> node[_].x;
        }
    }
}

#[test]
fn an_array_past_the_limit_is_refused() {
    for nodes in [100_000_001, usize::MAX] {
        assert_error(Simulation::new(Mesh::new(nodes, 0)).run(), "Mesh", 0, "limit is 100000000");
    }
}

#[test]
fn the_limit_is_for_all_arrays_together() {
    coupled! {
        struct Both {
            few: [Relay<u8>; 10] = |_| Relay::new(1.0),
            many: [Relay<u8>; 99_999_991] = |_| Relay::new(1.0),
        }
        wires {}
    }
    assert_error(Simulation::new(Both::new()).run(), "Both", 0, "for all arrays together");
}

#[test]
#[ignore = "takes seconds"]
fn endless_wiring_is_refused() {
    assert_error(
        Simulation::new(Mesh::new(100_000, usize::MAX)).run(),
        "Mesh",
        0,
        "the wires are more",
    );
}

#[test]
#[ignore = "takes seconds"]
fn ten_million_wires_pass() {
    assert_eq!(Simulation::new(Mesh::new(10_000, 1000)).run(), Ok(()));
}
