//! Running in step with the wall clock, with inputs from other threads.

mod clock;
mod remote;

pub use remote::{Ended, Remote};

use crate::model::port::Recorded;
use crate::{Error, ErrorKind, IntoTime, Model, Observer, Simulation, Time};
use clock::{Clock, HAS_WALL_CLOCK};
use remote::{Command, Inbox};
use std::time::Duration;

/// Holds each event of a simulation back until its moment on the wall clock.
///
/// A run that falls behind skips nothing: it goes at full speed until it has caught up.
///
/// ```
/// use devs_runtime::prelude::*;
/// use devs_runtime::realtime::Pacer;
/// use std::time::Duration;
///
/// let mut sim = Simulation::new(ConstantGenerator::new("tick", 10));
/// let (mut pacer, _remote) = Pacer::new(Duration::from_millis(1));
/// let mut heard = Vec::new();
/// pacer.run_until(&mut sim, 20, |sent| heard.extend(sent.on(|out| &out.output)))?;
/// assert_eq!(heard, ["tick", "tick"]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
pub struct Pacer<M: Model> {
    unit: Duration,
    inbox: Inbox<M>,
    greatest_lag: Duration,
}

/// What the root sent in one step.
pub struct Emitted<'a, M: Model> {
    time: Time,
    outputs: &'a M::Outputs,
}

impl<'a, M: Model> Emitted<'a, M> {
    /// The simulated time of the step.
    #[must_use]
    pub fn time(&self) -> Time {
        self.time
    }

    /// The messages on one port: `sent.on(|out| &out.done)`. A port array gives `(index, message)`.
    pub fn on<P: Recorded>(&self, port: impl FnOnce(&M::Outputs) -> &P) -> Vec<P::Entry> {
        port(self.outputs).entries().collect()
    }
}

impl<M: Model> Pacer<M> {
    /// Makes one unit of simulated time last `unit`. The [`Remote`] steers the run from any thread.
    ///
    /// # Panics
    ///
    /// If `unit` is zero.
    #[must_use]
    #[track_caller]
    pub fn new(unit: Duration) -> (Self, Remote<M>) {
        assert!(!unit.is_zero(), "a unit of simulated time must last longer than 0");
        let (remote, inbox) = remote::pair();
        (Self { unit, inbox, greatest_lag: Duration::ZERO }, remote)
    }

    /// As [`Simulation::run_until`], in real time from this call on. `on_output` sees what the root
    /// sends, as soon as the instant is over.
    ///
    /// With [`Time::NEVER`] as the limit, the run ends when it is stopped, or when nothing is due
    /// and every [`Remote`] is gone.
    ///
    /// # Errors
    ///
    /// As [`Simulation::run_until`], or at once on a target without a wall clock, which
    /// `wasm32-unknown-unknown` is.
    pub fn run_until<O: Observer>(
        &mut self,
        sim: &mut Simulation<M, O>,
        limit: impl IntoTime,
        mut on_output: impl FnMut(Emitted<'_, M>),
    ) -> Result<(), Error> {
        let mut limit = sim.not_past("limit", limit)?;
        if !HAS_WALL_CLOCK {
            let cause = "a `Pacer` needs a wall clock to wait on, and this target has none; call \
                         `Simulation::run_until` from a timer of the host";
            return Err(Error::new(ErrorKind::NoWallClock, M::__NAME, sim.now(), cause));
        }
        // Starts the models, which may take long, before the wall clock counts.
        sim.run_before(sim.now())?;
        let clock = Clock::start(sim.now(), self.unit);
        let mut last_input = sim.now();
        let mut is_stopping = false;
        while !sim.was_stopped() {
            let next = sim.next_event().min(limit);
            let command = if is_stopping { None } else { self.inbox.wait(clock.until(next)) };
            match command {
                Some(Command::Input { sent, fill }) => {
                    last_input = clock.time_at(sent).clamp(sim.now(), limit);
                    sim.feed(last_input, fill)?;
                    if last_input < next {
                        continue;
                    }
                }
                Some(Command::Stop) => {
                    (limit, is_stopping) = (last_input.max(sim.now()), true);
                    continue;
                }
                None if next == Time::NEVER => break,
                None => {}
            }
            self.greatest_lag = self.greatest_lag.max(clock.since(next));
            sim.showing_outputs(
                |sim| sim.run_until(next),
                |time, outputs| on_output(Emitted { time, outputs }),
            )?;
            if next == limit {
                break;
            }
        }
        Ok(())
    }

    /// The longest that any instant has begun after its moment on the wall clock.
    #[must_use]
    pub fn greatest_lag(&self) -> Duration {
        self.greatest_lag
    }
}
