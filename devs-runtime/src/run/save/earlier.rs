//! A model's fields as an earlier version of that model saved them.

use super::fields::qualified;
use super::{Contents, Record, SaveError, text};
use crate::Time;
use serde::de::DeserializeOwned;

/// What a snapshot holds of a model whose [`VERSION`](crate::Atomic::VERSION) has since risen.
///
/// [`Atomic::upgrade`](crate::Atomic::upgrade) is handed one, and has an example.
pub struct Earlier<'a> {
    pub(super) record: &'a Record,
    pub(super) saved: &'a Contents,
}

impl Earlier<'_> {
    /// The version that was saved.
    #[must_use]
    pub fn version(&self) -> u32 {
        self.record.version
    }

    /// The simulated time of the snapshot.
    #[must_use]
    pub fn now(&self) -> Time {
        self.saved.now
    }

    /// The time from which the saved statistics count: the end of the warm-up once that has come,
    /// and otherwise 0.
    #[must_use]
    pub fn measured_from(&self) -> Time {
        if self.saved.is_warming_up { Time::ZERO } else { self.saved.warm_up }
    }

    /// The saved value of a field.
    ///
    /// # Errors
    ///
    /// If no field of that name was saved, or its value is not a `T`.
    pub fn get<T: DeserializeOwned>(&self, field: &str) -> Result<T, SaveError> {
        match self.record.value(field) {
            Some(saved) => text::read(saved).map_err(|cause| self.refusal(field, cause)),
            None => Err(self.refusal(field, "the snapshot has no value for it")),
        }
    }

    pub(super) fn refusal(&self, field: &str, cause: impl std::fmt::Display) -> SaveError {
        SaveError::new(format!("cannot restore `{}`: {cause}", qualified(&self.record.path, field)))
    }
}
