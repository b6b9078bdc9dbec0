//! Entities that are still in a block when a run ends, and deadlocks.

use crate::support::*;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;
use devs_runtime::stats::Report;

/// The model, state and count of each kind of spell that leaves a statistic incomplete.
fn incomplete(report: &Report) -> Vec<(&str, &str, u64)> {
    let spells = report.unfinished().iter().filter(|spells| spells.is_incomplete());
    spells.map(|spells| (&*spells.model, &*spells.state, spells.count)).collect()
}

fn pool(units: usize) -> Pool<u64> {
    Pool::new(units, |id: &u64| *id)
}

coupled! {
    struct Lifo(servers: usize) {
        door: Arrivals = Arrivals::new(0.16),
        desk: Server<u64> = Server::new(servers, Dist::exponential_mean(12.0)).lifo(),
        exit: Sink<u64> = Sink::new(),
    }
    wires {
        door.output -> desk.input;
        desk.output -> exit.input;
    }
}

#[test]
fn an_overloaded_desk_says_how_many_are_still_waiting() {
    let run = |servers| {
        let mut sim = Simulation::new(Lifo::new(servers)).warm_up(1000);
        sim.run_until(10_000).unwrap();
        (sim.report(), sim.model().desk.waiting() as u64)
    };
    let (report, waiting) = run(1);
    assert!(waiting > 500);
    assert_eq!(incomplete(&report), [("desk", "still waiting", waiting)]);
    assert!(report.to_string().contains(&format!("`desk`: {waiting} still waiting")));
    assert!(!run(4).0.to_string().contains("still waiting"));
}

#[test]
fn a_machine_and_a_gate_do_too() {
    let mut press = Simulation::new(Machine::new(Dist::constant(100.0)));
    press.feed(0, |press| (0..3).for_each(|part| press.input.push(part))).unwrap();
    press.run_until(50).unwrap();
    assert_eq!(incomplete(&press.report()), [("Machine", "still waiting", 2)]);

    let mut gate = Simulation::new(Gate::closed());
    gate.feed(0, |gate| gate.input.push(())).unwrap();
    gate.run_until(50).unwrap();
    assert_eq!(incomplete(&gate.report()), [("Gate", "still waiting", 1)]);
}

coupled! {
    /// A job visits A, B and A again, and keeps its place until it has the next.
    struct Reentrant(arrivals: Vec<(u32, u64)>, has_clock: bool) {
        clock: Option<Box<ConstantGenerator<()>>> =
            has_clock.then(|| Box::new(ConstantGenerator::new((), 1))),
        door: TableGenerator<(u64, usize)> =
            TableGenerator::new(arrivals.into_iter().map(|(time, id)| (time, (id, 0)))),
        a: Pool<(u64, usize)> = Pool::new(1, |job: &(u64, usize)| job.0),
        b: Pool<(u64, usize)> = Pool::new(1, |job: &(u64, usize)| job.0),
        after_a: Branch<(u64, usize)> = Branch::by(|job: &(u64, usize), _| job.1),
        after_release: Branch<(u64, usize)> = Branch::by(|job: &(u64, usize), _| job.1),
        visit: [Delay<(u64, usize)>; 3] = |_| Delay::new(Dist::constant(2.0)),
        exit: Sink<(u64, usize)> = Sink::new(),
    }
    wires {
        door.output -> a.seize;
        a.granted -> after_a.input;
        after_a.output[0] -> visit[0].input;
        visit[0].output -> b.seize;
        b.granted -> a.release;
        a.released -> after_release.input;
        after_release.output[0] -> visit[1].input;
        visit[1].output.map(|job| (job.0, 1)) -> a.seize;
        after_a.output[1] -> b.release;
        b.released -> visit[2].input;
        visit[2].output -> a.release;
        after_release.output[1] -> exit.input;
    }
}

#[test]
fn holders_that_wait_for_each_other_are_a_deadlock() {
    let error = Simulation::new(Reentrant::new(vec![(0, 1), (1, 2)], false)).run().unwrap_err();
    assert_eq!(error.time(), Time::new(4));
    assert_eq!(
        error.cause(),
        "deadlock: the entity with id 2 holds `a` and waits for `b`; \
         the entity with id 1 holds `b` and waits for `a`"
    );
    let apart = finished(Simulation::new(Reentrant::new(vec![(0, 1), (6, 2)], false)));
    assert_eq!(apart.model().exit.arrived.count(), 2);
}

#[test]
fn a_deadlock_amid_other_events_shows_in_the_report() {
    let mut sim = Simulation::new(Reentrant::new(vec![(0, 1), (1, 2)], true));
    sim.run_until(100).unwrap();
    let [waiting, held] = ["still waiting", "still held"];
    let expected = [("a", waiting, 1), ("a", held, 1), ("b", waiting, 1), ("b", held, 1)];
    assert_eq!(incomplete(&sim.report()), expected);
}

#[test]
fn seats_that_are_never_released_are_no_deadlock() {
    let mut sim = Simulation::new(pool(3));
    (0..5).for_each(|id| sim.feed(id, |seats| seats.seize.push(id)).unwrap());
    sim.run().unwrap();
    sim.run_until(10).unwrap();
    let expected = [("Pool", "still waiting", 2), ("Pool", "still held", 3)];
    assert_eq!(incomplete(&sim.report()), expected);
}

coupled! {
    struct Ring {
        parts: TableGenerator<u64> = TableGenerator::new([(0, 1), (0, 2)]),
        first: Machine<u64> = Machine::new(Dist::constant(1.0)).blocking(),
        rack: [Buffer<u64>; 2] = |_| Buffer::new(0),
        second: Machine<u64> = Machine::new(Dist::constant(1.0)).blocking(),
    }
    wires {
        parts.output -> first.input;
        first.downstream <-> rack[0].upstream[0];
        rack[0].downstream[0] <-> second.upstream;
        second.downstream <-> rack[1].upstream[0];
        rack[1].downstream[0] <-> first.upstream;
    }
}

#[test]
fn machines_that_block_each_other_are_a_deadlock() {
    let error = Simulation::new(Ring::new()).run().unwrap_err();
    assert!(error.cause().starts_with("deadlock: `first` waits for `rack[0]`; "), "{error}");
}

coupled! {
    struct Ward(returns_beds: bool) {
        door: Arrivals = Arrivals::new(0.1),
        beds: Pool<u64> = pool(5).waiting_room(0),
        doctor: Server<u64> =
            Server::new(1, Dist::exponential_mean(8.0)).patience(Dist::constant(10.0)),
        exit: Sink<u64> = Sink::new(),
    }
    wires {
        door.output -> beds.seize;
        beds.granted -> doctor.input;
        doctor.output -> beds.release;
        if returns_beds {
            doctor.reneged -> beds.release;
        }
        beds.released -> exit.input;
    }
}

#[test]
fn beds_that_vanish_with_their_patients_are_still_held() {
    let report = |returns_beds| {
        let mut sim = Simulation::new(Ward::new(returns_beds));
        sim.run_until(10_000).unwrap();
        sim.report()
    };
    let leaking = report(false);
    let lost = leaking.get("doctor.reneges.count").unwrap() as u64;
    assert!(lost >= 4 && matches!(incomplete(&leaking)[..], [("beds", "still held", 4 | 5)]));
    assert_eq!(incomplete(&report(true)), []);
}
