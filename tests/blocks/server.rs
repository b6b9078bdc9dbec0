//! Order, pre-emption, patience, limits and shifts, against timings worked out by hand.

use crate::support::*;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

fn by_priority(units: usize) -> Server<Job> {
    server(units).priority(|job| job.priority)
}

#[test]
fn c13_priorities_without_preemption() {
    let rows = [(0.0, 3), (1.0, 2), (2.0, 1), (3.0, 2), (3.5, 1), (13.0, 0)];
    let sim = finished(fed(by_priority(1), jobs(&rows.map(|(at, priority)| (at, 4.0, priority)))));
    assert_eq!(departures(&sim), [(4.0, 1), (8.0, 3), (12.0, 5), (16.0, 2), (20.0, 6), (24.0, 4)]);
}

#[test]
fn c14_preemption_resumes_or_restarts() {
    for (preemption, a, b, total_wait) in
        [(Preemption::Resume, 13.0, 15.0, 15.0), (Preemption::Restart, 19.0, 21.0, 21.0)]
    {
        let arrivals = jobs(&[(0.0, 10.0, 2), (1.0, 2.0, 2), (6.0, 3.0, 1)]);
        let sim = finished(fed(by_priority(1).preemptive(preemption), arrivals));
        assert_eq!(departures(&sim), [(9.0, 3), (a, 1), (b, 2)]);
        let expected = [("preemptions.count", 1.0), ("wait.mean", total_wait / 3.0)];
        assert_reports(&sim.report(), &expected);
    }
}

#[test]
fn c15_reneging() {
    let arrivals = alike(5.0, &[0.0, 1.0, 2.0, 4.0, 8.0, 9.0]);
    let sim = finished(fed(server(1).patience(Dist::constant(3.5)), arrivals));
    assert_eq!(departures(&sim), [(5.0, 1), (10.0, 3), (15.0, 5)]);
    assert_eq!(log(sim.outputs(|out| &out.reneged)), [(4.5, 2), (7.5, 4), (12.5, 6)]);
    assert_reports(&sim.report(), &[("reneges.count", 3.0), ("wait.mean", 5.0 / 3.0)]);
}

#[test]
fn c16_a_finite_waiting_room() {
    let arrivals = alike(6.0, &[0.0, 1.0, 2.0, 3.0, 4.0, 6.5, 7.5, 8.0]);
    let sim = finished(fed(server(2).waiting_room(1), arrivals.clone()));
    assert_eq!(log(sim.outputs(|out| &out.balked)), [(3.0, 4), (4.0, 5), (8.0, 8)]);
    assert_eq!(departures(&sim), [(6.0, 1), (7.0, 2), (12.0, 3), (13.0, 6), (18.0, 7)]);
    let sim = finished(fed(server(2).waiting_room(0), arrivals));
    assert_eq!(log(sim.outputs(|out| &out.balked)), [(2.0, 3), (3.0, 4), (4.0, 5), (8.0, 8)]);
    assert_eq!(departures(&sim), [(6.0, 1), (7.0, 2), (12.5, 6), (13.5, 7)]);
}

#[test]
fn c18_shifts_with_a_closed_period_by_table_or_by_input() {
    let (arrivals, shifts) = (alike(4.0, &[0.5, 1.0, 2.0, 3.0, 6.0, 7.0]), [(5.5, 0), (12.0, 1)]);
    let by_table = fed(server(2).shifts(Timetable::new(shifts)), arrivals.clone());
    let mut by_input = fed(server(2), arrivals);
    for (at, units) in shifts {
        by_input.feed(at, |server| server.capacity.push(units)).unwrap();
    }
    for sim in [by_table, by_input].map(finished) {
        assert_eq!(
            departures(&sim),
            [(4.5, 1), (5.0, 2), (8.5, 3), (9.0, 4), (16.0, 5), (20.0, 6)]
        );
        // Two are on duty until 5.5, and one from 12. The two stay on until 8.5 and 9.
        let times = [("busy.mean", 24.0), ("on_duty.mean", 19.0), ("overtime.mean", 6.5)];
        assert_reports(&sim.report(), &times.map(|(name, time)| (name, time / 20.0)));
    }
}

#[test]
fn c19_a_departure_makes_room_for_an_arrival_at_the_same_instant() {
    let times: Vec<_> = (1..=20).map(|n| f64::from(3 * n)).collect();
    let mut sim = fed(server(1).waiting_room(0), alike(3.0, &times));
    sim.run_until(60).unwrap();
    let expected = [("arrived.count", 20.0), ("served.count", 19.0), ("balks.count", 0.0)];
    assert_reports(&sim.report(), &expected);
    assert_eq!(sim.model().in_service(), 1);
}

#[test]
fn lifo_takes_the_latest_and_can_preempt() {
    let arrivals = alike(4.0, &[0.0, 1.0, 2.0]);
    let sim = finished(fed(server(1).lifo(), arrivals.clone()));
    assert_eq!(departures(&sim), [(4.0, 1), (8.0, 3), (12.0, 2)]);
    let sim = finished(fed(server(1).lifo().preemptive(Preemption::Resume), arrivals));
    assert_eq!(departures(&sim), [(6.0, 3), (9.0, 2), (12.0, 1)]);
}

#[test]
fn priorities_may_be_negative_or_fractional() {
    let arrivals = jobs(&[(0.0, 1.0, 1), (0.0, 1.0, -1), (0.0, 1.0, 0), (0.0, 1.0, -3)]);
    let sim = finished(fed(server(1).priority(|job| f64::from(job.priority) / 10.0), arrivals));
    assert_eq!(departures(&sim), [(1.0, 4), (2.0, 2), (3.0, 3), (4.0, 1)]);
}

#[test]
fn the_least_urgent_is_preempted_and_then_neither_balks_nor_reneges() {
    let strict = by_priority(2).waiting_room(0).patience(Dist::constant(1.0));
    let arrivals = jobs(&[(0.0, 10.0, 3), (0.0, 10.0, 2), (4.0, 5.0, 1)]);
    let sim = finished(fed(strict.preemptive(Preemption::Resume), arrivals));
    assert_eq!(departures(&sim), [(9.0, 3), (10.0, 2), (15.0, 1)]);
}

#[test]
fn the_end_of_a_shift_can_preempt() {
    // Job 2 is put off at 3 and job 1 at 8, each with 1 to go. No shift is long enough for all of job 1.
    for (preemption, expected) in
        [(Preemption::Resume, &[(11.0, 1), (11.0, 2)][..]), (Preemption::Restart, &[(13.0, 2)])]
    {
        let shifts = Timetable::new([(0, 2), (3, 1), (8, 0)]).repeat_every(10);
        let crew = server(0).shifts(shifts).preempt_at_shift_end(preemption);
        let mut sim = fed(crew, jobs(&[(0.0, 9.0, 0), (1.0, 3.0, 0)]));
        sim.run_until(40).unwrap();
        assert_eq!(departures(&sim), expected);
    }
}

#[test]
fn urgent_cases_preempt_the_unit_on_duty_while_another_finishes_after_its_shift() {
    let crew = by_priority(2).preemptive(Preemption::Resume).shifts(Timetable::new([(1, 1)]));
    let arrivals = jobs(&[(0.0, 10.0, 2), (0.0, 5.0, 3), (2.0, 4.0, 1), (3.0, 4.0, 0)]);
    let sim = finished(fed(crew, arrivals));
    assert_eq!(departures(&sim), [(5.0, 2), (7.0, 4), (10.0, 3), (18.0, 1)]);
}

#[test]
fn a_night_shift_holds_before_the_first_row() {
    let shifts = Timetable::new([(20, 1), (8, 0)]).repeat_every(24);
    let mut sim = fed(server(0).shifts(shifts), alike(1.0, &[2.0, 9.0]));
    sim.run_until(48).unwrap();
    assert_eq!(departures(&sim), [(3.0, 1), (21.0, 2)]);
}

#[test]
fn a_turn_that_comes_as_patience_ends_is_taken() {
    let sim = finished(fed(server(1).patience(Dist::constant(3.0)), alike(4.0, &[0.0, 1.0, 1.0])));
    assert_eq!(departures(&sim), [(4.0, 1), (8.0, 2)]);
    assert_eq!(log(sim.outputs(|out| &out.reneged)), [(4.0, 3)]);
}

#[test]
fn services_that_take_no_time_turn_nobody_away() {
    let sim = finished(fed(server(1).waiting_room(0), alike(0.0, &[1.0; 3])));
    assert_eq!(departures(&sim), [(1.0, 1), (1.0, 2), (1.0, 3)]);
}

#[test]
fn stages_share_the_units_and_keep_their_own_terms() {
    let review = Stage::new(Dist::constant(1.0)).priority(|_| -1).patience_with(|_, _| Time::NEVER);
    let staff = by_priority(1).patience(Dist::constant(2.0)).stage(1, review);
    let mut sim = Simulation::new(staff).record_outputs();
    for (at, stage, id) in [(0, 0, 1), (1, 0, 2), (1, 1, 3), (4, 7, 4)] {
        sim.feed(at, |staff| staff.enter.push_to(stage, job(id, 5.0, 0))).unwrap();
    }
    let sim = finished(sim);
    let left = sim.outputs(|out| &out.leave);
    let left: Vec<_> =
        left.iter().map(|(at, (stage, job))| (at.as_f64(), *stage, job.id)).collect();
    assert_eq!(left, [(5.0, 0, 1), (6.0, 1, 3), (11.0, 7, 4)]);
    assert_eq!(log(sim.outputs(|out| &out.reneged)), [(3.0, 2)]);
    assert_reports(&sim.report(), &[("wait_by_stage[1].mean", 4.0)]);
}

coupled! {
    /// Everything is at time 1, and what takes the long way comes three steps later.
    struct Race(desk: Server<Job>, late_job: Option<Job>, late_capacity: Option<usize>) {
        near: SingleFire<Job> = SingleFire::new(job(1, 2.0, 5), 1),
        far: TableGenerator<Job> = TableGenerator::new(late_job.map(|job| (1, job))),
        rota: TableGenerator<usize> = TableGenerator::new(late_capacity.map(|units| (1, units))),
        corridor: Detour<Job> = Detour::new(3),
        memo: Detour<usize> = Detour::new(3),
        desk: Server<Job> = desk,
        done: Collector<Job> = Collector::new(),
    }
    wires {
        near.output -> desk.input;
        far.output -> corridor.input;
        corridor.output -> desk.input;
        rota.output -> memo.input;
        memo.output -> desk.capacity;
        desk.output -> done.input;
    }
}

#[test]
fn hops_do_not_beat_priority_or_a_change_of_capacity() {
    let run = |desk, job, units| finished(Simulation::new(Race::new(desk, job, units)));
    let done = |desk, job, units| log(&run(desk, job, units).model().done.items);
    let urgent = Some(job(2, 2.0, 0));
    assert_eq!(done(by_priority(1), urgent, None), [(3.0, 2), (5.0, 1)]);
    assert_eq!(done(by_priority(1).waiting_room(0), urgent, None), [(3.0, 2)]);
    assert_eq!(done(server(1), None, Some(0)), []);
    assert_eq!(done(server(0).waiting_room(0), None, Some(1)), [(3.0, 1)]);
    let unwired = run(by_priority(1).waiting_room(0), urgent, None);
    assert_reports(&unwired.report(), &[("desk.balks.count", 1.0)]);
}

coupled! {
    /// The urgent job learns of its bed only in the step in which the desk makes up its mind.
    struct BedFirst {
        near: SingleFire<Job> = SingleFire::new(job(1, 2.0, 5), 1),
        far: SingleFire<Job> = SingleFire::new(job(2, 2.0, 0), 1),
        beds: Pool<Job> = Pool::new(1, |job: &Job| job.id).priority(|job| job.priority),
        desk: Server<Job> = by_priority(1),
        done: Collector<Job> = Collector::new(),
    }
    wires {
        near.output -> desk.input;
        far.output -> beds.seize;
        beds.granted -> desk.input;
        desk.output -> done.input;
    }
}

#[test]
fn a_server_hears_what_another_block_decides_at_the_same_instant() {
    let sim = finished(Simulation::new(BedFirst::new()));
    assert_eq!(log(&sim.model().done.items), [(3.0, 2), (5.0, 1)]);
}
