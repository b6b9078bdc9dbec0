//! Shifts, pre-emption, several units and breakdowns in each block, against timings worked out by hand.

use crate::support::*;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

coupled! {
    struct Ward(beds: Pool<Job>, arrivals: Vec<(f64, Job)>) {
        door: TableGenerator<Job> = TableGenerator::new(arrivals),
        beds: Pool<Job> = beds,
        stay: Delay<Job> = Delay::new_with(|job: &Job, _| job.work),
        home: Collector<Job> = Collector::new(),
        ousted: Collector<Job> = Collector::new(),
    }
    wires {
        door.output -> beds.seize;
        beds.granted -> stay.input;
        stay.output -> beds.release;
        beds.released -> home.input;
        beds.preempted -> ousted.input;
    }
}

fn beds(units: usize) -> Pool<Job> {
    Pool::new(units, |job: &Job| job.id)
}

fn ward(beds: Pool<Job>, rows: &[(f64, f64, i32)], until: u32) -> Simulation<Ward> {
    let mut sim = Simulation::new(Ward::new(beds, jobs(rows)));
    sim.run_until(until).unwrap();
    sim
}

#[test]
fn a_request_for_several_units_holds_up_those_behind_it() {
    let beds = beds(5).units_each(|job| job.priority as usize);
    let sim = ward(beds, &[(0.0, 6.0, 4), (1.0, 6.0, 3), (2.0, 2.0, 1)], 12);
    assert_eq!(log(&sim.model().home.items), [(6.0, 1), (8.0, 3), (12.0, 2)]);
    let expected = [("beds.utilisation.mean", 44.0 / 60.0), ("beds.wait.mean", 3.0)];
    assert_reports(&sim.report(), &expected);
}

#[test]
fn those_behind_a_large_request_go_when_it_gives_up() {
    let beds = beds(2).units_each(|job| job.priority as usize).patience(Dist::constant(3.0));
    let sim = ward(beds, &[(0.0, 9.0, 1), (1.0, 1.0, 2), (2.0, 1.0, 1)], 12);
    assert_eq!(log(&sim.model().home.items), [(5.0, 3), (9.0, 1)]);
}

#[test]
fn a_request_that_could_never_be_met_is_an_error() {
    for units in [0, 3] {
        let mut sim = Simulation::new(beds(2).units_each(move |_| units));
        sim.feed(0, |beds| beds.seize.push(job(1, 1.0, 0))).unwrap();
        assert!(sim.run().unwrap_err().cause().ends_with("may ask for 1 to 2"));
    }
}

#[test]
fn a_pool_follows_shifts() {
    let rota = || Timetable::new([(0, 2), (4, 0), (8, 1)]);
    let rows = [(0.0, 6.0, 0), (1.0, 3.0, 0), (5.0, 1.0, 0)];
    let sim = ward(beds(0).shifts(rota()), &rows, 10);
    assert_eq!(log(&sim.model().home.items), [(4.0, 2), (6.0, 1), (9.0, 3)]);
    let expected = [("beds.on_duty.mean", 1.0), ("beds.overtime.mean", 0.2)];
    assert_reports(&sim.report(), &expected);
    assert_reports(&sim.report(), &[("beds.utilisation.mean", 10.0 / 12.0)]);

    // Job 2 releases at the very end of the shift, so only job 1 loses its unit.
    let sim = ward(beds(0).shifts(rota()).preempt_at_shift_end(), &rows, 10);
    assert_eq!(log(&sim.model().ousted.items), [(4.0, 1)]);
    assert_eq!(sim.model().beds.in_use(), 0);
}

#[test]
fn a_pool_preempts_only_if_that_frees_enough() {
    // Each job asks for as many units as its id. Job 3 could free only one from the less urgent.
    let beds = || beds(3).units_each(|job| job.id as usize).priority(|job| job.priority);
    let sim = ward(beds().preemptive(), &[(0.0, 9.0, 5), (0.0, 4.0, 1), (1.0, 2.0, 3)], 20);
    assert_eq!(log(&sim.model().ousted.items), [(4.0, 1)]);
    assert_eq!(log(&sim.model().home.items), [(4.0, 2), (6.0, 3), (9.0, 1)]);

    let sim = ward(beds().preemptive(), &[(0.0, 9.0, 5), (0.0, 4.0, 4), (1.0, 2.0, 3)], 20);
    assert_eq!(log(&sim.model().ousted.items), [(1.0, 1), (1.0, 2)]);
    assert_reports(&sim.report(), &[("beds.preemptions.count", 2.0), ("beds.wait.greatest", 0.0)]);
}

#[test]
fn a_preempted_entity_can_leave_a_server() {
    let desk = server(1).priority(|job| job.priority).preemptive(Preemption::Leave);
    let sim = finished(fed(desk, jobs(&[(0.0, 9.0, 2), (4.0, 1.0, 1)])));
    assert_eq!(log(sim.outputs(|out| &out.preempted)), [(4.0, 1)]);
    assert_eq!(departures(&sim), [(5.0, 2)]);
    assert_reports(&sim.report(), &[("served.count", 1.0), ("wait.count", 2.0)]);
}

#[test]
fn a_machine_follows_shifts() {
    let run = |press: Machine<Job>| {
        let rota = Timetable::new([(0, 1), (6, 0)]).repeat_every(10);
        let mut sim = Simulation::new(press.shifts(rota)).record_outputs();
        for (at, job) in alike(4.0, &[0.0, 0.0, 0.0]) {
            sim.feed(at, |press| press.input.push(job)).unwrap();
        }
        sim.run_until(20).unwrap();
        (log(sim.outputs(|out| &out.output)), sim.report())
    };
    let press = || Machine::new_with(|job: &Job, _| job.work);
    let (done, report) = run(press());
    assert_eq!(done, [(4.0, 1), (8.0, 2), (14.0, 3)]);
    assert_reports(&report, &[("busy.mean", 0.6), ("off_duty.mean", 0.3), ("starved.mean", 0.1)]);
    let (done, report) = run(press().preempt_at_shift_end());
    assert_eq!(done, [(4.0, 1), (12.0, 2), (16.0, 3)]);
    assert_reports(&report, &[("busy.mean", 0.6), ("off_duty.mean", 0.4), ("starved.mean", 0.0)]);
}

#[test]
fn a_broken_unit_hands_its_entity_to_another() {
    // The first unit fails at 3 and is back at 13. The second takes over, and fails 1 into job 2.
    let crew = server(2).breakdowns(Dist::constant(3.0)).repair(Dist::constant(10.0));
    let mut sim = fed(crew, jobs(&[(0.0, 5.0, 0), (6.0, 2.0, 0)]));
    sim.run_until(20).unwrap();
    assert_eq!(departures(&sim), [(5.0, 1), (14.0, 2)]);
    let expected = [("failures.count", 2.0), ("down.mean", 1.0), ("wait.mean", 3.0)];
    assert_reports(&sim.report(), &expected);
}

coupled! {
    /// A server of one unit and a machine, each with a crew of its own.
    struct Twins {
        door: Arrivals<Job> = Arrivals::new(0.1)
            .map_with(|id, _, rng| job(id, rng.random_range(1..8).into(), 0)),
        server: Server<Job> = server(1).breakdowns(Dist::constant(9.0)),
        machine: Machine<Job> =
            Machine::new_with(|job: &Job, _| job.work).breakdowns(Dist::constant(9.0)),
        crew: [Delay<Breakdown>; 2] = |_| Delay::new(Dist::constant(2.5)),
        done: [Collector<Job>; 2] = |_| Collector::new(),
    }
    wires {
        door.output -> server.input;
        server.broken -> crew[0].input;
        crew[0].output -> server.repaired;
        server.output -> done[0].input;
        door.output -> machine.input;
        machine.broken -> crew[1].input;
        crew[1].output -> machine.repaired;
        machine.output -> done[1].input;
    }
}

#[test]
fn a_server_of_one_unit_breaks_down_as_a_machine_does() {
    let mut sim = Simulation::new(Twins::new());
    sim.run_until(5000).unwrap();
    let done = &sim.model().done;
    assert!(done[0].items.len() > 400 && sim.model().machine.failures.count() > 150);
    assert!(done[0].items == done[1].items);
}
