//! What every model shares during a step.

use crate::base::hint::unlikely;
use crate::engine::Tracker;
use crate::engine::agendas::Due;
use crate::engine::guards::{Accounts, Culprit};
use crate::engine::structure::Survey;
use crate::model::observer::Endpoint;
use crate::model::port::PortSet;
use crate::model::{Request, Requests};
use crate::{Cx, Error, ErrorKind, Observer, Path, Time};
use std::fmt::{Debug, Display};

/// What the engine hands down the tree of models. One of these lasts for the whole run.
pub struct Step<O> {
    pub(crate) run: Run,
    pub(crate) tracker: Tracker<O>,
}

/// The state of the run, apart from its observer.
pub struct Run {
    pub(crate) due: Due,
    pub(crate) now: Time,
    pub(crate) seed: u64,
    pub(crate) replication: u64,
    /// When the statistics were last reset.
    pub(crate) measured_from: Time,
    /// All the limits of the `LoopGuard` follow from this.
    pub(crate) max_steps_per_instant: u64,
    /// Whether no model has called `settle` since the last settling step began.
    pub(crate) settle_was_not_called: bool,
    /// Whether every model in the present settling step is there by `settle_last`.
    pub(crate) is_settled: bool,
    pub(crate) survey: Survey,
    /// Those in populations are not counted.
    pub(crate) atomic_models: u64,
    /// The living members of all the populations.
    pub(crate) members: usize,
    pub(crate) max_members: usize,
    /// The work still allowed in this step; see `LoopGuard`.
    pub(crate) budget: i64,
    /// Set by a stop and by an error.
    pub(crate) interrupted: bool,
    /// The main loop takes steps that are due before this. An interruption sets it to 0, so that
    /// the loop needs no second check.
    horizon: Due,
    pub(crate) error: Option<Error>,
    /// The clocks that take the place of `start` in a restored run, by each model's path.
    #[cfg(feature = "serde")]
    pub(crate) resumed: rustc_hash::FxHashMap<String, super::drivers::Clock>,
    pub(crate) rounding: Accounts,
    /// Set while a panic unwinds.
    pub(crate) culprit: Culprit,
    /// Whether `error` already tells of a failure of the observer.
    pub(crate) observer_has_failed: bool,
    #[cfg(feature = "study")]
    pub(crate) log: Option<crate::model::LogSink>,
    /// The end of the warm-up if there is a `log`, and otherwise never.
    #[cfg(feature = "study")]
    pub(crate) logs_from: Time,
}

impl Run {
    pub(crate) fn new() -> Self {
        Self {
            due: Due::at(Time::ZERO),
            now: Time::ZERO,
            seed: 0,
            replication: 0,
            measured_from: Time::ZERO,
            max_steps_per_instant: 1_000_000,
            settle_was_not_called: true,
            is_settled: false,
            survey: Survey::default(),
            atomic_models: 0,
            members: 0,
            max_members: 1_000_000,
            budget: 0,
            interrupted: false,
            horizon: Due::at(Time::ZERO),
            error: None,
            #[cfg(feature = "serde")]
            resumed: Default::default(),
            rounding: Accounts::default(),
            culprit: Culprit::default(),
            observer_has_failed: false,
            #[cfg(feature = "study")]
            log: None,
            #[cfg(feature = "study")]
            logs_from: Time::NEVER,
        }
    }

    /// The saved clock of a model, while a restored run is starting.
    #[cfg(feature = "serde")]
    #[inline(always)]
    pub(crate) fn resumed_clock(&mut self, path: &Path<'_>) -> Option<super::drivers::Clock> {
        let mut clock = None;
        if !self.resumed.is_empty() {
            path.rarely(|path| {
                clock = self.resumed.remove(&crate::base::saved::path_in_snapshot(&path));
            });
        }
        clock
    }

    /// Makes the main loop return when this step is complete.
    pub(crate) fn stop(&mut self) {
        (self.interrupted, self.horizon) = (true, Due::at(Time::ZERO));
    }

    #[inline(always)]
    pub(crate) fn go_on_before(&mut self, horizon: Due) {
        if !self.interrupted {
            self.horizon = horizon;
        }
    }

    #[inline(always)]
    pub(crate) fn goes_on_to(&self, due: Due) -> bool {
        due < self.horizon
    }

    /// Comes straight after the model's call, where the compiler can see that there is seldom anything.
    #[inline(always)]
    pub(crate) fn attend_to(&mut self, cx: &mut Cx, path: &Path<'_>) {
        if cx.has_called_settle {
            self.settle_was_not_called = false;
        }
        let has_delays_to_count = self.rounding.any_is_in_doubt() && cx.long_delays > 0.0;
        if has_delays_to_count || !matches!(cx.requests, Requests::None) {
            unlikely();
            let (requests, long_delays) = (std::mem::take(&mut cx.requests), cx.long_delays);
            path.rarely(move |path| self.carry_out(requests, long_delays, path));
        }
    }

    #[cold]
    fn carry_out(&mut self, requests: Requests, long_delays: f64, path: Path<'_>) {
        requests.for_each(|request| match request {
            Request::Stop => self.stop(),
            Request::Fail(kind, cause) => self.fail(kind, path, &cause),
            #[cfg(feature = "study")]
            Request::Log(name, row) => {
                let logged =
                    self.log.as_ref().map(|log| log(name, self.now, &path.to_string(), &row));
                if let Some(Err(cause)) = logged {
                    self.fail(
                        ErrorKind::Model,
                        path,
                        &format_args!("cannot log to `{name}`: {cause}"),
                    );
                }
            }
            Request::CheckRounding(delay) => {
                if let Err(error) = self.rounding.open(path).enter(delay, long_delays, self.now) {
                    self.fail(ErrorKind::Rounding, path, &format_args!("invalid delay: {error}"));
                }
            }
        });
        self.rounding.review(path, long_delays, self.now);
    }

    /// Fails the run if all the wires of a required port end inside coupled models that drop its messages.
    #[inline(always)]
    pub(crate) fn check_arrival(&mut self, Endpoint { path, port, index }: Endpoint<'_>) {
        if self.survey.has_dead_ends() {
            unlikely();
            path.rarely(move |path| {
                if self.survey.is_dead_end(Endpoint { path, port, index }) {
                    self.fail_unwired(Endpoint { path, port, index });
                }
            });
        }
    }

    #[inline(always)]
    fn fail_unwired(&mut self, from: Endpoint<'_>) {
        let port = from.port_name();
        self.fail(
            ErrorKind::Structure,
            from.path,
            &format_args!("sent on the required port `{port}`, which no wire leaves"),
        );
    }

    /// The step goes on to its end. The first failure is the one reported.
    #[cold]
    pub(crate) fn fail(&mut self, kind: ErrorKind, path: Path<'_>, cause: &dyn Display) {
        self.stop();
        self.error.get_or_insert_with(|| Error::new(kind, path, self.now, cause));
    }
}

impl<O: Observer> Step<O> {
    /// Drops the messages on ports that no wire leaves.
    #[inline(always)]
    pub(crate) fn drop_unwired<P: PortSet>(&mut self, ports: &mut P, path: &Path<'_>) {
        if ports.is_empty() {
            return;
        }
        unlikely();
        if O::ACTIVE || O::COUNTS_DROPS || P::ANY_REQUIRED {
            ports.inspect(&mut |message| {
                let from = Endpoint { path: *path, port: message.port, index: message.index };
                self.tracker.depart(self.run.now, from, message.address, message.value);
                self.drop_message(from, message.required, Some(message.value));
            });
        }
        ports.clear();
    }

    /// Accounts for a message that has left `from` and has nowhere to go.
    #[inline(always)]
    pub(crate) fn drop_message(
        &mut self,
        from: Endpoint<'_>,
        required: bool,
        value: Option<&dyn Debug>,
    ) {
        self.tracker.dropped(self.run.now, from, value);
        if required {
            self.run.fail_unwired(from);
        }
    }
}
