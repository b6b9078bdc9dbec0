//! A model's fields as an earlier version of that model saved them.

use super::archive::{parse, qualified};
use super::{Record, SaveError};
use crate::Time;
use serde::de::DeserializeOwned;

/// What a snapshot holds of a model whose [`VERSION`](crate::Atomic::VERSION) has since risen.
///
/// [`Atomic::upgrade`](crate::Atomic::upgrade) is handed one, and has an example.
pub struct Earlier<'a> {
    pub(super) record: &'a Record,
    pub(super) now: Time,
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
        self.now
    }

    /// The saved value of a field.
    ///
    /// # Errors
    ///
    /// If no field of that name was saved, or its value is not a `T`.
    pub fn get<T: DeserializeOwned>(&self, field: &str) -> Result<T, SaveError> {
        let text = self.record.value(field).ok_or("the snapshot has no value for it".to_owned());
        text.and_then(|text| parse(text)).map_err(|cause| {
            let field = qualified(&self.record.path, field);
            SaveError::new(format!("cannot restore `{field}`: {cause}"))
        })
    }
}
