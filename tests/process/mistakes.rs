//! Each mistake ends the run with the model, the process and the time.

use crate::support::*;
use devs_runtime::{ErrorKind, prelude::*, process::*};

#[track_caller]
fn assert_fails(
    setup: Setup,
    body: impl AsyncFnOnce(&Lab) + 'static,
    kind: ErrorKind,
    cause: &str,
) {
    let sim = setup.with(|lab| _ = lab.at(3, body).named("culprit"));
    let error = sim.max_steps_per_instant(100).run().unwrap_err();
    assert_eq!((error.path(), error.time(), error.kind()), ("Lab", Time::new(3), kind), "{error}");
    assert!(error.cause().contains("`culprit#1` (spawned at tests/process/"), "{error}");
    assert!(error.cause().contains(cause), "{error}");
}

#[test]
fn a_panic_or_a_failure() {
    assert_fails(bare(), async |_| panic!("no {}", "luck"), ErrorKind::Panic, "panicked: no luck");
    assert_fails(bare(), async |lab| lab.fail("too late"), ErrorKind::Model, ": too late");
}

#[test]
fn a_bad_time() {
    let kind = ErrorKind::InvalidTime;
    assert_fails(bare(), async |lab| lab.wait(-1).await, kind, "invalid delay: -1 is negative");
    assert_fails(bare(), async |lab| lab.wait(-1e-12).await, kind, "is negative");
    assert_fails(bare(), async |lab| lab.wait(f64::NAN).await, kind, "invalid delay: NaN");
    assert_fails(bare(), async |lab| lab.wait_until(2).await, kind, "2 is in the past");
}

#[test]
fn a_delay_that_rounding_would_skew_is_refused() {
    let mut sim = bare().with(|lab| {
        lab.spawn(async |lab| {
            loop {
                lab.wait(5.12e-9).await;
            }
        });
    });
    assert_eq!(sim.run_until(1e-3).unwrap_err().kind(), ErrorKind::Rounding);
}

#[test]
fn a_loop_in_which_time_stands_still() {
    let assert_loops = |turn: fn(&Lab) -> std::pin::Pin<Box<dyn Future<Output = ()> + '_>>| {
        let body = async move |lab: &Lab| {
            loop {
                turn(lab).await;
            }
        };
        assert_fails(desks([Resource::new(1)]), body, ErrorKind::ZeroDelayLoop, "zero-delay loop");
    };
    assert_loops(|lab| Box::pin(lab.wait(0)));
    assert_loops(|lab| Box::pin(lab.tank.take(0)));
    assert_loops(|lab| Box::pin(lab.wait_for(|| true)));
    assert_loops(|lab| Box::pin(async { drop(lab.desks[0].acquire().await) }));
    assert_loops(|lab| Box::pin(async { _ = lab.timeout(0, lab.bell.wait()).await }));
    assert_loops(|lab| {
        Box::pin(async {
            drop(together([]).await);
            lab.rack.put(1).await
        })
    });
}

#[process]
struct Echo {
    #[input]
    hear: (),
    #[output]
    say: (),
}

impl Process for Echo {
    async fn run(&self) {
        loop {
            self.say.send(());
            self.hear.next().await;
        }
    }
}

coupled! {
    struct Feedback { echo: Echo = Echo::new() }
    wires { echo.say -> echo.hear; }
}

#[test]
fn a_loop_through_the_ports() {
    let error = Simulation::new(Feedback::new()).max_steps_per_instant(100).run().unwrap_err();
    assert!(error.to_string().starts_with("`echo` at time 0: in `run#0`: it is in a zero-delay"));
}

#[test]
fn a_bad_request() {
    let (desk, model) = (|| desks([Resource::new(1)]), ErrorKind::Model);
    let nan = async |lab: &Lab| drop(lab.desks[0].acquire().priority(f64::NAN).await);
    assert_fails(desk(), nan, model, "invalid priority");
    let none = async |lab: &Lab| drop(lab.desks[0].acquire().units(0).await);
    assert_fails(desk(), none, ErrorKind::Panic, "at least one unit");
    let twice = async |lab: &Lab| drop(together([0, 0].map(|i| lab.desks[i].acquire())).await);
    assert_fails(desk(), twice, ErrorKind::Panic, "given `desks[0]` twice");
    for amount in [-1.0, 11.0, f64::NAN] {
        let take = async move |lab: &Lab| lab.tank.take(amount).await;
        assert_fails(tank(10.0, 0.0), take, model, "invalid amount for `tank`");
    }
    let loose = async |_: &Lab| drop(Resource::new(1).acquire().await);
    assert_fails(bare(), loose, ErrorKind::Panic, "must be a field of a `#[process]` model");
    let clock = async |lab: &Lab| lab.wait_for(|| lab.now() > Time::new(5)).await;
    assert_fails(bare(), clock, ErrorKind::Panic, "a condition cannot read the clock");
    let nested = async |lab: &Lab| lab.count.update(|count| *count += lab.count.get());
    assert_fails(bare(), nested, ErrorKind::Panic, "its own `update`");
}

#[test]
fn a_holder_that_ignores_its_preemption() {
    for uses_other_claim in [false, true] {
        let mut sim = desks([Resource::new(1).preemptive(), Resource::new(1)]).with(move |lab| {
            lab.at(0, async move |lab| {
                let _desk = lab.desks[0].acquire().await;
                match uses_other_claim {
                    true => lab.desks[1].acquire().await.serve(10).await,
                    false => lab.wait(10).await,
                }
            });
            lab.at(4, async |lab| lab.desks[0].acquire().priority(-1).await.serve(1).await);
        });
        let error = sim.run().unwrap_err();
        assert!(error.cause().contains("pre-empted from `desks[0]`"), "{error}");
    }
}

#[test]
fn a_request_that_is_taken_for_a_claim() {
    let mut sim = desks([Resource::new(1)]).with(|lab| {
        lab.spawn(async |lab| {
            let _desk = lab.desks[0].acquire();
            lab.wait(5).await;
        });
    });
    assert!(sim.run().unwrap_err().cause().ends_with("never joined the line; add `.await` to it"));
}

#[test]
fn a_bad_setting() {
    let rota = || Timetable::new([(0, 1)]);
    for (setup, cause) in [
        (tank(5.0, 6.0), "invalid `tank`: its level, 6, is not from 0 to its capacity, 5"),
        (tank(f64::NAN, 0.0), "invalid `tank`"),
        (rack(Store::new(0)), "invalid `rack`: it must have at least one place"),
        (desks([Resource::new(1).shifts(rota()).shifts(rota())]), "`shifts` is set twice"),
        (desks([Resource::new(1).shifts(rota().repeat_every(0))]), "in its shifts, the row at 0"),
    ] {
        let error = setup.with(|_| ()).run().unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_future_that_nothing_can_wake() {
    let never = async |_: &Lab| std::future::pending().await;
    assert_fails(bare(), never, ErrorKind::Model, "nothing in this model can wake");
}

#[test]
fn a_holder_that_waits_for_a_process_that_needs_its_unit() {
    let mut sim = desks([Resource::new(1)]).with(|lab| {
        lab.spawn(async |lab| {
            let _desk = lab.desks[0].acquire().await;
            lab.spawn(async |lab| drop(lab.desks[0].acquire().await)).named("child").await;
        });
    });
    assert_eq!(
        sim.run().unwrap_err().cause(),
        "deadlock: `process#1` holds `desks[0]` and waits for `child#2`; \
         `child#2` waits for `desks[0]`"
    );
}

#[test]
fn idle_processes_and_seats_that_are_never_released_are_no_deadlock() {
    let sim = desks([Resource::new(3)]).run(|lab| {
        lab.spawn(async |lab| lab.note(lab.rack.take().await));
        lab.spawn(async |lab| lab.wait_for(|| lab.count.get() > 0).await);
        for arrival in 0..5 {
            lab.at(arrival, async |lab| {
                let _seat = lab.desks[0].acquire().await;
                lab.bell.wait().await;
            });
        }
    });
    assert_eq!(
        sim.report().remarks()[0].text,
        "nothing is due, but `process#6` waits for `desks[0]`; `process#7` waits for `desks[0]`"
    );
}
