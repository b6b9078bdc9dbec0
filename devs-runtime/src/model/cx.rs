//! A model's view of the clock.

use super::Interruption;
use crate::engine::Panic;
use crate::hint::unlikely;
use crate::schedule::Due;
use crate::time::Rounding;
use crate::{IntoTime, Time, TimeError};
use std::fmt::Display;

/// The clock and the schedule, as one atomic model sees them.
///
/// [`hold`](Self::hold), [`hold_until`](Self::hold_until), [`passivate`](Self::passivate) and
/// [`settle`](Self::settle) each replace the pending deadline. A bad time does not panic: the run
/// returns an error that names the model.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// /// Rings after 10 units. A snooze puts that off by 5.
/// #[atomic]
/// struct Alarm {
///     #[input] snooze: (),
///     #[output] ring: (),
/// }
///
/// impl Atomic for Alarm {
///     fn start(&mut self, cx: &mut Cx) {
///         cx.hold(10);
///     }
///
///     fn external(&mut self, _: &mut Self::Inputs, cx: &mut Cx) {
///         cx.hold(cx.remaining() + 5);
///     }
///
///     fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
///         out.ring.send(());
///     }
/// }
///
/// let mut sim = Simulation::new(Alarm::new()).record_outputs();
/// sim.feed(7, |input| input.snooze.push(()))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.ring), [(Time::new(15), ())]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Debug)]
pub struct Cx {
    pub(crate) now: Time,
    pub(crate) last: Time,
    pub(crate) hold: Due,
    pub(crate) hold_expired: bool,
    pub(crate) replication: u64,
    pub(crate) warm_up: Time,
    pub(crate) is_settled: bool,
    pub(crate) has_called_settle: bool,
    /// Boxed, so that a transition without one pays for a single word.
    pub(crate) interruption: Option<Box<Interruption>>,
}

/// A time and what its delay lost to rounding, or why there is none.
type Found = Result<(Time, Option<Rounding>), String>;

impl Cx {
    /// The simulated time.
    #[inline]
    #[must_use]
    pub fn now(&self) -> Time {
        self.now
    }

    /// The time since this model's last transition, or since the start.
    #[inline]
    #[must_use]
    pub fn elapsed(&self) -> Time {
        Time::from_ticks(self.now.ticks() - self.last.ticks())
    }

    /// The time left until the pending deadline, or [`Time::NEVER`]. Timers do not count.
    #[inline]
    #[must_use]
    pub fn remaining(&self) -> Time {
        match self.is_passive() {
            true => Time::NEVER,
            false => Time::from_ticks(self.hold.time().ticks() - self.now.ticks()),
        }
    }

    /// Whether no deadline is pending. Timers do not count.
    #[inline]
    #[must_use]
    pub fn is_passive(&self) -> bool {
        self.hold == Due::NEVER
    }

    /// Whether the hold ran out in this step. A model with [`Timers`](crate::Timers) can be due
    /// without that.
    #[inline]
    #[must_use]
    pub fn hold_expired(&self) -> bool {
        self.hold_expired
    }

    /// The number given to [`Simulation::replication`](crate::Simulation::replication).
    #[inline]
    #[must_use]
    pub fn replication(&self) -> u64 {
        self.replication
    }

    /// The time at which the [warm-up](crate::Simulation::warm_up) ends, or 0 if there is none.
    #[inline]
    #[must_use]
    pub fn warm_up(&self) -> Time {
        self.warm_up
    }

    /// Makes the model due after `delay`. A delay of 0 is a further step at this same time.
    #[inline]
    pub fn hold(&mut self, delay: impl IntoTime) {
        self.hold = Due::at(self.deadline_after(delay));
    }

    /// Makes the model due at `time`, which must not be in the past.
    #[inline]
    pub fn hold_until(&mut self, time: impl IntoTime) {
        self.hold = Due::at(self.deadline_at(time));
    }

    /// Cancels the pending deadline.
    #[inline]
    pub fn passivate(&mut self) {
        self.hold = Due::NEVER;
    }

    /// Makes the model due at this same time, once no ordinary zero-delay step is left anywhere.
    ///
    /// This is how a model decides after it has heard everything that happens at an instant.
    /// Models that are settling go in one step together.
    ///
    /// ```
    /// # use devs_runtime::blocks::*;
    /// # use devs_runtime::prelude::*;
    /// #[atomic]
    /// struct Auction {
    ///     #[input] bid: u32,
    ///     #[output] sold_for: u32,
    ///     #[state] best: Option<u32>,
    /// }
    ///
    /// impl Atomic for Auction {
    ///     fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
    ///         self.best = self.best.max(input.bid.drain().max());
    ///         cx.settle();
    ///     }
    ///
    ///     fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
    ///         out.sold_for.extend(self.best.take());
    ///     }
    /// }
    ///
    /// coupled! {
    ///     struct Hall {
    ///         #[output] price: u32,
    ///         near: SingleFire<u32> = SingleFire::new(10, 1),
    ///         far: SingleFire<u32> = SingleFire::new(25, 1),
    ///         agent: Gate<u32> = Gate::opened(),
    ///         auction: Auction = Auction::new(),
    ///     }
    ///     wires {
    ///         near.output -> auction.bid;
    ///         far.output -> agent.input;
    ///         agent.output -> auction.bid;
    ///         auction.sold_for -> self.price;
    ///     }
    /// }
    ///
    /// // The far bid comes a step later. With `hold(0)` the near one would have won.
    /// let mut sim = Simulation::new(Hall::new()).record_outputs();
    /// sim.run()?;
    /// assert_eq!(sim.outputs(|out| &out.price), [(Time::new(1), 25)]);
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    #[inline]
    pub fn settle(&mut self) {
        (self.hold, self.has_called_settle) = (Due::settling(self.now), true);
    }

    /// As [`settle`](Self::settle), for a decision that must also hear what the settling models
    /// decide, such as turning a customer away. When the model is due, it should call this again
    /// unless the instant [`is_settled`](Self::is_settled).
    #[inline]
    pub fn settle_last(&mut self) {
        self.hold = Due::settling(self.now);
    }

    /// Whether all that is due in this step comes from [`settle_last`](Self::settle_last), so that
    /// nothing else is left to happen at this instant.
    #[inline]
    #[must_use]
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// Makes the run return when this step is complete. It can be resumed.
    #[inline]
    pub fn stop(&mut self) {
        self.interruption.get_or_insert_with(|| Interruption::or_blank(None)).stop = true;
    }

    /// Makes the run return an error with this model's path, the time and `reason`.
    ///
    /// The calling method carries on, so return from it. The first failure is the one reported.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// #[atomic]
    /// struct Lift {
    ///     #[input] load: u32,
    /// }
    ///
    /// impl Atomic for Lift {
    ///     fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
    ///         if input.load.drain().sum::<u32>() > 600 {
    ///             cx.fail("overloaded");
    ///         }
    ///     }
    /// }
    ///
    /// let mut sim = Simulation::new(Lift::new());
    /// sim.feed(3, |input| input.load.push(700))?;
    /// assert_eq!(sim.run().unwrap_err().to_string(), "`Lift` at time 3: overloaded");
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    #[inline]
    pub fn fail(&mut self, reason: impl Display) {
        self.interruption = Some(Interruption::first_failure(self.interruption.take(), &reason));
    }

    /// Converts a delay with the checks of [`hold`](Self::hold), for a model that keeps a schedule
    /// of its own. A bad delay fails the run as an invalid `name`, and gives [`Time::NEVER`].
    #[inline(always)]
    pub fn delay(&mut self, name: &str, delay: impl IntoTime) -> Time {
        match delay.quick_delay() {
            Some(delay) => delay,
            None => {
                unlikely();
                self.rarely(move |_| {
                    let rounding = delay.rounding();
                    let delay = delay
                        .nearest_delay()
                        .map_err(|error| format!("invalid {name}: {error}"))?;
                    Ok((delay, rounding))
                })
            }
        }
    }

    #[inline(always)]
    pub(crate) fn mark_transition(&mut self) {
        self.last = self.now;
    }

    /// The time `delay` from now. A bad delay fails the run and gives `NEVER`.
    #[inline(always)]
    pub(crate) fn deadline_after(&mut self, delay: impl IntoTime) -> Time {
        const NEVER: u64 = Time::NEVER.ticks() as u64;
        let now = self.now.ticks() as u64;
        match delay.quick_delay().map(|delay| delay.ticks() as u64) {
            // `NEVER` takes the same branch as other delays, since a model may choose it at random.
            Some(delay) if (delay + now < NEVER) | (delay == NEVER) => {
                Time::from_ticks((delay + now).min(NEVER) as i64)
            }
            _ => {
                unlikely();
                self.rarely(move |now| {
                    let rounding = delay.rounding();
                    let checked = delay.nearest_delay().and_then(|delay| now.try_add(delay));
                    Ok((checked.map_err(|error| format!("invalid delay: {error}"))?, rounding))
                })
            }
        }
    }

    /// `time`, checked. A bad time fails the run and gives `NEVER`.
    #[inline(always)]
    pub(crate) fn deadline_at(&mut self, time: impl IntoTime) -> Time {
        match time.quick_delay() {
            Some(time) if time >= self.now => time,
            _ => {
                unlikely();
                self.rarely(move |now| {
                    let rounding = time.rounding().and_then(|time| time.since(now));
                    match time.nearest_delay() {
                        Ok(time) if time >= now => Ok((time, rounding)),
                        Ok(past) => Err(format!("the deadline {past} is in the past")),
                        Err(TimeError::Negative(past)) => {
                            Err(format!("the deadline {past} is in the past"))
                        }
                        Err(error) => Err(format!("invalid deadline: {error}")),
                    }
                })
            }
        }
    }

    /// Finds a deadline out of line. Nothing borrows the `Cx`, which can then live in registers.
    #[inline(always)]
    fn rarely(&mut self, deadline: impl FnOnce(Time) -> Found) -> Time {
        /// The C ABI says that it cannot unwind, which spares each caller a landing pad.
        #[cold]
        #[inline(never)]
        #[allow(improper_ctypes_definitions, reason = "only Rust calls it")]
        extern "C" fn find(
            deadline: impl FnOnce(Time) -> Found,
            now: Time,
            earlier: Option<Box<Interruption>>,
        ) -> (Time, Option<Box<Interruption>>) {
            match Panic::catch(|| deadline(now)).unwrap_or_else(|panic| Err(panic.cause())) {
                Ok((deadline, None)) => (deadline, earlier),
                Ok((deadline, Some(rounding))) => {
                    let mut interruption = Interruption::or_blank(earlier);
                    interruption.rounded.push(rounding);
                    (deadline, Some(interruption))
                }
                Err(cause) => (Time::NEVER, Some(Interruption::first_failure(earlier, &cause))),
            }
        }
        let (deadline, interruption) = find(deadline, self.now, self.interruption.take());
        self.interruption = interruption;
        deadline
    }
}
