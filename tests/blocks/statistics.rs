//! What a `Server` reports, and its random streams.

use crate::support::*;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

fn two_servers() -> Simulation<Server<Job>> {
    let rows = [(1.0, 6.0, 0), (2.0, 9.0, 0), (3.0, 5.0, 0), (4.0, 2.0, 0), (15.0, 8.0, 0)];
    fed(server(2), jobs(&rows))
}

fn means(queue: f64, utilisation: f64, served: f64) -> [(&'static str, f64); 3] {
    [("queue.mean", queue), ("utilisation.mean", utilisation), ("served.count", served)]
}

#[test]
fn c20_time_weighted_means() {
    let mut sim = two_servers();
    for (stop, expected) in
        [(10, means(1.0, 0.85, 1.0)), (20, means(0.55, 0.675, 4.0)), (25, means(0.44, 0.6, 5.0))]
    {
        sim.run_until(stop).unwrap();
        assert_reports(&sim.report(), &expected);
    }
    assert_eq!(departures(&sim), [(7.0, 1), (11.0, 2), (12.0, 3), (13.0, 4), (23.0, 5)]);
}

#[test]
fn c21_warm_up_with_jobs_in_the_system() {
    let mut sim = fed(server(1), alike(4.0, &[0.0, 1.0, 2.0, 3.0, 11.0])).warm_up(6);
    sim.run_until(22).unwrap();
    assert_reports(&sim.report(), &means(0.8125, 0.875, 4.0));
    assert_reports(&sim.report(), &[("queue.greatest", 2.0), ("queue.least", 0.0)]);
}

#[test]
fn utilisation_is_the_share_of_the_unit_time_on_duty_that_was_worked() {
    let utilisation = |warm_up, until| {
        let crew = server(2).shifts(Timetable::new([(4, 0), (8, 1)]));
        let mut sim = fed(crew, jobs(&[(0.0, 4.0, 0), (8.0, 1.0, 0)])).warm_up(warm_up);
        sim.run_until(until).unwrap();
        sim.report()
    };
    for (warm_up, worked, on_duty) in [(0, 5.0, 12.0), (2, 3.0, 8.0), (5, 1.0, 4.0)] {
        assert_reports(&utilisation(warm_up, 12), &[("utilisation.mean", worked / on_duty)]);
    }
    assert_reports(&utilisation(1, 3), &[("utilisation.mean", 0.5)]);
    assert_eq!(utilisation(5, 7).get("utilisation.mean"), None);
}

#[test]
fn c24_pausing_and_looking_change_nothing() {
    let [mut paused, mut unbroken] = [(); 2].map(|()| two_servers().observe(Trace::new()));
    for stop in [2.5, 7.0, 7.0, 13.25, 25.0] {
        paused.run_until(stop).unwrap();
        let [first, second] = [(); 2].map(|()| paused.report().iter().collect::<Vec<_>>());
        assert_eq!(first, second);
    }
    unbroken.run_until(25).unwrap();
    assert_eq!(paused.observer().to_string(), unbroken.observer().to_string());
    assert_reports(&paused.report(), &means(0.44, 0.6, 5.0));
}

#[test]
fn law_and_keltons_hand_example() {
    let times = [0.4, 1.6, 2.1, 3.8, 4.0, 5.6, 5.8, 7.2, 9.1];
    let work = [2.0, 0.7, 0.2, 1.1, 3.7, 0.6, 1.0, 1.0, 1.0];
    let rows: Vec<_> = times.into_iter().zip(work).map(|(at, work)| (at, work, 0)).collect();
    let mut sim = fed(server(1), jobs(&rows));
    sim.run_until(8.6).unwrap();
    assert_reports(&sim.report(), &means(9.9 / 8.6, 7.7 / 8.6, 5.0));
    assert_reports(
        &sim.report(),
        &[("wait.count", 6.0), ("wait.mean", 0.95), ("waited.count", 4.0)],
    );
}

#[test]
fn waits_are_tallied_by_class() {
    let arrivals = jobs(&[(0.0, 4.0, 1), (1.0, 4.0, 2), (2.0, 4.0, 1)]);
    let report = finished(fed(server(1).class(|job| job.priority), arrivals)).report();
    assert_reports(&report, &[("wait_by_class[1].mean", 3.0), ("wait_by_class[2].mean", 3.0)]);
    assert_reports(&report, &[("wait_by_class[1].count", 2.0)]);
}

coupled! {
    struct Office(desk: Server<u64>, has_bystander: bool) {
        bystander: Option<Box<RandomDelayGenerator>> =
            has_bystander.then(|| Box::new(RandomDelayGenerator::new(Dist::default()))),
        arrivals: Arrivals = Arrivals::new(0.5),
        desk: Server<u64> = desk,
        came: Collector<u64> = Collector::new(),
        left: Collector<u64> = Collector::new(),
    }
    wires {
        arrivals.output -> came.input;
        arrivals.output -> desk.input;
        desk.output -> left.input;
    }
}

fn desk(units: usize) -> Server<u64> {
    Server::new(units, Dist::exponential_mean(1.5))
}

fn office(desk: Server<u64>, has_bystander: bool, seed: u64) -> Office {
    let mut sim = Simulation::new(Office::new(desk, has_bystander)).seed(seed);
    sim.run_until(500).unwrap();
    sim.into_model()
}

#[test]
fn c22_common_random_numbers() {
    let base = office(desk(1), false, 41);
    assert!(base.left.items.len() > 200);
    assert_eq!(office(desk(2), false, 41).came.items, base.came.items);
    for same in [office(desk(1), true, 41), office(desk(1), false, 41)] {
        assert_eq!((&same.came.items, &same.left.items), (&base.came.items, &base.left.items));
    }
    assert_ne!(office(desk(1), false, 42).came.items, base.came.items);
}

#[test]
fn an_entity_keeps_its_service_time_whoever_else_balks_or_draws_patience() {
    let ample = office(desk(100), false, 41);
    let tight = office(desk(1).waiting_room(0).patience(Dist::default()), false, 41);
    assert!(tight.left.items.len() > 100 && tight.desk.balks.count() > 50);
    assert!(tight.left.items.iter().all(|departure| ample.left.items.contains(departure)));
}

#[test]
fn each_stage_has_a_stream_of_its_own() {
    let stage_one = |other_traffic: u64| {
        let staged = |staff: Server<u64>, index| staff.stage(index, Stage::new(Dist::default()));
        let mut sim = Simulation::new((0..2).fold(desk(9), staged)).record_outputs();
        for id in 0..other_traffic {
            sim.feed(0, |staff| staff.enter.push_to(0, id)).unwrap();
        }
        sim.feed(0, |staff| staff.enter.push_to(1, 99)).unwrap();
        let left = finished(sim).outputs(|out| &out.leave);
        let time = left.iter().find(|(_, (stage, _))| *stage == 1).unwrap().0;
        assert_eq!(left.iter().filter(|(other, _)| *other == time).count(), 1);
        time
    };
    assert_eq!(stage_one(0), stage_one(3));
}
