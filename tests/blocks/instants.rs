//! Nobody is turned away while a grant at the same instant could still make room.

use crate::support::*;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

fn pool(units: usize) -> Pool<u64> {
    Pool::new(units, |id: &u64| *id)
}

coupled! {
    /// Each entity keeps the bay until it has passed a chain of further pools.
    struct Dock(bay: Pool<u64>, pools: usize, has_priority: bool) {
        door: TableGenerator<u64> = TableGenerator::new((0..20).map(|id| (5 * id, id))),
        bay: Pool<u64> = bay,
        stay: Delay<u64> = Delay::new(Dist::constant(5.0)),
        yard: [Pool<u64>; pools] =
            |_| if has_priority { pool(1000).priority(|_| 0) } else { pool(1000) },
        exit: Sink<u64> = Sink::new(),
    }
    wires {
        door.output -> bay.seize;
        bay.granted -> stay.input;
        stay.output -> yard[0].seize;
        for i in 1..pools {
            yard[i - 1].granted -> yard[i].seize;
        }
        yard[pools - 1].granted -> bay.release;
        bay.released -> exit.input;
    }
}

#[test]
fn grants_repeat_before_anyone_balks_or_reneges() {
    for (pools, has_priority) in [(1, false), (1, true), (3, true)] {
        for bay in [pool(1).waiting_room(0), pool(1).patience(Dist::constant(0.0))] {
            let sim = finished(Simulation::new(Dock::new(bay, pools, has_priority)));
            assert_eq!(sim.model().exit.arrived.count(), 20);
        }
    }
}

coupled! {
    struct CalledIn {
        customer: SingleFire<u64> = SingleFire::new(1, 3),
        clerk: SingleFire<u64> = SingleFire::new(7, 3),
        badges: Pool<u64> = pool(1).priority(|_| 0),
        desk: Server<u64> = Server::new(0, Dist::constant(1.0)).waiting_room(0),
        exit: Sink<u64> = Sink::new(),
    }
    wires {
        customer.output -> desk.input;
        clerk.output -> badges.seize;
        badges.granted.map(|_| 1) -> desk.capacity;
        desk.output -> exit.input;
    }
}

#[test]
fn a_full_server_hears_of_the_capacity_that_a_grant_brings() {
    let sim = finished(Simulation::new(CalledIn::new()));
    assert_reports(&sim.report(), &[("desk.balks.count", 0.0), ("desk.served.count", 1.0)]);
}

coupled! {
    /// The first patient gives up at 2, which frees the bed for the second, who has waited since 1.
    struct Handover {
        door: TableGenerator<u64> = TableGenerator::new([(0, 1), (1, 2)]),
        beds: Pool<u64> = pool(1).priority(|_| 0),
        doctor: Server<u64> = Server::new(0, Dist::default()).patience(Dist::constant(2.0)),
        exit: Collector<u64> = Collector::new(),
    }
    wires {
        door.output -> beds.seize;
        beds.granted -> doctor.input;
        doctor.reneged -> beds.release;
        beds.released -> exit.input;
    }
}

#[test]
fn what_a_renege_frees_is_granted_at_the_same_instant() {
    let sim = finished(Simulation::new(Handover::new()));
    assert_eq!(sim.model().exit.items, [(Time::new(2), 1), (Time::new(4), 2)]);
}
