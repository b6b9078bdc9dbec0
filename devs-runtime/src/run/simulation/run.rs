//! The main loop.

use super::Simulation;
use super::root_ports::RootPorts;
use crate::base::hint::unlikely;
use crate::engine::agendas::Due;
use crate::engine::drivers::{Child, Single};
use crate::engine::guards::{Inquiry, LoopGuard};
use crate::engine::structure::Survey;
use crate::engine::{Driver, Run, Step, Trigger};
use crate::{Error, ErrorKind, IntoTime, Model, Observer, Path, Time};

/// Why the main loop returned without an error.
#[derive(PartialEq)]
enum Pause {
    ReachedBound,
    Interrupted,
}

impl<M: Model, O: Observer> Simulation<M, O> {
    /// Runs until nothing is due or a model stops the run. The clock stays on the last event.
    ///
    /// # Errors
    ///
    /// If the model fails or is wired wrongly, time stands still, or the run ends in a deadlock.
    pub fn run(&mut self) -> Result<(), Error> {
        self.run_before(Time::NEVER)
    }

    /// Runs the events up to and including those at `limit`.
    /// The clock then reads `limit`, unless a model stopped the run.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run). A limit before the clock is an error too, and changes nothing.
    pub fn run_until(&mut self, limit: impl IntoTime) -> Result<(), Error> {
        let limit = self.not_past("limit", limit)?;
        self.observed(|sim| {
            sim.run_to(
                limit,
                Due::at(limit.checked_add(Time::from_ticks(1)).unwrap_or(Time::NEVER)),
            )
        })
    }

    /// Runs the events before `limit`.
    /// The clock then reads `limit`, unless a model stopped the run.
    ///
    /// # Errors
    ///
    /// As [`run_until`](Self::run_until).
    pub fn run_before(&mut self, limit: impl IntoTime) -> Result<(), Error> {
        let limit = self.not_past("limit", limit)?;
        self.observed(|sim| sim.run_to(limit, Due::at(limit)))
    }

    /// Takes one step, and says whether anything was due.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// let mut sim = Simulation::new(TableGenerator::new([(2, 'a'), (5, 'b')]));
    /// let mut times = Vec::new();
    /// while sim.step()? {
    ///     times.push(sim.now());
    /// }
    /// assert_eq!(times, [2, 5].map(Time::new));
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    pub fn step(&mut self) -> Result<bool, Error> {
        self.observed(|sim| {
            sim.resume()?;
            // This pauses the run after the next step, since a stop is noticed only when a step ends.
            sim.step.run.stop();
            let has_stepped = sim.advance(Due::NEVER)? == Pause::Interrupted;
            if !has_stepped {
                sim.check_for_deadlock()?;
            }
            Ok(has_stepped)
        })
    }

    /// The time of the next step, whether a model is due or an input was fed, or [`Time::NEVER`].
    /// It starts the models if the run has not begun, and takes no step.
    ///
    /// # Errors
    ///
    /// If the run has failed, or does so as the models start.
    pub fn next_event_time(&mut self) -> Result<Time, Error> {
        if !self.started {
            self.observed(Self::resume)?;
        }
        self.health().map(|()| self.next_event())
    }

    pub(crate) fn not_past(&self, what: &str, time: impl IntoTime) -> Result<Time, Error> {
        let cause = match time.try_into_time() {
            Ok(time) if time >= self.now() => return Ok(time),
            Ok(time) => format!("the {what}, {time}, is in the past"),
            Err(error) => format!("invalid {what}: {error}"),
        };
        Err(Error::new(ErrorKind::InvalidTime, M::__NAME, self.now(), cause))
    }

    fn run_to(&mut self, limit: Time, bound: Due) -> Result<(), Error> {
        self.resume()?;
        if self.step.run.interrupted || self.advance(bound)? == Pause::Interrupted {
            return Ok(());
        }
        self.check_for_deadlock()?;
        if self.now() < limit && limit < Time::NEVER {
            self.end_warm_up_by(limit);
            self.step.run.now = limit;
            self.guard.begin_instant(&mut self.step.run);
        }
        Ok(())
    }

    /// If nothing is due, asks the models whether they are stuck. That leaves the run able to go on.
    fn check_for_deadlock(&mut self) -> Result<(), Error> {
        if !self.asks_at_standstill || self.next_event() != Time::NEVER {
            return Ok(());
        }
        let mut inquiry = Inquiry::new(&mut self.step.run);
        self.root.walk(&self.model, &Path::root(&M::__NAME), &mut inquiry);
        self.asks_at_standstill = inquiry.has_taken_part;
        inquiry.verdict(&self.model)
    }

    /// Starts the models if that is still to do; one of them may interrupt the run there.
    pub(super) fn resume(&mut self) -> Result<(), Error> {
        self.step.run.interrupted = false;
        if !self.started {
            self.started = true;
            if M::__Driver::summary(&self.model).needs_survey() {
                self.step.run.survey = Survey::of(&self.model);
                if let Some(fault) = self.step.run.survey.fault.take() {
                    return Err(self.step.run.error.insert(fault).clone());
                }
            }
            self.root.start(&mut self.model, &Path::root(&M::__NAME), &mut self.step);
            self.guard.set_limits(&mut self.step.run);
            self.step.end(M::__NAME);
        }
        self.health()
    }

    fn health(&self) -> Result<(), Error> {
        self.step.run.error.clone().map_or(Ok(()), Err)
    }

    /// Takes the steps before `bound`, with a pause where they cross the end of the warm-up.
    fn advance(&mut self, bound: Due) -> Result<Pause, Error> {
        if let Some(pause) = self.warm_up.pause().filter(|&pause| pause < bound) {
            if self.steps_before(pause)? == Pause::Interrupted {
                return Ok(Pause::Interrupted);
            }
            let due = self.root.next().earlier(self.ports.next_feed);
            if due < bound {
                self.end_warm_up_by(due.time());
            }
        }
        self.steps_before(bound)
    }

    fn steps_before(&mut self, bound: Due) -> Result<Pause, Error> {
        let Self { model, root, ports, guard, step, .. } = self;
        let path = &Path::root(&M::__NAME);
        let pause = main_loop(model, root, ports, guard, step, bound);
        let kind = step.run.error.as_ref().map(Error::kind);
        if pause.is_err() || kind == Some(ErrorKind::ZeroDelayLoop) {
            guard.explain(&mut step.run, M::__NAME, |visitor| root.walk(model, path, visitor));
        }
        self.health().map(|()| pause.unwrap_or(Pause::Interrupted))
    }
}

/// The guard did not admit the next step.
struct ZeroDelayLimitHit;

/// Separate arguments tell the compiler that the parts do not overlap.
#[inline(never)]
fn main_loop<M: Model, O: Observer>(
    model: &mut M,
    root: &mut Single<M>,
    ports: &mut RootPorts<M>,
    guard: &mut LoopGuard,
    step: &mut Step<O>,
    bound: Due,
) -> Result<Pause, ZeroDelayLimitHit> {
    let path = &Path::root(&M::__NAME);
    loop {
        let (mut due, horizon) = (root.next(), bound.earlier(ports.next_feed));
        if due < horizon {
            step.run.go_on_before(horizon);
            loop {
                begin_step(due, guard, &mut step.run).inspect_err(|_| root.slot.next = due)?;
                let Single { slot, outputs } = root;
                due = match slot.driver.try_root_step(
                    model,
                    &mut outputs.0,
                    path,
                    step,
                    ports.exit(path),
                ) {
                    Some(next) => next,
                    None => {
                        unlikely();
                        full_step(model, root, ports, Trigger::Due, step)
                    }
                };
                step.end(M::__NAME);
                if !step.run.goes_on_to(due) {
                    unlikely();
                    break;
                }
            }
            root.slot.next = due;
        } else if horizon == bound {
            return Ok(Pause::ReachedBound);
        } else {
            let trigger = if due == horizon { Trigger::Due } else { Trigger::Input(due) };
            begin_step(horizon, guard, &mut step.run)?;
            root.slot.inputs.0 = ports.take_feed();
            full_step(model, root, ports, trigger, step);
            step.end(M::__NAME);
        }
        if step.run.interrupted {
            return Ok(Pause::Interrupted);
        }
    }
}

#[inline(always)]
fn begin_step(due: Due, guard: &mut LoopGuard, run: &mut Run) -> Result<(), ZeroDelayLimitHit> {
    run.due = due;
    if due.time() != run.now {
        run.now = due.time();
        guard.admit_first_step(run);
        return Ok(());
    }
    unlikely();
    if !guard.admits_further_step(run) {
        return Err(ZeroDelayLimitHit);
    }
    if due.is_settling() {
        run.is_settled = std::mem::replace(&mut run.settle_was_not_called, true);
    }
    Ok(())
}

/// Out of line, which leaves the registers to the shortcut.
#[inline(never)]
fn full_step<M: Model, O: Observer>(
    model: &mut M,
    Single { slot, outputs }: &mut Single<M>,
    ports: &mut RootPorts<M>,
    trigger: Trigger,
    step: &mut Step<O>,
) -> Due {
    let path = &Path::root(&M::__NAME);
    if let Trigger::Due = trigger {
        slot.driver.collect(model, &mut outputs.0, path, step);
        ports.exit(path)(&mut outputs.0, step);
    }
    slot.transition(model, trigger, path, step);
    slot.next
}
