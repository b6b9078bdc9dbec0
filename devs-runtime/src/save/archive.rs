//! One walk over a model's fields, which either writes them down or fills them in.

use super::{Data, Earlier, Record, SaveError, Values};
use crate::Time;
use serde::Serialize;
use std::fmt::Display;
use wildmatch::WildMatch;

/// What a model's fields are written to, or filled from.
pub struct Archive<'a> {
    direction: Direction<'a>,
    /// Of the model being visited. It is empty for the root.
    path: String,
    fault: Option<SaveError>,
}

enum Direction<'a> {
    Writing { records: Vec<Record>, trusted: Vec<WildMatch> },
    Reading { record: &'a Record, rest: &'a [Record], now: Time },
}

impl<'a> Archive<'a> {
    /// Gives a record for each model that `walk` enters.
    pub(crate) fn write(
        trusted: &[&str],
        walk: impl FnOnce(&mut Self),
    ) -> Result<Vec<Record>, SaveError> {
        let trusted = trusted.iter().map(|pattern| WildMatch::new(pattern)).collect();
        match Self::walk(Direction::Writing { records: Vec::new(), trusted }, walk)? {
            Direction::Writing { records, .. } => Ok(records),
            Direction::Reading { .. } => unreachable!("an archive keeps its direction"),
        }
    }

    /// `records` must fit the models that `walk` enters.
    pub(crate) fn read(
        records: &'a [Record],
        now: Time,
        walk: impl FnOnce(&mut Self),
    ) -> Result<(), SaveError> {
        Self::walk(Direction::Reading { record: &records[0], rest: records, now }, walk).map(drop)
    }

    fn walk(
        direction: Direction<'a>,
        walk: impl FnOnce(&mut Self),
    ) -> Result<Direction<'a>, SaveError> {
        let mut archive = Self { direction, path: String::new(), fault: None };
        walk(&mut archive);
        archive.fault.map_or(Ok(archive.direction), Err)
    }

    /// Visits a model. `name` is empty for the root.
    pub(crate) fn model(
        &mut self,
        name: &str,
        (model, version): (&str, u32),
        wires: Option<u64>,
        fields: impl FnOnce(&mut Self),
    ) {
        let parent = self.path.len();
        self.path = qualified(&self.path, name);
        match &mut self.direction {
            Direction::Writing { records, .. } => {
                let (path, model) = (self.path.clone(), model.to_owned());
                records.push(Record { path, model, version, wires, ..Record::default() });
            }
            Direction::Reading { record, rest, .. } => (*record, *rest) = (&rest[0], &rest[1..]),
        }
        fields(self);
        self.path.truncate(parent);
    }

    /// Calls `upgrade` if the model that has just been read was saved before `version`.
    pub(crate) fn upgrade_to(
        &mut self,
        version: u32,
        upgrade: impl FnOnce(&Earlier<'_>) -> Result<(), SaveError>,
    ) {
        if let Direction::Reading { record, now, .. } = self.direction
            && record.version < version
            && self.fault.is_none()
        {
            self.fault = upgrade(&Earlier { record, now }).err();
        }
    }

    pub(crate) fn state<T: Data>(&mut self, name: &str, value: &mut T) {
        let outcome = match &mut self.direction {
            Direction::Writing { records, .. } => readable_text(value).map(|text| {
                insert(records, |record| &mut record.state, name, text);
            }),
            Direction::Reading { record, .. } => match record.value(name) {
                Some(text) => parse(text).map(|saved| *value = saved),
                // It is an input that was not fed, or a field that a later version added.
                None => Ok(()),
            },
        };
        outcome.unwrap_or_else(|cause| self.refuse(name, cause));
    }

    pub(crate) fn parameter(&mut self, name: &str, value: &impl Serialize) {
        if let Direction::Writing { records, .. } = &mut self.direction {
            match ron::to_string(value) {
                Ok(text) => insert(records, |record| &mut record.parameters, name, text),
                Err(cause) => self.refuse(name, cause),
            }
        }
    }

    /// A parameter that can be compared but not restored, which a RON comment stands for.
    pub(crate) fn described(&mut self, name: &str, description: impl Display) {
        if let Direction::Writing { records, .. } = &mut self.direction {
            insert(records, |record| &mut record.parameters, name, format!("// {description}"));
        }
    }

    /// A parameter that the run may have changed unseen.
    pub(crate) fn doubtful(&mut self, name: &str, doubt: &str) {
        let Direction::Writing { trusted, .. } = &self.direction else { return };
        let field = qualified(&self.path, name);
        if !trusted.iter().any(|pattern| pattern.matches(&field)) {
            let remedy =
                format!("if the run never changes it, use `snapshot_trusting(&[{field:?}])`");
            self.refuse(name, format_args!("{doubt}; {remedy}"));
        }
    }

    /// The first refusal is the one reported.
    pub(crate) fn refuse(&mut self, name: &str, cause: impl Display) {
        let action = match self.direction {
            Direction::Writing { .. } => "save",
            Direction::Reading { .. } => "restore",
        };
        let field = qualified(&self.path, name);
        self.fault
            .get_or_insert_with(|| SaveError::new(format!("cannot {action} `{field}`: {cause}")));
    }
}

impl Record {
    /// A parameter serves too, so that a file outlives the marking of that field as state.
    pub(super) fn value(&self, name: &str) -> Option<&String> {
        self.state.get(name).or(self.parameters.get(name))
    }
}

pub(super) fn qualified(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
}

fn insert(records: &mut [Record], part: fn(&mut Record) -> &mut Values, name: &str, text: String) {
    let record = records.last_mut().expect("fields belong to a model");
    part(record).insert(name.to_owned(), text);
}

/// What would not load is refused now, while the run is still there.
fn readable_text<T: Data>(value: &T) -> Result<String, String> {
    let text = ron::to_string(value).map_err(|error| error.to_string())?;
    parse::<T>(&text).map_err(|cause| format!("it could not be read back: {cause}"))?;
    Ok(text)
}

pub(super) fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    ron::from_str(text).map_err(|error| error.code.to_string())
}
