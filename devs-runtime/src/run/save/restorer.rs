//! Fills each model's fields from its record.

use super::{Contents, Earlier, Future, Record, SaveError, SaveFields};
use crate::base::saved::qualified;
use crate::base::saved::text::with_room_for_values;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::LazyLock;

/// What [`SaveFields::restore`] reads from.
pub struct Restorer<'a> {
    /// Of the model being restored.
    saved: Earlier<'a>,
    contents: &'a Contents,
    /// Of the models still to come.
    rest: &'a [Record],
    future: Option<Future>,
    /// This pass gives the populations their members, before the model is known to fit.
    pub(super) only_builds_members: bool,
    /// The type of the model being restored, as it was saved.
    pub(super) model: &'a str,
    /// The name, within the model, of the part being restored.
    field: String,
    /// The first is the one reported.
    refusal: Option<SaveError>,
}

impl<'a> Restorer<'a> {
    /// Restores the part that was saved under `name`. One that the model's earlier
    /// [version](crate::Atomic::VERSION) did not have stays as it is.
    pub fn state(&mut self, name: &str, value: &mut impl SaveFields) {
        let outer = self.field.len();
        self.field = qualified(&self.field, name);
        value.restore(self);
        self.field.truncate(outer);
    }

    /// `records` must fit the models that `walk` enters.
    pub(crate) fn run(
        records: &'a [Record],
        contents: &'a Contents,
        future: Option<Future>,
        walk: impl FnOnce(&mut Self),
    ) -> Result<(), SaveError> {
        let saved = records[0].view(contents);
        let mut restorer = Self {
            saved,
            contents,
            rest: records,
            future,
            model: "",
            only_builds_members: false,
            field: String::new(),
            refusal: None,
        };
        with_room_for_values(|| walk(&mut restorer));
        restorer.refusal.map_or(Ok(()), Err)
    }

    /// Builds the members of the populations in a fresh model, and restores nothing.
    pub(crate) fn build_members(
        contents: &'a Contents,
        walk: impl FnOnce(&mut Self),
    ) -> Result<(), SaveError> {
        if contents.models.is_empty() {
            return Ok(());
        }
        Self::run(&contents.models, contents, None, |restorer| {
            restorer.only_builds_members = true;
            walk(restorer);
        })
    }

    /// A model that does not fit may have more parts than there are records.
    pub(super) fn enter_next_model(&mut self) {
        static NONE: LazyLock<Record> = LazyLock::new(Record::default);
        let record = self.rest.split_off_first().unwrap_or(&NONE);
        (self.saved, self.model) = (record.view(self.contents), &record.model);
    }

    /// Calls `upgrade` if the atomic model that has just been read was saved before `version`.
    pub(super) fn upgrade_to(
        &mut self,
        version: u32,
        upgrade: impl FnOnce(&Earlier<'_>) -> Result<(), SaveError>,
    ) {
        if self.saved.version() < version && self.refusal.is_none() {
            self.refusal = upgrade(&self.saved).err();
        }
    }

    pub(super) fn value<T: Serialize + DeserializeOwned>(&mut self, value: &mut T) {
        // Without one, it is an input that was not fed, or a field that a later version added.
        if self.saved.text_of(&self.field).is_some() && self.refusal.is_none() {
            self.refusal = self.read().map(|saved| *value = saved).err();
        }
    }

    fn read<T: Serialize + DeserializeOwned>(&self) -> Result<T, SaveError> {
        let saved = self.saved.get(&self.field)?;
        let Some(future) = self.future else { return Ok(saved) };
        future.of(saved).map_err(|cause| self.saved.refusal(&self.field, cause))
    }
}
