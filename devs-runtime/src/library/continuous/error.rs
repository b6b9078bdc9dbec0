//! Why the equations cannot be followed further.

use std::fmt;

/// A failure of the solver, from [`Ode::advance_at`](super::Ode::advance_at).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolveError(pub(super) String);

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the equations cannot be solved: {}", self.0)
    }
}

impl std::error::Error for SolveError {}
