//! A ball that is dropped from 10 metres, as an atomic model and as a process.

use crate::support::{assert_near, assert_times};
use devs_runtime::continuous::{Equations, Ode, Thresholds};
use devs_runtime::prelude::*;
use devs_runtime::process::*;

const GRAVITY: f64 = 9.81;

#[derive(Debug)]
struct Fall;

impl Equations for Fall {
    type Event = ();

    fn rates(&self, x: &[f64], rates: &mut [f64]) {
        rates.copy_from_slice(&[x[1], -GRAVITY]);
    }

    fn thresholds(&self, x: &[f64], when: &mut Thresholds<()>) {
        when.below(x[0], 0.0, ());
    }
}

/// Each flight is 0.8 of the one before, and the first fall is half a flight.
fn impact(bounces: i32) -> f64 {
    (20.0 / GRAVITY).sqrt() * (1.0 + 8.0 * (1.0 - 0.8_f64.powi(bounces)))
}

#[atomic]
struct Ball {
    #[output]
    impact: (),
    is_put_on_the_floor: bool,
    #[state(init = Ode::new(Fall, [10.0, 0.0]))]
    motion: Ode<Fall>,
}

impl Atomic for Ball {
    fn start(&mut self, cx: &mut Cx) {
        self.motion.start(cx);
    }

    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        out.impact.extend(self.motion.events(cx.now()).iter().copied());
    }

    fn internal(&mut self, cx: &mut Cx) {
        for () in self.motion.advance(cx) {
            self.motion.change(cx, |_, x| {
                x[1] *= -0.8;
                if self.is_put_on_the_floor {
                    x[0] = 0.0;
                }
            });
        }
    }
}

#[test]
fn the_first_ten_impacts_are_right() {
    for is_put_on_the_floor in [true, false] {
        let mut sim = Simulation::new(Ball::new(is_put_on_the_floor)).record_outputs();
        sim.run_until(impact(9) + 0.01).unwrap();
        assert_times(&sim.outputs(|out| &out.impact), &Vec::from_iter((0..10).map(impact)), 1e-7);
    }
}

#[test]
fn endless_bouncing_is_an_error_and_the_ball_does_not_fall_through() {
    for is_put_on_the_floor in [true, false] {
        let error = Simulation::new(Ball::new(is_put_on_the_floor)).run_until(20).unwrap_err();
        assert!(error.cause().contains("`()` has happened 5 times in 10000 ticks"), "{error}");
        assert_near(error.time().as_f64(), impact(1000), 1e-4);
    }
}

#[process]
struct Player {
    #[input]
    lift_to: f64,
    #[output]
    impact: (),
    #[state(init = Ode::new(Fall, [10.0, 0.0]))]
    ball: Ode<Fall>,
}

impl Process for Player {
    async fn run(&self) {
        self.ball.update(|ball| ball.start_at(self.now()));
        loop {
            let woken = first(self.wait_until(self.ball.with(Ode::due)), self.lift_to.next()).await;
            let now = self.now();
            if let Right(height) = woken {
                self.ball
                    .update(|ball| ball.change_at(now, |_, x| x.copy_from_slice(&[height, 0.0])));
            }
            match self.ball.update(|ball| ball.advance_at(now)) {
                Ok(events) if events.is_empty() => {}
                Ok(_) => {
                    self.impact.send(());
                    self.ball.update(|ball| ball.change_at(now, |_, x| x[1] *= -0.8));
                }
                Err(error) => return self.fail(error),
            }
        }
    }
}

#[test]
fn a_process_can_hold_the_equations() {
    let mut sim = Simulation::new(Player::new()).record_outputs();
    sim.feed(5, |input| input.lift_to.push(10.0)).unwrap();
    sim.run_until(9).unwrap();
    let impacts = [impact(0), impact(1), 5.0 + impact(0), 5.0 + impact(1)];
    assert_times(&sim.outputs(|out| &out.impact), &impacts, 1e-7);
}
