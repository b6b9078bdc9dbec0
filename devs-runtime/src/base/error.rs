//! What a run returns when it cannot go on.

use crate::base::wording::debug_as_display;
use crate::{Time, TimeError};
use std::fmt;

/// A failed run: which model, when, and why.
///
/// `Debug` prints the same sentence as `Display`, so `?` in `main` reads well.
///
/// ```
/// use devs_runtime::{ErrorKind, prelude::*};
///
/// let mut sim = Simulation::new(ConstantGenerator::new("tick", 1));
/// sim.feed(2.5, |input| input.dt.push(Time::ZERO))?;
/// let error = sim.run_until(10).unwrap_err();
/// assert_eq!((error.path(), error.time()), ("ConstantGenerator", Time::new(2.5)));
/// assert_eq!(error.kind(), ErrorKind::Model);
/// assert_eq!(error.cause(), "invalid dt: it must be positive, and is 0");
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    path: String,
    time: Time,
    cause: String,
}

/// The sort of fault that an [`Error`] reports. Match on this, since the wording may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A model failed the run itself, as with [`Cx::fail`](crate::Cx::fail) on a bad setting or input.
    Model,
    /// A delay, a deadline, a limit or the time of an input was NaN, negative or in the past.
    InvalidTime,
    /// Rounding to ticks would skew the results.
    Rounding,
    /// Time stood still for too many steps or messages.
    ZeroDelayLoop,
    /// Models wait for each other in a cycle.
    Deadlock,
    /// A wire is wrong or missing, or the model is past a limit on its size.
    Structure,
    /// A model or a wire's `map` panicked.
    Panic,
    /// The observer failed or panicked.
    Observer,
    /// A paced run was asked for on a target that has no wall clock.
    NoWallClock,
}

impl ErrorKind {
    pub(crate) fn of(error: TimeError) -> Self {
        match error {
            TimeError::Rounded(_) | TimeError::Drifted(_) => Self::Rounding,
            _ => Self::InvalidTime,
        }
    }
}

impl Error {
    #[cold]
    pub(crate) fn new(
        kind: ErrorKind,
        path: impl fmt::Display,
        time: Time,
        cause: impl fmt::Display,
    ) -> Self {
        Self(Box::new(Details { kind, path: path.to_string(), time, cause: cause.to_string() }))
    }

    pub(crate) fn add_to_cause(&mut self, more: &str) {
        self.0.cause += more;
    }

    /// The sort of fault.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The model at fault, such as `shop.stage[2]`. The root goes by the name of its type.
    #[must_use]
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// The simulated time of the fault.
    #[must_use]
    pub fn time(&self) -> Time {
        self.0.time
    }

    /// What went wrong, without the path and the time.
    #[must_use]
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` at time {}: {}", self.path(), self.time(), self.cause())
    }
}

debug_as_display!(Error);

impl std::error::Error for Error {}
