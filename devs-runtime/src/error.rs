//! What a run returns when it cannot go on.

use crate::Time;
use crate::wording::debug_as_display;
use std::fmt;

/// A failed run: which model, when, and why.
///
/// `Debug` prints the same sentence as `Display`, so `?` in `main` reads well.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(ConstantGenerator::new("tick", 1));
/// sim.feed(2.5, |input| input.dt.push(Time::ZERO))?;
/// let error = sim.run_until(10).unwrap_err();
/// assert_eq!((error.path(), error.time()), ("ConstantGenerator", Time::new(2.5)));
/// assert_eq!(error.cause(), "invalid dt: it must be positive, and is 0");
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    path: String,
    time: Time,
    cause: String,
}

impl Error {
    #[cold]
    pub(crate) fn new(path: impl fmt::Display, time: Time, cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { path: path.to_string(), time, cause: cause.to_string() }))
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
