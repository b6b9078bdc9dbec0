//! A model's fields as an earlier version of that model saved them.

use crate::Time;
use crate::base::saved::{SaveError, Values, qualified, text};
use serde::de::DeserializeOwned;

/// What a snapshot holds of a model whose [`VERSION`](crate::Atomic::VERSION) has since risen.
///
/// [`Atomic::upgrade`](crate::Atomic::upgrade) is handed one, and has an example.
pub struct Earlier<'a> {
    pub(crate) path: &'a str,
    pub(crate) version: u32,
    /// The state and the parameters.
    pub(crate) fields: [&'a Values; 2],
    pub(crate) now: Time,
    pub(crate) deadline: Time,
    pub(crate) measured_from: Time,
}

impl Earlier<'_> {
    /// The version that was saved.
    #[must_use]
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The simulated time of the snapshot.
    #[must_use]
    pub fn now(&self) -> Time {
        self.now
    }

    /// The model's pending deadline, as [`Cx::deadline`](crate::Cx::deadline) gives it.
    #[must_use]
    pub fn deadline(&self) -> Time {
        self.deadline
    }

    /// The time from which the saved statistics count: the end of the warm-up once that has come,
    /// and otherwise 0.
    #[must_use]
    pub fn measured_from(&self) -> Time {
        self.measured_from
    }

    /// The saved value of a field.
    ///
    /// # Errors
    ///
    /// If no field of that name was saved, or its value is not a `T`.
    pub fn get<T: DeserializeOwned>(&self, field: &str) -> Result<T, SaveError> {
        match self.text_of(field) {
            Some(saved) => text::read(saved).map_err(|cause| self.refusal(field, cause)),
            None => Err(self.refusal(field, "the snapshot has no value for it")),
        }
    }

    pub(crate) fn text_of(&self, field: &str) -> Option<&String> {
        self.fields.iter().find_map(|fields| fields.get(field))
    }

    pub(crate) fn refusal(&self, field: &str, cause: impl std::fmt::Display) -> SaveError {
        SaveError::new(format!("cannot restore `{}`: {cause}", qualified(self.path, field)))
    }
}
