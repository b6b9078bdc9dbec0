//! What saving and restoring return when they refuse.

use crate::base::wording::debug_as_display;
use std::fmt;

/// Why a simulation cannot be saved, or a snapshot cannot be loaded or restored.
///
/// `Debug` prints the same sentence as `Display`, so `?` in `main` reads well.
#[derive(Clone, PartialEq, Eq)]
pub struct SaveError(String);

impl SaveError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

debug_as_display!(SaveError);

impl std::error::Error for SaveError {}
