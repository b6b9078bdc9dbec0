//! A restored run has the same members, and goes on as the saved one does.

use crate::models::{Colony, Hotel, hotel};
use devs_runtime::prelude::*;

#[test]
fn a_colony_continues_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("colony.ron");
    for saved_at in [0, 3, 12] {
        let mut sim = Simulation::new(Colony::new(20.0)).seed(4).warm_up(5);
        sim.run_until(saved_at).unwrap();
        sim.snapshot().unwrap().save(&file).unwrap();
        let restored = Snapshot::load(&file).unwrap().restore(Colony::new(20.0)).unwrap();
        let [whole, resumed] = [sim, restored].map(|sim| {
            let mut sim = sim.observe(Trace::new());
            sim.run_until(20).unwrap();
            (sim.observer().to_string(), sim.report())
        });
        assert!(whole.1.get("cell[_].greetings.count").unwrap() > 100.0);
        assert_eq!(whole, resumed);
    }
}

#[test]
fn a_branch_keeps_the_members_and_gives_them_another_future() {
    let mut sim = Simulation::new(Colony::new(20.0));
    sim.run_until(5).unwrap();
    let keys =
        |sim: &Simulation<Colony>| Vec::from_iter(sim.model().cell.iter().map(|(key, _)| key));
    let mut branch = sim.snapshot().unwrap().branch(Colony::new(20.0), 0, 1).unwrap();
    assert_eq!(keys(&sim), keys(&branch));
    sim.run_until(10).unwrap();
    branch.run_until(10).unwrap();
    assert_ne!(keys(&sim), keys(&branch));
}

#[test]
fn used_keys_stay_used() {
    let mut sim = hotel(&[(0, 1)]);
    sim.run_until(2).unwrap();
    let mut sim = sim.snapshot().unwrap().restore(Hotel::new()).unwrap();
    sim.feed(3, |input| input.book.push_to(0, 1)).unwrap();
    assert!(sim.run().unwrap_err().cause().ends_with("an earlier member had it"));
}

coupled! {
    struct Chain(stay: u32) {
        opening: TableGenerator<u32> = TableGenerator::new([(1, 0), (2, 0)]),
        walk_in: ConstantGenerator<u32> = ConstantGenerator::new(3, 1),
        hotel: Population<Hotel> = |_, _: u32| Hotel::new(),
        bell: Population<SingleFire<u32>> = |_, number: u32| SingleFire::new(number, stay),
    }
    wires {
        opening.output -> hotel.add;
        opening.output -> bell.add;
        walk_in.output -> hotel[_].walk_in;
        bell[@key].output -> hotel.remove[@key];
    }
}

#[test]
fn nested_members_are_restored_and_compared() {
    let mut sim = Simulation::new(Chain::new(10));
    sim.run_until(6).unwrap();
    let snapshot = sim.snapshot().unwrap();
    let mut restored = snapshot.restore(Chain::new(10)).unwrap();
    assert_eq!(restored.model().hotel.get(1).unwrap().guest.len(), 3);
    sim.run_until(20).unwrap();
    restored.run_until(20).unwrap();
    assert_eq!(sim.report(), restored.report());

    let error = snapshot.restore(Chain::new(11)).err().unwrap().to_string();
    assert!(error.contains("the parameter `bell[0].time`"), "{error}");
    let error = snapshot.restore(Colony::new(1.0)).err().unwrap().to_string();
    assert!(error.starts_with("the snapshot is of another model"), "{error}");
}
