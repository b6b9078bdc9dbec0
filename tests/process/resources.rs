//! Priorities, pre-emption, shifts and races at a `Resource`.

use crate::support::*;
use devs_runtime::{prelude::*, process::*};

impl Lab {
    /// A job that is served at the first desk, and notes its number when it leaves.
    fn job(&self, number: u32, arrival: u32, priority: i32, time: u32) -> Task {
        self.at(arrival, async move |lab| {
            lab.desks[0].acquire().priority(priority).await.serve(time).await;
            lab.note(number);
        })
    }
}

#[test]
fn a_grant_hears_the_whole_instant() {
    let log = desks([Resource::new(1)]).log(|lab| {
        lab.job(1, 0, 5, 2);
        lab.at(0, async |lab| {
            for _ in 0..3 {
                lab.wait(0).await;
            }
            lab.job(2, 0, 1, 2);
        });
    });
    assert_eq!(log, [(2.0, 2), (4.0, 1)]);
}

#[test]
fn those_granted_together_compete_for_their_next_resource() {
    let log = desks([Resource::new(1), Resource::new(2)]).log(|lab| {
        for number in 1..=2 {
            lab.at(0, async move |lab| {
                let _bed = lab.desks[1].acquire().await;
                lab.job(number, 0, -(number as i32), 2).await;
            });
        }
    });
    assert_eq!(log, [(2.0, 2), (4.0, 1)]);
}

#[test]
fn a_priority_can_rise_during_the_wait() {
    let log = desks([Resource::new(1)]).log(|lab| {
        lab.job(1, 0, 0, 10);
        lab.job(2, 1, 2, 10);
        lab.at(2, async |lab| {
            let mut request = lab.desks[0].acquire().priority(3);
            assert!(lab.timeout(5, &mut request).await.is_none());
            request.set_priority(1);
            request.await.serve(1).await;
            lab.note(3);
        });
    });
    assert_eq!(log, [(10.0, 1), (11.0, 3), (21.0, 2)]);
}

#[test]
fn preempted_work_tells_what_is_left() {
    let sim = desks([Resource::new(1).preemptive()]).run(|lab| {
        lab.at(0, async |lab| {
            let mut desk = lab.desks[0].acquire().await;
            assert_eq!(desk.work(10).await.unwrap_err().left, Time::new(6));
            assert!(!desk.is_held());
            assert_eq!(desk.work(3).await.unwrap_err().left, Time::new(3));
            assert!(lab.timeout(1, desk.regain()).await.is_none());
            lab.note(1);
        });
        lab.job(2, 4, -1, 5);
    });
    assert_eq!(sim.model().log.get(), [(5.0, 1), (9.0, 2)]);
    assert_eq!(sim.model().desks[0].in_use(), 0);
    let expected = [("desks[0].preemptions.count", 1.0), ("desks[0].wait.mean", 0.5)];
    assert_reports(&sim.report(), &expected);
}

#[test]
fn a_preempted_job_counts_once_with_all_its_waiting_so_far() {
    let mut sim = desks([Resource::new(1).preemptive()]).with(|lab| {
        lab.job(1, 0, 1, 2);
        lab.job(2, 1, 2, 10);
        lab.job(3, 4, 0, 10);
    });
    for (until, count, wait) in [(3, 2.0, 1.0), (9, 3.0, 6.0), (15, 3.0, 11.0), (30, 3.0, 11.0)] {
        sim.run_until(until).unwrap();
        let expected = [("desks[0].wait.count", count), ("desks[0].wait.mean", wait / count)];
        assert_reports(&sim.report(), &expected);
    }
}

#[test]
fn a_holder_finishes_after_its_shift_in_overtime() {
    let mut sim = desks([Resource::new(1).shifts(Timetable::new([(10, 0)]))]).with(|lab| {
        lab.job(1, 0, 0, 100);
        lab.job(2, 0, 0, 1);
    });
    sim.run_until(100).unwrap();
    let report = sim.report();
    assert_reports(&report, &[("desks[0].on_duty.mean", 0.1), ("desks[0].overtime.mean", 0.9)]);
    assert_reports(&report, &[("desks[0].utilisation.mean", 1.0)]);
    assert!(report.to_string().contains("1 still waiting for `desks[0]`"), "{report}");
}

#[test]
fn the_first_free_of_several_is_the_only_one_granted() {
    let sim = desks([1, 1, 1].map(Resource::new)).run(|lab| {
        for time in [9, 4, 7, 1] {
            lab.at(0, async move |lab| {
                let (desk, mut claim) = first_of(lab.desks.iter().map(Resource::acquire)).await;
                claim.serve(time).await;
                lab.note(desk as u32);
            });
        }
    });
    assert_eq!(sim.model().log.get(), [(4.0, 1), (5.0, 1), (7.0, 2), (9.0, 0)]);
    let grants = [("desks[0].grants.count", 1.0), ("desks[1].grants.count", 2.0)];
    assert_reports(&sim.report(), &grants);
}

#[test]
fn a_joint_request_does_not_pass_an_earlier_one_that_needs_more() {
    let log = desks([Resource::new(1), Resource::new(2)]).log(|lab| {
        for (number, units) in [(1, 1), (2, 2)] {
            lab.at(number, async move |lab| {
                lab.desks[1].acquire().units(units).await.serve(10).await;
                lab.note(number);
            });
        }
        lab.at(3, async |lab| {
            let _both = together(lab.desks.iter().map(Resource::acquire)).await;
            lab.note(3);
        });
    });
    assert_eq!(log, [(11.0, 1), (21.0, 2), (21.0, 3)]);
}

#[test]
fn a_claim_can_be_handed_to_another_process() {
    let log = desks([Resource::new(1)]).log(|lab| {
        lab.at(0, async |lab| {
            let mut nurse = lab.desks[0].acquire().await;
            lab.spawn(async move |_| nurse.serve(5).await);
        });
        lab.job(2, 1, 0, 1);
    });
    assert_eq!(log, [(6.0, 2)]);
}

#[test]
fn cancelling_leaves_the_line_and_releases() {
    let sim = desks([Resource::new(1)]).run(|lab| {
        let [holder, waiter] = [1, 2].map(|number| lab.job(number, 0, 0, 100));
        lab.job(3, 0, 0, 1);
        lab.at(5, async move |_| [holder, waiter].into_iter().for_each(Task::cancel));
    });
    assert_eq!((sim.model().log.get(), sim.now()), (vec![(6.0, 3)], Time::new(6)));
}

#[test]
fn the_warm_up_clears_a_resource_and_a_stock() {
    let setup = Setup { tank: Stock::new(10, 10), ..desks([Resource::new(1)]) };
    let mut sim = setup.with(|lab| {
        (0..3).for_each(|number| _ = lab.job(number, 0, 0, 10));
        lab.at(2, async |lab| lab.tank.take(6).await);
    });
    sim = sim.warm_up(5);
    sim.run_until(45).unwrap();
    let report = sim.report();
    assert_reports(&report, &[("desks[0].wait.mean", 15.0), ("desks[0].busy.mean", 25.0 / 40.0)]);
    assert_reports(&report, &[("tank.stock.mean", 4.0), ("tank.wait.count", 0.0)]);
}

#[test]
fn a_team_pauses_while_one_of_its_claims_is_preempted() {
    // It waited with priority 0, but its claim on the first desk has priority 2, so job 2 takes that.
    let sim = desks([Resource::new(1).preemptive(), Resource::new(1)]).run(|lab| {
        lab.at(0, async |lab| {
            let requests = [lab.desks[1].acquire(), lab.desks[0].acquire().priority(2)];
            together(requests).await.serve(4).await;
            lab.note(1);
        });
        lab.job(2, 1, 1, 2);
    });
    assert_eq!(sim.model().log.get(), [(3.0, 2), (6.0, 1)]);
    assert_reports(&sim.report(), &[("desks[1].busy.mean", 1.0)]);
}
