//! Whoever has begun service has waited, in every block that has a line.

use crate::support::*;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

coupled! {
    /// The same single queue, three times over.
    struct Three(arrivals: Vec<(f64, Job)>) {
        door: TableGenerator<Job> = TableGenerator::new(arrivals),
        server: Server<Job> = server(1).class(|job| job.priority),
        machine: Machine<Job> = Machine::new_with(|job: &Job, _| job.work),
        pool: Pool<Job> = Pool::new(1, |job: &Job| job.id).class(|job| job.priority),
        stay: Delay<Job> = Delay::new_with(|job: &Job, _| job.work),
        exit: Sink<Job> = Sink::new(),
    }
    wires {
        door.output -> server.enter[3];
        server.leave[3] -> exit.input;
        door.output -> machine.input;
        machine.output -> exit.input;
        door.output -> pool.seize;
        pool.granted -> stay.input;
        stay.output -> pool.release;
        pool.released -> exit.input;
    }
}

const WAITS: [&str; 6] = [
    "server.wait",
    "server.wait_by_class[0]",
    "server.wait_by_stage[3]",
    "machine.wait",
    "pool.wait",
    "pool.wait_by_class[0]",
];

#[track_caller]
fn assert_waits(arrivals: &[f64], warm_up: u32, until: u32, count: f64, mean: f64) {
    let mut sim = Simulation::new(Three::new(alike(100.0, arrivals))).warm_up(warm_up);
    sim.run_until(until).unwrap();
    for wait in WAITS {
        let (count_name, mean_name) = (format!("{wait}.count"), format!("{wait}.mean"));
        assert_reports(&sim.report(), &[(&count_name, count), (&mean_name, mean)]);
    }
    assert_eq!(sim.model().server.wait.mean(), Some(mean));
}

#[test]
fn an_entity_in_service_has_waited() {
    assert_waits(&[0.0, 0.0], 0, 150, 2.0, 50.0);
}

#[test]
fn a_wait_that_ended_in_the_warm_up_does_not_count() {
    assert_waits(&[0.0, 0.0, 0.0], 50, 250, 2.0, 150.0);
}

#[test]
fn a_preempted_entity_counts_once_with_all_its_waiting_so_far() {
    // Job 2 waits from 1 to 2, is put back at 4, and goes on at 14.
    let arrivals = jobs(&[(0.0, 2.0, 1), (1.0, 10.0, 2), (4.0, 10.0, 0)]);
    let desk = server(1).priority(|job| job.priority).class(|job| job.priority);
    let mut sim = fed(desk.preemptive(Preemption::Resume), arrivals);
    for (until, count, wait) in [(3, 2.0, 1.0), (9, 3.0, 6.0), (15, 3.0, 11.0), (30, 3.0, 11.0)] {
        sim.run_until(until).unwrap();
        let report = sim.report();
        assert_reports(&report, &[("wait.count", count), ("wait.mean", wait / count)]);
        assert_reports(&report, &[("wait_by_class[2].mean", wait), ("waited.count", 1.0)]);
    }
}

#[test]
fn a_service_that_is_undone_within_its_instant_leaves_no_wait() {
    let mut sim = fed(server(1), alike(4.0, &[0.0, 1.0]));
    sim.run_until(4).unwrap();
    assert_reports(&sim.report(), &[("wait.count", 2.0), ("waited.count", 1.0)]);
    sim.feed(4, |desk| desk.capacity.push(0)).unwrap();
    sim.run_until(5).unwrap();
    assert_reports(&sim.report(), &[("wait.count", 1.0), ("waited.count", 0.0)]);
    sim.feed(7, |desk| desk.capacity.push(1)).unwrap();
    assert_reports(&finished(sim).report(), &[("wait.count", 2.0), ("wait.mean", 3.0)]);
}

#[test]
fn overtime_is_not_time_on_duty() {
    let crew = server(0).shifts(Timetable::new([(0, 1), (10, 0)]));
    let mut sim = fed(crew, alike(100.0, &[0.0]));
    sim.run_until(100).unwrap();
    let expected = [("on_duty.mean", 0.1), ("overtime.mean", 0.9), ("utilisation.mean", 1.0)];
    assert_reports(&sim.report(), &expected);
}

#[test]
fn an_entity_is_told_its_wait_once() {
    let tell = |entity: &mut (u64, Time), wait| entity.1 += wait;
    let told = [(1, Time::ZERO), (2, Time::new(5))];
    let both = [(1, Time::ZERO), (2, Time::ZERO)];
    let entities =
        |sent: Vec<(Time, (u64, Time))>| Vec::from_iter(sent.into_iter().map(|row| row.1));

    let mut sim = Simulation::new(Server::new(1, Dist::constant(5.0)).tell_wait(tell));
    sim.feed(0, |desk| both.into_iter().for_each(|job| desk.input.push(job))).unwrap();
    assert_eq!(entities(finished(sim.record_outputs()).outputs(|out| &out.output)), told);

    let mut sim = Simulation::new(Machine::new(Dist::constant(5.0)).tell_wait(tell));
    sim.feed(0, |press| both.into_iter().for_each(|job| press.input.push(job))).unwrap();
    assert_eq!(entities(finished(sim.record_outputs()).outputs(|out| &out.output)), told);

    let mut sim = Simulation::new(Pool::new(1, |job: &(u64, Time)| job.0).tell_wait(tell));
    sim.feed(0, |beds| both.into_iter().for_each(|job| beds.seize.push(job))).unwrap();
    sim.feed(5, |beds| beds.release.push(both[0])).unwrap();
    assert_eq!(entities(finished(sim.record_outputs()).outputs(|out| &out.granted)), told);
}
