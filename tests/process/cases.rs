//! Small models that are awkward as blocks, against timings worked out by hand.

use crate::support::*;
use devs_runtime::{ErrorKind, prelude::*, process::*};

/// The time at which each job left, in order of arrival.
fn by_job(mut log: Vec<(f64, u32)>) -> Vec<f64> {
    log.sort_by_key(|(_, job)| *job);
    log.into_iter().map(|(time, _)| time).collect()
}

#[test]
fn a_job_takes_all_its_tools_at_once_and_holds_none_while_it_waits() {
    let jobs: [(u32, &[usize], u32); 6] = [
        (0, &[1], 6),
        (1, &[0, 1], 3),
        (2, &[0], 2),
        (20, &[0], 6),
        (21, &[0, 1], 3),
        (22, &[1], 2),
    ];
    let log = desks([Resource::new(1), Resource::new(1)]).log(move |lab| {
        for (job, (arrival, needs, time)) in (0..).zip(jobs) {
            lab.at(arrival, async move |lab| {
                let _tools = together(needs.iter().map(|&tool| lab.desks[tool].acquire())).await;
                lab.wait(time).await;
                lab.note(job);
            });
        }
    });
    assert_eq!(by_job(log), [6.0, 9.0, 4.0, 26.0, 29.0, 24.0]);
}

#[test]
fn several_units_are_granted_strictly_in_turn() {
    let sim = desks([Resource::new(5)]).run(|lab| {
        for (job, (arrival, units, time)) in (0..).zip([(0, 4, 6), (1, 3, 6), (2, 1, 2)]) {
            lab.at(arrival, async move |lab| {
                lab.desks[0].acquire().units(units).await.serve(time).await;
                lab.note(job);
            });
        }
    });
    assert_eq!(by_job(sim.model().log.get()), [6.0, 12.0, 8.0]);
    let expected = [("desks[0].utilisation.mean", 44.0 / 60.0), ("desks[0].wait.mean", 3.0)];
    assert_reports(&sim.report(), &expected);
}

#[test]
fn a_customer_waits_for_a_refill_only_if_it_is_near() {
    let sim = tank(10.0, 2.0).run(|lab| {
        for refill in [10, 20] {
            lab.at(refill, async |lab| lab.tank.put(3).await);
        }
        for (customer, arrival) in (1..).zip([1, 2, 3, 7, 8, 11, 12, 19]) {
            lab.at(arrival, async move |lab| {
                if lab.tank.level() >= 1.0 || 10 - arrival % 10 <= 4 {
                    lab.tank.take(1).await;
                    lab.note(customer);
                }
            });
        }
    });
    let served = [(1.0, 1), (2.0, 2), (10.0, 4), (10.0, 5), (11.0, 6), (20.0, 8)];
    assert_eq!((sim.model().log.get(), sim.model().tank.level()), (served.to_vec(), 2.0));
}

#[test]
fn a_booth_takes_longer_when_the_colour_changes() {
    const RED: u32 = 0;
    const BLUE: u32 = 1;
    let jobs = [(0.0, RED, 2), (0.5, BLUE, 2), (1.0, RED, 1), (1.5, BLUE, 2)];
    let log = desks([Resource::new(1)]).log(move |lab| {
        for (job, (arrival, colour, priority)) in (0..).zip(jobs) {
            lab.at(arrival, async move |lab| {
                let _booth = lab.desks[0].acquire().priority(priority).await;
                lab.wait(if lab.count.set(colour) == colour { 2 } else { 5 }).await;
                lab.note(job);
            });
        }
    });
    assert_eq!(by_job(log), [2.0, 9.0, 4.0, 11.0]);
}

#[test]
fn a_patient_goes_to_a_free_bed_or_else_the_shorter_line() {
    // It must also hold when all come at one instant, before any has been granted a bed.
    for arrivals in [[1, 2, 3, 4, 5, 6, 7], [1; 7]] {
        let sim = desks([Resource::new(2), Resource::new(5)]).run(move |lab| {
            for arrival in arrivals {
                lab.at(arrival, async |lab| {
                    let wards = lab.desks.iter();
                    let ward = wards.min_by_key(|ward| (ward.available() == 0, ward.waiting()));
                    ward.unwrap().acquire().await.serve(20).await;
                });
            }
        });
        let report = sim.report();
        assert_reports(&report, &[("desks[0].wait.count", 2.0), ("desks[1].wait.count", 5.0)]);
        assert_reports(&report, &[("desks[0].wait.mean", 0.0), ("desks[1].wait.mean", 0.0)]);
    }
}

#[process]
struct Stations {
    #[setting(Resource::new(1))]
    a: Resource,
    #[setting(Resource::new(1))]
    b: Resource,
}

impl Process for Stations {
    async fn run(&self) {
        for _ in 0..2 {
            self.spawn(Self::job).named("job");
            self.wait(1).await;
        }
    }
}

impl Stations {
    async fn job(&self) {
        let mut _place = None;
        for station in [&self.a, &self.b, &self.a] {
            _place = Some(station.acquire().await);
            self.wait(2).await;
        }
    }
}

#[test]
fn jobs_that_wait_for_each_other_are_named_in_a_deadlock() {
    let error = Simulation::new(Stations::new()).run().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Deadlock);
    assert_eq!(
        error.to_string(),
        "`Stations` at time 4: deadlock: `job#1` holds `b` and waits for `a`; \
         `job#2` holds `a` and waits for `b`"
    );
}
