//! Ordinary models whose float arithmetic leaves a delay of under one tick now and then. All must run.

use crate::support::{Outcome, after, finished};
use devs_runtime::blocks::Delay;
use devs_runtime::prelude::*;

/// Fills to 10 and drains to 0, and switches only once its level says so.
#[atomic]
struct Tank {
    fill_rate: f64,
    #[state]
    level: f64,
    #[state]
    is_draining: bool,
    #[state]
    switches: u32,
}

impl Atomic for Tank {
    fn start(&mut self, cx: &mut Cx) {
        self.internal(cx);
    }

    fn internal(&mut self, cx: &mut Cx) {
        let course = |is_draining| if is_draining { (0.0, -0.7) } else { (10.0, self.fill_rate) };
        let (limit, rate) = course(self.is_draining);
        self.level += rate * cx.elapsed().as_f64();
        if (limit - self.level) / rate <= 0.0 {
            (self.level, self.is_draining) = (limit, !self.is_draining);
            self.switches += 1;
        }
        let (limit, rate) = course(self.is_draining);
        cx.hold((limit - self.level) / rate);
    }
}

#[test]
fn a_tank() {
    for fill_rate in [0.3, 1.1, 3.0, 8.0] {
        let cycles = 100_000.0 / (10.0 / fill_rate + 10.0 / 0.7);
        let switches = after(100_000, Tank::new(fill_rate)).switches;
        assert!((f64::from(switches) - 2.0 * cycles).abs() < 2.0, "{switches} at {fill_rate}");
    }
}

/// Serves all its jobs at once, each with an equal share.
#[atomic]
struct SharedProcessor {
    #[input]
    job: u64,
    #[state]
    work_left: Vec<f64>,
    #[state]
    done: u32,
    #[random]
    rng: RandomStream,
}

impl SharedProcessor {
    fn serve(&mut self, new_jobs: usize, cx: &mut Cx) {
        let jobs = self.work_left.len();
        self.work_left.iter_mut().for_each(|work| *work -= cx.elapsed().as_f64() / jobs as f64);
        self.work_left.retain(|&work| work > 1e-12);
        self.done += (jobs - self.work_left.len()) as u32;
        let work = Dist::exponential_mean(0.8);
        self.work_left.extend((0..new_jobs).map(|_| work.sample(&mut self.rng)));
        if let Some(least) = self.work_left.iter().copied().reduce(f64::min) {
            cx.hold(least * self.work_left.len() as f64);
        }
    }
}

impl Atomic for SharedProcessor {
    fn internal(&mut self, cx: &mut Cx) {
        self.serve(0, cx);
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.serve(input.job.len(), cx);
    }
}

#[test]
fn processor_sharing() {
    coupled! {
        struct Computer {
            jobs: RandomDelayGenerator =
                RandomDelayGenerator::new(Dist::exponential_mean(1.0)).limit(20_000),
            processor: SharedProcessor = SharedProcessor::new(),
        }
        wires {
            jobs.output -> processor.job;
        }
    }
    assert_eq!(finished(Computer::new()).processor.done, 20_000);
}

/// Holds for each of `count` delays in turn.
#[atomic]
struct Worker {
    delay: fn(f64, &mut RandomStream) -> f64,
    count: u32,
    #[random]
    rng: RandomStream,
}

impl Atomic for Worker {
    fn start(&mut self, cx: &mut Cx) {
        self.internal(cx);
    }

    fn internal(&mut self, cx: &mut Cx) {
        if self.count > 0 {
            self.count -= 1;
            cx.hold((self.delay)(cx.now().as_f64(), &mut self.rng));
        }
    }
}

#[track_caller]
fn mean_of(count: u32, delay: fn(f64, &mut RandomStream) -> f64) -> f64 {
    let mut sim = Simulation::new(Worker::new(delay, count));
    sim.run().unwrap();
    sim.now().as_f64() / f64::from(count)
}

#[test]
fn a_clamped_normal() {
    // E max(X, 0) = 5 Φ(2.5) + 2 φ(2.5), and the standard error is 0.0045.
    let means = [
        mean_of(200_000, |_, rng| Dist::normal(5.0, 2.0).sample(rng).max(1e-12)),
        mean_of(200_000, |_, rng| Dist::normal(5.0, 2.0).sample(rng).max(f64::EPSILON)),
    ];
    assert!(means.iter().all(|mean| (mean - 5.004).abs() < 0.02), "{means:?}");
}

#[test]
fn a_gamma_that_is_often_under_one_tick() {
    // The standard error is 0.016.
    let mean = mean_of(100_000, |_, rng| Dist::gamma(0.04, 25.0).sample(rng));
    assert!((mean - 1.0).abs() < 0.07, "{mean}");
}

#[test]
fn waiting_for_the_next_tenth() {
    // Half of the delays are work that ends on a tenth, or within a tick of one.
    let mean = mean_of(50_000, |now, rng| match rng.random_bool(0.5) {
        true => 0.3,
        false => ((now / 0.1).ceil() * 0.1 - now).max(0.0),
    });
    assert!((0.145..0.2).contains(&mean), "{mean}");
}

#[test]
fn a_moving_average_in_time_may_decay_to_a_few_ticks() {
    let average = (0..5000).fold(Time::new(3), |average, _| average * 0.9 + Time::ZERO * 0.1);
    // 0.9 × 5 ticks rounds to 5 again.
    assert_eq!(average.ticks(), 5);
}

#[test]
fn tiny_draws_among_long_ones_that_run_side_by_side() -> Outcome {
    coupled! {
        struct Thinkers {
            #[input] join: u32,
            think: Delay<u32> = Delay::new(Dist::gamma(0.04, 25.0)),
        }
        wires {
            self.join -> think.input;
            think.output -> think.input;
        }
    }
    // All in one bag, and then one for each tick.
    for ticks_apart in [0, 1] {
        let mut sim = Simulation::new(Thinkers::new());
        for n in 0..20_000 {
            sim.feed(Time::new(1e-9) * (n * ticks_apart), |input| input.join.push(n))?;
        }
        sim.run_until(0.01)?;
    }
    Ok(())
}
