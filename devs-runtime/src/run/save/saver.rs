//! Writes a record of each model's fields.

use super::{Record, SaveError, SaveFields};
use crate::base::saved::qualified;
use crate::base::saved::text::{self, Describe, with_room_for_values};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::{Debug, Display};
use wildmatch::WildMatch;

/// What [`SaveFields::save`] writes to.
///
/// A part's name is joined to that of its field: `rule.next`, or `stages[2]` for the name `[2]`.
pub struct Saver {
    /// The last is that of the model whose fields are being saved.
    records: Vec<Record>,
    trusted: Vec<WildMatch>,
    /// Of the model being saved. It is empty for the root.
    path: String,
    /// The name, within that model, of the part being saved.
    field: String,
    /// The first is the one reported.
    refusal: Option<SaveError>,
}

impl Saver {
    /// Saves a part that the run changes.
    pub fn state(&mut self, name: &str, value: &impl SaveFields) {
        self.within(name, |saver| value.save(saver));
    }

    /// Saves a part that the run does not change. Restoring refuses a model in which it differs.
    pub fn parameter(&mut self, name: &str, value: &impl Serialize) {
        match text::write(value) {
            Ok(text) => self.insert_parameter(name, text),
            Err(cause) => self.refuse(name, cause),
        }
    }

    /// Notes an `FnMut`, given without its `Box`. If it captures anything, saving is refused unless
    /// it is [trusted](crate::Simulation::snapshot_trusting).
    pub fn closure<F: ?Sized>(&mut self, name: &str, closure: &F) {
        self.unseen(name);
        if size_of_val(closure) > 0 {
            let doubt = "it holds or captures values that it may change, and is not `Serialize`, \
                         `Debug` or `Fn`; if the run never changes it";
            self.refuse_unless_trusted(name, doubt);
        }
    }

    #[doc(hidden)]
    pub fn __state<T: SaveFields>(&mut self, name: &str, value: &T, describe: Describe<T>) {
        self.within(name, |saver| value.__save_described(saver, describe));
    }

    /// Gives a record for each model that `walk` enters.
    pub(crate) fn run(
        trusted: &[&str],
        walk: impl FnOnce(&mut Self),
    ) -> Result<Vec<Record>, SaveError> {
        let trusted = trusted.iter().map(|pattern| WildMatch::new(pattern)).collect();
        let (records, path, field, refusal) = Default::default();
        let mut saver = Self { records, trusted, path, field, refusal };
        with_room_for_values(|| walk(&mut saver));
        saver.refusal.map_or(Ok(saver.records), Err)
    }

    /// Enters a model. `name` is empty for the root.
    pub(super) fn model(&mut self, name: &str, record: Record, fields: impl FnOnce(&mut Self)) {
        let parent = self.path.len();
        self.path = qualified(&self.path, name);
        self.records.push(Record { path: self.path.clone(), ..record });
        fields(self);
        self.path.truncate(parent);
    }

    fn within(&mut self, name: &str, save: impl FnOnce(&mut Self)) {
        let outer = self.field.len();
        self.field = qualified(&self.field, name);
        save(self);
        self.field.truncate(outer);
    }

    pub(super) fn value<T: Serialize + DeserializeOwned>(
        &mut self,
        value: &T,
        describe: Describe<T>,
    ) {
        match text::write_checked(value, describe) {
            Ok((text, is_other_variant)) => {
                let field = self.field.clone();
                self.record().state.insert(field, text);
                if is_other_variant {
                    let doubt = "it would be restored as something else, as happens when two \
                                 variants of an untagged enum look alike; give the enum a tag or, \
                                 if the difference does not matter";
                    self.refuse_unless_trusted("", doubt);
                }
            }
            Err(cause) => self.refuse("", cause),
        }
    }

    /// A parameter that can be compared but not restored, which a RON comment stands for.
    pub(super) fn described(&mut self, name: &str, value: &dyn Debug) {
        // The `-` flag makes a `Dist` print all of its table.
        let (short, full) = (format!("// {value:?}"), format!("// {value:-?}"));
        if full != short {
            let field = qualified(&self.field, name);
            self.record().checksums.insert(field, crc32fast::hash(full.as_bytes()));
        }
        self.insert_parameter(name, short);
    }

    /// A parameter of which only its presence can be compared.
    pub(super) fn unseen(&mut self, name: &str) {
        self.insert_parameter(name, "// unseen".to_owned());
    }

    fn insert_parameter(&mut self, name: &str, text: String) {
        let field = qualified(&self.field, name);
        self.record().parameters.insert(field, text);
    }

    pub(super) fn record(&mut self) -> &mut Record {
        self.records.last_mut().expect("fields belong to a model")
    }

    fn refuse_unless_trusted(&mut self, name: &str, doubt: &str) {
        let field = self.full_name(name);
        if !self.trusted.iter().any(|pattern| pattern.matches(&field)) {
            self.refuse(name, format_args!("{doubt}, use `snapshot_trusting(&[{field:?}])`"));
        }
    }

    pub(super) fn refuse(&mut self, name: &str, cause: impl Display) {
        let field = self.full_name(name);
        self.refusal
            .get_or_insert_with(|| SaveError::new(format!("cannot save `{field}`: {cause}")));
    }

    fn full_name(&self, name: &str) -> String {
        qualified(&self.path, &qualified(&self.field, name))
    }
}
