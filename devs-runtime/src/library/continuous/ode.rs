//! Equations that advance with the simulation's clock.

use super::crossing::{Search, search};
use super::solver::{self, Accepted, Curve, Tolerance};
use super::{Equations, SolveError, Thresholds};
use crate::{Cx, Time};
use rustc_hash::FxHashMap;
use std::fmt;

/// A step is at most this many times the longest stretch that the last one's search could clear at
/// once. Otherwise simple rates would let the steps outgrow a threshold that oscillates.
const GROWTH: i64 = 4;

/// One event may not happen this often within [`CROWDED_TICKS`].
const CROWDED_EVENTS: usize = 5;
const CROWDED_TICKS: i64 = 10_000;

/// [`Equations`] and their variables, as the state of a model. The [module](super) has an example.
///
/// In an atomic model it takes over the hold, so use [`Timers`](crate::Timers) for other deadlines.
/// The model is due at the end of each of the solver's steps, and at each crossing.
///
/// | In | Call |
/// |---|---|
/// | `start` | [`start`](Self::start) |
/// | `output` | [`events`](Self::events), to send any of them |
/// | `internal` | [`advance`](Self::advance), and [`change`](Self::change) for the events that it gives |
/// | `external` | [`change`](Self::change) |
///
/// # Panics
///
/// Every method that takes a time or a `Cx` panics if that is after [`due`](Self::due), or before
/// the latest step began. In a model, that is an error of the run.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "E: serde::Serialize, E::Event: serde::Serialize",
        deserialize = "E: serde::Deserialize<'de>, E::Event: serde::Deserialize<'de>"
    ))
)]
pub struct Ode<E: Equations> {
    equations: E,
    tolerance: Tolerance,
    time: Time,
    x: Vec<f64>,
    /// The events whose conditions hold at `time`.
    passed: Vec<E::Event>,
    /// Those that have happened at `time`, until `advance` hands them over.
    events: Vec<E::Event>,
    /// The crossings of the last `CROWDED_TICKS`.
    recent: Vec<(Time, E::Event)>,
    phase: Phase<E::Event>,
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Phase<Event> {
    /// The next step is still to be taken. After a change, the solver chooses its length afresh.
    Between {
        next_length: Option<i64>,
    },
    /// `passed` and `events` are those at `end`.
    Moving {
        curve: Curve,
        end: Time,
        next_length: i64,
        passed: Vec<Event>,
        events: Vec<Event>,
    },
    Resting,
}

impl<E: Equations> Ode<E> {
    /// The equations, with the starting value of each variable.
    #[must_use]
    pub fn new(equations: E, x: impl Into<Vec<f64>>) -> Self {
        let x = x.into();
        let passed = Thresholds::at(&x, &equations).passed(&[]);
        Self {
            equations,
            tolerance: Tolerance { relative: 1e-9, absolute: 1e-9 },
            time: Time::ZERO,
            x,
            events: passed.clone(),
            passed,
            recent: Vec::new(),
            phase: Phase::Between { next_length: None },
        }
    }

    /// Allows each step an error of `relative * |x| + absolute`. Both are 1e-9 by default.
    /// The run fails unless `absolute` is positive and `relative` is from 1e-14 to 0.1.
    #[must_use]
    pub fn tolerance(self, relative: f64, absolute: f64) -> Self {
        Self { tolerance: Tolerance { relative, absolute }, ..self }
    }

    /// The equations, with their parameters as they are now.
    pub fn equations(&self) -> &E {
        &self.equations
    }

    /// The variables at `now`. Reading them has no effect on the run.
    #[must_use]
    #[track_caller]
    pub fn at(&self, now: Time) -> Vec<f64> {
        self.check_reaches(now);
        let mut x = self.x.clone();
        if let Phase::Moving { curve, .. } = &self.phase {
            curve.at((now - self.time).ticks() as f64, &mut x);
        }
        x
    }

    /// The events that [`advance`](Self::advance) would give at `now`, for `output` to send.
    #[must_use]
    #[track_caller]
    pub fn events(&self, now: Time) -> &[E::Event] {
        self.check_reaches(now);
        match &self.phase {
            Phase::Moving { end, events, .. } if *end == now => events,
            _ => &self.events,
        }
    }

    /// When it must next be advanced. That is [`Time::NEVER`] while every rate is 0.
    #[must_use]
    pub fn due(&self) -> Time {
        match self.phase {
            Phase::Between { .. } => self.time,
            Phase::Moving { end, .. } => end,
            Phase::Resting => Time::NEVER,
        }
    }

    /// Lets the variables move from now on. Call it once, before anything else.
    #[track_caller]
    pub fn start(&mut self, cx: &mut Cx) {
        self.start_at(cx.now());
        cx.hold_until(self.due());
    }

    /// Gives the events that happen now, in the order of their thresholds, and schedules the model.
    /// If the solver fails, so does the run.
    #[track_caller]
    pub fn advance(&mut self, cx: &mut Cx) -> Vec<E::Event> {
        let events = self.advance_at(cx.now()).unwrap_or_else(|error| {
            cx.fail(error);
            Vec::new()
        });
        cx.hold_until(self.due());
        events
    }

    /// Changes the parameters or the variables, as they are now. The model is then due at once,
    /// with the events whose conditions this has made true.
    #[track_caller]
    pub fn change<R>(&mut self, cx: &mut Cx, change: impl FnOnce(&mut E, &mut [f64]) -> R) -> R {
        let result = self.change_at(cx.now(), change);
        cx.hold_until(self.due());
        result
    }

    /// As [`start`](Self::start), for code that has no `Cx` and waits until [`due`](Self::due) itself.
    #[track_caller]
    pub fn start_at(&mut self, now: Time) {
        assert!(matches!(self.phase, Phase::Between { .. }), "an `Ode` is started only once");
        self.time = now;
    }

    /// As [`advance`](Self::advance), for code that has no `Cx`.
    ///
    /// # Errors
    ///
    /// If a variable, a rate or a threshold is not a number, no step meets the tolerance, or an
    /// event repeats without end.
    #[track_caller]
    pub fn advance_at(&mut self, now: Time) -> Result<Vec<E::Event>, SolveError> {
        if now < self.due() {
            return Ok(Vec::new());
        }
        self.move_to(now);
        // The step after an event waits until the model has answered it: the rates as they are may
        // have no meaning past the threshold.
        if let (Phase::Between { next_length }, []) = (&self.phase, &self.events[..]) {
            self.phase = self.take_step(*next_length)?;
        } else {
            self.check_crowding()?;
        }
        Ok(std::mem::take(&mut self.events))
    }

    /// As [`change`](Self::change), for code that has no `Cx`.
    #[track_caller]
    pub fn change_at<R>(&mut self, now: Time, change: impl FnOnce(&mut E, &mut [f64]) -> R) -> R {
        self.move_to(now);
        self.phase = Phase::Between { next_length: None };
        let result = change(&mut self.equations, &mut self.x);
        let thresholds = Thresholds::at(&self.x, &self.equations);
        self.events.extend(thresholds.passed(&self.passed));
        self.passed = thresholds.passed(&[]);
        result
    }

    #[track_caller]
    fn check_reaches(&self, now: Time) {
        let (from, due) = (self.time, self.due());
        assert!(now >= from, "an `Ode` that has reached time {from} cannot go back to {now}");
        assert!(
            now <= due,
            "an `Ode` was due at time {due} and was not advanced; call its `start` in `start` and \
             its `advance` in `internal`, and leave the hold to it"
        );
    }

    #[track_caller]
    fn move_to(&mut self, now: Time) {
        self.check_reaches(now);
        if let Phase::Moving { curve, end, next_length, passed, events } = &mut self.phase {
            curve.at((now - self.time).ticks() as f64, &mut self.x);
            if now == *end {
                std::mem::swap(&mut self.passed, passed);
                self.events.append(events);
                self.recent.retain(|(time, _)| (now - *time).ticks() < CROWDED_TICKS);
                self.recent.extend(self.events.iter().map(|event| (now, event.clone())));
            }
            self.phase = Phase::Between { next_length: Some(*next_length) };
        }
        self.time = now;
    }

    /// Solves ahead, as far as one step or the first crossing in it.
    fn take_step(&self, length: Option<i64>) -> Result<Phase<E::Event>, SolveError> {
        let Self { equations, tolerance, x, .. } = self;
        let longest = Time::NEVER.ticks() - self.time.ticks();
        let solve = |length| solver::step(equations, x, tolerance.checked()?, length, longest);
        let step = solve(length)?;
        let start = Thresholds::at(x, equations);
        if let Some(event) = start.undefined() {
            return Err(SolveError(format!("the value or the threshold of `{event:?}` is NaN")));
        }
        let Some(mut step) = step else { return Ok(Phase::Resting) };

        let mut x = x.clone();
        let mut sample = |curve: &Curve, ticks| {
            curve.at(ticks, &mut x);
            Thresholds::at(&x, equations)
        };
        let mut next_length = step.next_length;
        match search(&start, step.length, |ticks| sample(&step.curve, ticks)) {
            Search::Clear(stretch) => next_length = next_length.min(stretch.saturating_mul(GROWTH)),
            // Inside a step the curve is less exact than at its end, and may dip past a threshold
            // that the solution only approaches. So a step that ends there decides.
            Search::Crossing(tick) => {
                next_length = next_length.min(step.length);
                step = solve(Some(tick))?.unwrap_or(step);
            }
        }
        let Accepted { curve, length, .. } = step;
        let at_end = sample(&curve, length as f64);
        let (passed, events) = (at_end.passed(&[]), at_end.passed(&self.passed));
        let end =
            if length == longest { Time::NEVER } else { self.time + Time::new(1e-9) * length };
        Ok(Phase::Moving { curve, end, next_length, passed, events })
    }

    fn check_crowding(&self) -> Result<(), SolveError> {
        let mut counts = FxHashMap::default();
        for (_, event) in &self.recent {
            if *counts.entry(event).and_modify(|count| *count += 1).or_insert(1) == CROWDED_EVENTS {
                return Err(SolveError(format!(
                    "`{event:?}` has happened {CROWDED_EVENTS} times in {CROWDED_TICKS} ticks; let \
                     the motion come to rest, or set opposite thresholds apart, or use a smaller \
                     unit of time"
                )));
            }
        }
        Ok(())
    }
}

/// Shows the variables as of the latest step or change, which is what a trace needs.
impl<E: Equations + fmt::Debug> fmt::Debug for Ode<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ode").field(&self.equations).field(&self.x).finish()
    }
}
