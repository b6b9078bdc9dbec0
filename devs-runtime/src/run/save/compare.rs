//! Whether a snapshot belongs to a model.

use super::{Record, SaveError};
use crate::base::saved::qualified;
use crate::base::wording::clipped;

/// `built` describes a fresh model that has just started.
pub(crate) fn check_fit(saved: &[Record], built: &[Record]) -> Result<(), SaveError> {
    let pairs = || saved.iter().zip(built);
    let difference = (0..saved.len().max(built.len()))
        .find_map(|place| other_model(saved.get(place), built.get(place)))
        .or_else(|| pairs().find_map(|(saved, built)| other_fields(saved, built)))
        .or_else(|| pairs().find_map(|(saved, built)| other_table(saved, built)));
    match difference {
        None => Ok(()),
        Some(how) => Err(SaveError::new(format!("the snapshot is of another model: {how}"))),
    }
}

fn other_model(saved: Option<&Record>, built: Option<&Record>) -> Option<String> {
    let [saved, built] = [saved, built].map(|record| record.map_or("no more".to_owned(), name));
    (saved != built).then(|| format!("it has {saved} where this has {built}"))
}

fn name(record: &Record) -> String {
    match record.path.as_str() {
        "" => format!("the root `{}`", record.model),
        path => format!("`{path}: {}`", record.model),
    }
}

fn other_fields(saved: &Record, built: &Record) -> Option<String> {
    if saved.wires != built.wires || saved.clock.is_some() == built.wires.is_some() {
        return Some(format!("{} has other wires", name(built)));
    }
    if saved.version > built.version {
        return Some(format!("it has a later version of {}", name(built)));
    }
    let (field, is_earlier) = (|name| qualified(&built.path, name), saved.version < built.version);
    if !is_earlier {
        if let Some(name) = saved.state.keys().find(|name| !built.state.contains_key(*name)) {
            return Some(format!("it has the state `{}`, which this lacks", field(name)));
        }
        if let Some(name) = built.state.keys().find(|name| saved.value(name).is_none()) {
            return Some(format!("it lacks the state `{}`", field(name)));
        }
    }
    // A setting that an earlier version did not have must be left unset.
    let is_unset = |ours: &str| ["None", "// None", "false"].contains(&ours);
    let (name, ours) = built.parameters.iter().find(|(name, ours)| match saved.value(name) {
        Some(theirs) => theirs != *ours,
        None => !(is_earlier && is_unset(ours)),
    })?;
    let Some(theirs) = saved.value(name) else {
        return Some(format!("it lacks the parameter `{}`", field(name)));
    };
    Some(format!(
        "the parameter `{}` is {} in it and {} here; if the run changes that field, mark it \
         `#[save(as_state)]`",
        field(name),
        excerpt(theirs),
        excerpt(ours)
    ))
}

fn other_table(saved: &Record, built: &Record) -> Option<String> {
    let (name, _) = built
        .checksums
        .iter()
        .find(|(name, ours)| saved.checksums.get(*name).is_some_and(|theirs| theirs != *ours))?;
    Some(format!("the parameter `{}` has a table with other values", qualified(&built.path, name)))
}

fn excerpt(value: &str) -> String {
    format!("`{}`", clipped(value.trim_start_matches("// "), 80))
}
