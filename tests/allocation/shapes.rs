//! Each way in which the engine schedules and routes.

use crate::{assert_steady, models::*};
use devs_runtime::{Dist, coupled, generators::*};

/// A model's first delay of a few thousand ticks opens its rounding account, whenever that comes.
const SHORTEST: f64 = 0.001;

coupled! {
    struct Tandem(stages: usize, delay: Dist) {
        source: RandomDelayGenerator = RandomDelayGenerator::new(Dist::exponential_mean(1.0)),
        stage: [Stage; stages] = |_| Stage::new(delay.clone(), 0),
        ear: Ear<u64> = Ear::new(),
    }
    wires {
        source.output -> stage[0].input;
        for i in 1..stages {
            stage[i - 1].output -> stage[i].input;
        }
        stage[stages - 1].output -> ear.input;
    }
}

#[test]
fn a_tandem_line() {
    for stages in [1, 10, 100] {
        let line = Tandem::new(stages, Dist::uniform(SHORTEST, 1.4));
        assert_steady(line, 1_200, |line| line.ear.heard);
    }
}

#[test]
fn zero_delay_steps() {
    for stages in [3, 100] {
        assert_steady(Tandem::new(stages, Dist::constant(0.0)), 1_200, |line| line.ear.heard);
    }
}

coupled! {
    /// One stage in every `spacing` starts with a token.
    struct Ring(size: usize, spacing: usize, delay: Dist) {
        stage: [Stage; size] = |i| Stage::new(delay.clone(), usize::from(i % spacing == 0)),
    }
    wires {
        for i in 0..size {
            stage[i].output -> stage[(i + 37) % size].input;
        }
    }
}

fn passed(ring: &Ring) -> usize {
    ring.stage.iter().map(|stage| stage.passed).sum()
}

#[test]
fn a_sparse_array() {
    for spacing in [1, 100] {
        let ring = Ring::new(5_000, spacing, Dist::uniform(SHORTEST, 2.0));
        assert_steady(ring, 30, passed);
    }
}

#[test]
fn a_lockstep_array() {
    assert_steady(Ring::new(2_000, 1, Dist::constant(1.0)), 10, passed);
}

coupled! {
    struct Crowd(size: usize) {
        voice: [ConstantGenerator<u64>; size] = |_| ConstantGenerator::new(5, 1),
        echo: BulkGenerator = BulkGenerator::new(0),
        ear: [Ear<u64>; size] = |_| Ear::new(),
    }
    wires {
        voice[_].output -> echo.input;
        echo.output -> ear[_].input;
    }
}

#[test]
fn bags_of_several_messages() {
    assert_steady(Crowd::new(20), 20, |crowd| crowd.ear[19].heard);
}

coupled! {
    struct Circus(size: usize) { juggler: [Juggler; size] = |_| Juggler::new(2) }
    wires {}
}

#[test]
fn many_timers_in_one_model() {
    assert_steady(Juggler::new(200), 50, |juggler| juggler.fired);
}

#[test]
fn timers_in_many_models() {
    assert_steady(Circus::new(100), 100, |all| all.juggler.iter().map(|one| one.fired).sum());
}

coupled! {
    struct Tree(depth: u32) {
        #[input] input: u64,
        #[output] output: u64,
        stage: Stage = Stage::new(Dist::uniform(0.1, 0.2), 0),
        branch: [Tree; if depth == 0 { 0 } else { 2 }] = |_| Tree::new(depth - 1),
    }
    wires {
        self.input -> stage.input;
        stage.output -> self.output;
        stage.output -> branch[_].input;
        branch[_].output -> self.output;
    }
}

coupled! {
    struct Garden {
        sun: ConstantGenerator<u64> = ConstantGenerator::new(0, 1),
        tree: Tree = Tree::new(4),
        ear: Ear<u64> = Ear::new(),
    }
    wires {
        sun.output -> tree.input;
        tree.output -> ear.input;
    }
}

#[test]
fn nested_models() {
    assert_steady(Garden::new(), 100, |garden| garden.ear.heard);
}

coupled! {
    /// Each sender is the only child due. Only the fork's receiver is sent two messages.
    struct Soloists {
        single: Twins = Twins::new(0.1),
        apart: [Twins; 2] = |i| Twins::new([0.2, 0.3][i]),
        together: [Twins; 2] = |_| Twins::new(0.4),
        fork: ConstantGenerator<u64> = ConstantGenerator::new(0, 1),
        ear: Ear<u64> = Ear::new(),
    }
    wires {
        fork.output -> ear.input;
        fork.output.map(|n| n + 1) -> ear.input;
    }
}

#[test]
fn children_that_send_several_messages_alone() {
    assert_steady(Soloists::new(), 600, |model| model.ear.heard);
}

#[test]
fn a_huge_array() {
    let ring = Ring::new(140_000, 1_000, Dist::uniform(SHORTEST, 2.0));
    assert_steady(ring, 30, passed);
}
