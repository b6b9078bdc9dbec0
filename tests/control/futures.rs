//! One snapshot starts several futures.

use crate::support::lines;
use crate::works::Works;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

#[test]
fn each_seed_and_replication_has_a_repeatable_future_of_its_own() {
    let mut sim = Simulation::new(Works::new());
    sim.run_until(20).unwrap();
    let snapshot = sim.snapshot().unwrap();
    let future = |seed, replication| {
        let future = snapshot.branch(Works::new(), seed, replication).unwrap();
        assert!(future.report() == snapshot.restore(Works::new()).unwrap().report());
        let mut future = future.observe(Trace::new());
        future.run_until(50).unwrap();
        lines(future.observer())
    };
    let [a, again, other_seed, other_replication] =
        [(1, 0), (1, 0), (2, 0), (1, 1)].map(|(seed, replication)| future(seed, replication));
    assert_eq!(a, again);

    let differ = |other: &[String], port: &str| {
        let sent = |line: &&String| line.split(' ').nth(1) == Some(port);
        !a.iter().filter(sent).eq(other.iter().filter(sent))
    };
    for port in ["flow.arrivals.output", "sources.delay.output", "network.channel.b"] {
        assert!(differ(&other_seed, port) && differ(&other_replication, port), "{port}");
    }
    // These have a seed or a stream of their own, as in a run from the start.
    for port in ["sources.number.output", "sources.streamed.output"] {
        assert!(!differ(&other_seed, port) && differ(&other_replication, port), "{port}");
    }
}

#[test]
fn streams_deep_in_the_state_branch_too() {
    let build =
        || Server::new(1, Dist::constant(1.0)).stage(0, Stage::new(Dist::uniform(1.0, 2.0)));
    let mut sim = Simulation::new(build());
    sim.feed(5, |input| input.enter.push_to(0, ())).unwrap();
    sim.run_until(1).unwrap();
    let snapshot = sim.snapshot().unwrap();
    let end = |mut sim: Simulation<Server<()>>| sim.run().map(|()| sim.now()).unwrap();
    let [a, b] = [0, 1].map(|replication| end(snapshot.branch(build(), 0, replication).unwrap()));
    let (restored, unbroken) = (end(snapshot.restore(build()).unwrap()), end(sim));
    assert_eq!(restored, unbroken);
    assert!(a != b && a != unbroken && b != unbroken);
}
