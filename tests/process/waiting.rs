//! Delays, signals, conditions, tasks, and the futures of other crates.

use crate::support::*;
use devs_runtime::{prelude::*, process::*};
use futures::channel::{mpsc, oneshot};
use futures::stream::FuturesUnordered;
use futures::{FutureExt, SinkExt, StreamExt};
use std::rc::Rc;

#[test]
fn delays_that_end_together_resume_in_the_order_begun() {
    let log = bare().log(|lab| {
        for (number, arrival) in [(1, 2), (2, 0), (3, 1)] {
            lab.at(arrival, async move |lab| {
                lab.wait_until(5).await;
                lab.note(number);
            });
        }
    });
    assert_eq!(log, [(5.0, 2), (5.0, 3), (5.0, 1)]);
}

#[test]
fn a_delay_counts_from_its_call_and_a_dropped_one_ends_no_run() {
    let sim = bare().run(|lab| {
        lab.spawn(async |lab| {
            let [short, long] = [2, 7].map(|delay| lab.wait(delay));
            lab.timeout(1e6, lab.wait(5)).await;
            short.await;
            lab.note(1);
            long.await;
            lab.note(2);
            lab.wait(1e300).await;
            lab.note(3);
        });
    });
    assert_eq!((sim.model().log.get(), sim.now()), (vec![(5.0, 1), (7.0, 2)], Time::new(7)));
}

#[test]
fn a_signal_wakes_those_who_wait_and_does_not_stay_fired() {
    let log = bare().log(|lab| {
        for (number, arrival) in [(1, 1), (2, 0), (3, 3)] {
            lab.at(arrival, async move |lab| {
                lab.bell.wait().await;
                lab.note(number);
            });
        }
        lab.at(2, async |lab| lab.bell.fire());
    });
    assert_eq!(log, [(2.0, 2), (2.0, 1)]);
}

#[test]
fn a_condition_is_tested_only_when_what_it_read_has_changed() {
    let tests = Rc::new(std::cell::Cell::new(0));
    let counted = Rc::clone(&tests);
    let log = desks([Resource::new(1)]).log(move |lab| {
        lab.spawn(async move |lab| {
            let is_met = || lab.count.get() == 2 && lab.desks[0].in_use() == 0;
            lab.wait_for(|| counted.replace(counted.get() + 1) < u32::MAX && is_met()).await;
            lab.note(1);
        });
        lab.at(0, async |lab| lab.desks[0].acquire().await.serve(500).await);
        lab.spawn(async |lab| {
            for tick in 1..=300 {
                lab.wait(1).await;
                if tick % 100 == 0 {
                    lab.count.set((tick / 100).min(2));
                }
            }
        });
    });
    assert_eq!(log, [(500.0, 1)]);
    assert!(tests.get() < 10, "{}", tests.get());
}

#[test]
fn all_of_many_tasks_gives_their_results_in_order() {
    let log = bare().log(|lab| {
        lab.spawn(async |lab| {
            let tasks = (0..1000).map(|number| {
                lab.spawn(async move |lab| {
                    lab.wait(1000 - number).await;
                    number
                })
            });
            let (results, ()) = all(all_of(tasks), lab.wait(3)).await;
            assert!(results.into_iter().eq(0..1000));
            lab.note(1);
        });
    });
    assert_eq!(log, [(1000.0, 1)]);
}

#[test]
fn combinators_and_channels_from_futures_work() {
    let log = desks([Resource::new(1)]).log(|lab| {
        let (mut sender, mut receiver) = mpsc::channel(0);
        let (done, is_done) = oneshot::channel();
        lab.spawn(async move |lab| {
            let visit = async |time: u32| {
                lab.desks[0].acquire().priority(time).await.serve(time).await;
                time
            };
            let mut visits = FuturesUnordered::from_iter([3, 1, 2].map(visit));
            while let Some(time) = visits.next().await {
                sender.send(time).await.unwrap();
            }
            done.send(()).unwrap();
        });
        lab.spawn(async move |lab| {
            while let Some(time) = receiver.next().await {
                lab.note(time);
            }
        });
        lab.spawn(async move |lab| {
            futures::select_biased! {
                _ = is_done.fuse() => lab.note(0),
                () = lab.wait(100).fuse() => lab.note(100),
            }
        });
    });
    assert_eq!(log, [(1.0, 1), (3.0, 2), (6.0, 3), (6.0, 0)]);
}

#[test]
fn a_process_keeps_its_numbers_whatever_others_draw() {
    let third = |other_draws: u32| {
        bare().log(move |lab| {
            (0..other_draws).for_each(|_| _ = lab.rng.sample(&Dist::default()));
            lab.note(lab.rng.fork(3).random());
            lab.note(lab.rng.fork(4).random());
        })
    };
    assert_eq!(third(0), third(5));
    assert_ne!(third(0)[0], third(0)[1]);
}

#[test]
fn a_stopped_run_goes_on() {
    let mut sim = bare().run(|lab| {
        lab.at(2, async |lab| {
            lab.stop();
            lab.wait(1).await;
            lab.note(1);
        });
    });
    assert_eq!(sim.now(), Time::new(2));
    sim.run().unwrap();
    assert_eq!(sim.model().log.get(), [(3.0, 1)]);
}

#[test]
fn dropping_a_simulation_frees_every_suspended_process() {
    let token = Rc::new(());
    let heap = allocation_counter::measure(|| {
        let held = Rc::clone(&token);
        let mut sim = desks([Resource::new(1), Resource::new(0)]).with(move |lab| {
            for kind in 0..50 {
                let held = Rc::clone(&held);
                lab.spawn(async move |lab| {
                    let _held = held;
                    match kind % 5 {
                        0 => lab.desks[0].acquire().await.serve(100).await,
                        1 => drop(together(lab.desks.iter().map(Resource::acquire)).await),
                        2 => lab.note(lab.rack.take().await),
                        3 => lab.wait_for(|| lab.count.get() > 0).await,
                        _ => lab.spawn(async |lab| lab.bell.wait().await).await,
                    }
                });
            }
        });
        sim.run_until(10).unwrap();
        assert_eq!(Rc::strong_count(&token), 51);
        let report = sim.report();
        let lab = sim.into_model();
        assert_eq!(lab.desks[0].in_use(), 1);
        drop(lab);
        assert_reports(&report, &[("desks[0].reneges.count", 0.0)]);
    });
    assert_eq!((Rc::strong_count(&token), heap.bytes_current), (1, 0));
}

#[process]
struct Quitter {
    #[state]
    own: Option<Task>,
    #[state]
    steps: u32,
}

impl Process for Quitter {
    async fn run(&self) {
        self.own.set(Some(self.spawn(async |model| {
            model.own.set(None).unwrap().cancel();
            model.steps.set(1);
            model.wait(1).await;
            model.steps.set(2);
        })));
        self.wait(0).await;
        let (one, two) = (self.spawn(async |_| 1), self.spawn(async |_| 2));
        assert_eq!(all(one, two).await, (1, 2));
    }
}

#[test]
fn a_process_that_cancels_itself_ends_at_its_next_await() {
    let mut sim = Simulation::new(Quitter::new());
    sim.run().unwrap();
    assert_eq!((sim.model().steps.get(), sim.now()), (1, Time::ZERO));
}
