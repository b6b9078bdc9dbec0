//! A model's view of the clock.

use super::{Request, Requests};
use crate::base::hint::unlikely;
use crate::base::time::{Due, Rounding, never_if_too_late};
use crate::{ErrorKind, IntoTime, Time, TimeError};
use std::fmt::Display;
use std::mem::take;

/// The clock and the schedule, as one atomic model sees them.
///
/// [`hold`](Self::hold), [`hold_until`](Self::hold_until), [`passivate`](Self::passivate) and
/// [`settle`](Self::settle) each replace the pending deadline. A bad time does not panic: the run
/// returns an error that names the model. A deadline beyond the range of [`Time`] is not in this
/// run, and leaves the model passive.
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
    pub(crate) max_steps_per_instant: u64,
    pub(crate) is_traced: bool,
    #[cfg(feature = "study")]
    pub(crate) logs_from: Time,
    pub(crate) is_settled: bool,
    pub(crate) has_called_settle: bool,
    pub(crate) requests: Requests,
    /// The sum of this transition's long float delays, other than holds. Rounding is judged against it.
    pub(crate) long_delays: f64,
}

/// A time and what its delay lost to rounding, or the failure to request.
type Converted = Result<(Time, Option<Rounding>), Request>;

#[cold]
fn invalid(name: &str, error: TimeError) -> Request {
    Request::Fail(ErrorKind::of(error), format!("invalid {name}: {error}"))
}

fn convert_delay(name: &str, delay: impl IntoTime) -> Converted {
    let rounding = delay.as_float().and_then(Rounding::of);
    let delay = never_if_too_late(delay.nearest_delay()).map_err(|error| invalid(name, error))?;
    Ok((delay, rounding))
}

fn convert_deadline(time: impl IntoTime, now: Time) -> Converted {
    let in_the_past = |past: &dyn Display| {
        Request::Fail(ErrorKind::InvalidTime, format!("the deadline {past} is in the past"))
    };
    let rounding = time.as_float().and_then(Rounding::of).and_then(|time| time.since(now));
    match never_if_too_late(time.nearest_delay()) {
        Ok(time) if time >= now => Ok((time, rounding)),
        Ok(past) => Err(in_the_past(&past)),
        Err(TimeError::Negative(past)) => Err(in_the_past(&past)),
        Err(error) => Err(invalid("deadline", error)),
    }
}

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

    /// The pending deadline, or [`Time::NEVER`]. Timers do not count.
    #[inline]
    #[must_use]
    pub fn deadline(&self) -> Time {
        self.hold.time()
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

    /// The number given to [`max_steps_per_instant`](crate::Simulation::max_steps_per_instant), for a
    /// model that must stop a loop inside one of its own transitions.
    #[inline]
    #[must_use]
    pub fn max_steps_per_instant(&self) -> u64 {
        self.max_steps_per_instant
    }

    /// Whether an observer sees the transitions, so that detail which is kept only for traces is
    /// worth keeping. The model's behaviour must not depend on this.
    #[inline]
    #[must_use]
    pub fn is_traced(&self) -> bool {
        self.is_traced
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
    /// decide, such as turning a customer away. The deadline is the same as that of `settle`, so
    /// when the model is due it must call this again, until the instant [`is_settled`](Self::is_settled).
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
        self.requests = take(&mut self.requests).and(Request::Stop);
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
        self.fail_as(ErrorKind::Model, reason);
    }

    /// As [`fail`](Self::fail), with another kind of error than [`ErrorKind::Model`].
    #[inline]
    pub fn fail_as(&mut self, kind: ErrorKind, reason: impl Display) {
        self.convert_slowly(move |_| Err(Request::Fail(kind, reason.to_string())));
    }

    /// Converts a delay with the checks of [`hold`](Self::hold), for a model that keeps a schedule
    /// of its own. A delay beyond the range gives [`Time::NEVER`]. So does a bad one, which also
    /// fails the run as an invalid `name`.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// fn gives_up_at(patience: f64, cx: &mut Cx) -> Time {
    ///     cx.now().saturating_add(cx.delay("patience", patience))
    /// }
    /// ```
    #[inline(always)]
    pub fn delay(&mut self, name: &str, delay: impl IntoTime) -> Time {
        self.count_if_long(&delay);
        match delay.quick_delay() {
            Some(delay) => delay,
            None => self.convert_slowly(move |_| convert_delay(name, delay)),
        }
    }

    /// Unwraps a time that a constructor converted and had no way to refuse. Call it in `start`.
    /// A time beyond the range gives [`Time::NEVER`]. So does a bad one, which also fails the run
    /// as an invalid `name`.
    ///
    /// ```
    /// # use devs_runtime::{TimeError, prelude::*};
    /// #[atomic]
    /// struct Bell {
    ///     period: Result<Time, TimeError>,
    /// }
    ///
    /// impl Atomic for Bell {
    ///     fn start(&mut self, cx: &mut Cx) {
    ///         let period = cx.check_setting("period", self.period);
    ///         cx.hold(period);
    ///     }
    /// }
    ///
    /// let error = Simulation::new(Bell::new((-1).try_into_interval())).run().unwrap_err();
    /// assert_eq!(error.cause(), "invalid period: -1 is negative");
    /// ```
    #[inline]
    pub fn check_setting(&mut self, name: &str, time: Result<Time, TimeError>) -> Time {
        time.unwrap_or_else(|_| {
            self.convert_slowly(move |_| match never_if_too_late(time) {
                Ok(time) => Ok((time, None)),
                Err(error) => Err(invalid(name, error)),
            })
        })
    }

    /// Adds a long float delay to the sum against which rounding is judged. Holds are left out,
    /// because they follow one another and so are counted in the time that passes.
    #[inline(always)]
    pub(super) fn count_if_long(&mut self, delay: &impl IntoTime) {
        if let (Some(_), Some(units)) = (delay.quick_delay(), delay.as_float()) {
            self.long_delays += units;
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
            _ => self.convert_slowly(move |now| {
                let (delay, rounding) = convert_delay("delay", delay)?;
                Ok((now.saturating_add(delay), rounding))
            }),
        }
    }

    /// `time`, checked. A bad time fails the run and gives `NEVER`.
    #[inline(always)]
    pub(crate) fn deadline_at(&mut self, time: impl IntoTime) -> Time {
        match time.quick_delay() {
            Some(time) if time >= self.now => time,
            _ => self.convert_slowly(move |now| convert_deadline(time, now)),
        }
    }

    /// Runs `convert` out of line. It does not borrow the `Cx`, so that can stay in registers.
    #[inline(always)]
    fn convert_slowly(&mut self, convert: impl FnOnce(Time) -> Converted) -> Time {
        #[cold]
        #[inline(never)]
        fn run(
            convert: impl FnOnce(Time) -> Converted,
            now: Time,
            earlier: Requests,
        ) -> (Time, Requests) {
            match convert(now) {
                Ok((time, None)) => (time, earlier),
                Ok((time, Some(delay))) => (time, earlier.and(Request::CheckRounding(delay))),
                Err(failure) => (Time::NEVER, earlier.and(failure)),
            }
        }
        unlikely();
        let (time, requests) = run(convert, self.now, take(&mut self.requests));
        self.requests = requests;
        time
    }
}
