//! Running a model.

mod observing;
mod pacing;
mod root_ports;
mod run;
#[cfg(feature = "serde")]
mod saving;
mod statistics;

use crate::engine::Tracker;
use crate::engine::drivers::{Child, Single};
use crate::engine::guards::LoopGuard;
use crate::engine::{Run, Step};
use crate::{Model, Observer, Time};
use root_ports::RootPorts;
pub use root_ports::TakenOutputs;
use statistics::WarmUp;

/// A model with a clock.
///
/// Configure it by value, run it in as many calls as you like, and read the model in between.
/// A run split into several calls equals the single run. After an error or a panic in the model, the model
/// and the observer can still be read, and every further run returns that error.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// let ticker = ConstantGenerator::new("tick", 7);
/// let mut sim = Simulation::new(ticker).record_outputs();
/// sim.run_until(20)?;
/// assert_eq!(sim.now(), Time::new(20));
/// assert_eq!(sim.outputs(|out| &out.output), [(Time::new(7), "tick"), (Time::new(14), "tick")]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
pub struct Simulation<M: Model, O = ()> {
    model: M,
    root: Single<M>,
    ports: RootPorts<M>,
    guard: LoopGuard,
    started: bool,
    /// Until it is known that no model has an `at_standstill`.
    asks_at_standstill: bool,
    warm_up: WarmUp,
    step: Step<O>,
}

impl<M: Model> Simulation<M> {
    /// Prepares to run any atomic or coupled model from time 0.
    #[must_use]
    pub fn new(model: M) -> Self {
        Self {
            root: Single::new(&model),
            model,
            ports: RootPorts::new(),
            guard: LoopGuard::new(),
            started: false,
            asks_at_standstill: true,
            warm_up: WarmUp::default(),
            step: Step { run: Run::new(), tracker: Tracker::new(()) },
        }
    }

    /// Reports what happens from now on to `observer`, such as a [`Trace`](crate::Trace).
    #[must_use]
    pub fn observe<O: Observer>(self, observer: O) -> Simulation<M, O> {
        let Self { model, root, ports, guard, started, asks_at_standstill, warm_up, step } = self;
        let step = Step { run: step.run, tracker: Tracker::new(observer) };
        Simulation { model, root, ports, guard, started, asks_at_standstill, warm_up, step }
    }
}

impl<M: Model, O: Observer> Simulation<M, O> {
    /// Sets the seed of every random stream. The default is 0.
    ///
    /// # Panics
    ///
    /// If the run has begun.
    #[must_use]
    #[track_caller]
    pub fn seed(mut self, seed: u64) -> Self {
        assert!(!self.started, "the seed must be set before the run begins");
        self.step.run.seed = seed;
        self
    }

    /// Chooses an independent replication under the same seed. The default is 0.
    ///
    /// # Panics
    ///
    /// If the run has begun.
    #[must_use]
    #[track_caller]
    pub fn replication(mut self, replication: u64) -> Self {
        assert!(!self.started, "the replication must be set before the run begins");
        self.step.run.replication = replication;
        self
    }

    /// Sets how many steps one instant may take before it counts as a zero-delay loop.
    ///
    /// The default is 1,000,000, and each atomic model adds 10. The transitions and messages
    /// allowed at one instant grow with this number.
    #[must_use]
    pub fn max_steps_per_instant(mut self, steps: u64) -> Self {
        self.step.run.max_steps_per_instant = steps;
        self.guard.set_limits(&mut self.step.run);
        self
    }

    /// Sets how many members may be alive at once, in all the [populations](crate::Population)
    /// together. The default is 1,000,000, which stops one that grows without end.
    #[must_use]
    pub fn max_members(mut self, members: usize) -> Self {
        self.step.run.max_members = members;
        self
    }

    /// The warm-up must have been set.
    #[cfg(feature = "study")]
    pub(crate) fn log_to(mut self, sink: crate::model::LogSink) -> Self {
        (self.step.run.log, self.step.run.logs_from) = (Some(sink), self.warm_up.end);
        self
    }

    /// The simulated time.
    pub fn now(&self) -> Time {
        self.step.run.now
    }

    /// The model. The children of a coupled model are its fields.
    pub fn model(&self) -> &M {
        &self.model
    }

    /// The model, to change its state between runs. This never reschedules anything, and the
    /// children's number and nesting must stay as they are.
    pub fn model_mut(&mut self) -> &mut M {
        &mut self.model
    }

    /// Ends the simulation and keeps the model.
    pub fn into_model(self) -> M {
        self.model
    }

    /// The observer given to [`observe`](Simulation::observe).
    pub fn observer(&self) -> &O {
        &self.step.tracker.observer
    }
}
