//! The text that stands for one field's value: plain RON or, if that cannot hold it, its [`Value`].

use super::value::{MAX_DEPTH, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::error::Error;

const TYPED: &str = "/* typed */";

/// Gives the `Debug` text of a value, if its type has one.
pub type Describe<T> = Option<fn(&T) -> String>;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Calls what reads or writes values, on a stack that the deepest value fits in a debug build.
pub(crate) fn with_room_for_values<T>(call: impl FnOnce() -> T) -> T {
    const BYTES: usize = 64 << 20;
    stacker::maybe_grow(BYTES, BYTES, call)
}

fn ron() -> ron::Options {
    // RON counts several levels for each of a `Value`.
    ron::Options::default().with_recursion_limit(8 * MAX_DEPTH)
}

fn typed(tree: &Value) -> Outcome<String> {
    Ok(format!("{TYPED}{}", ron().to_string(tree)?))
}

pub(crate) fn write(value: &impl Serialize) -> Outcome<String> {
    ron().to_string(value).or_else(|_| typed(&Value::of(value)?))
}

pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Outcome<T> {
    Ok(match text.strip_prefix(TYPED) {
        Some(tree) => ron().from_str::<Value>(tree).map_err(|error| error.code)?.read()?,
        None => ron().from_str(text).map_err(|error| error.code)?,
    })
}

/// Writes `value` and reads it back, so that what would not be restored is refused while the run
/// is still there. The flag says whether the copy is another variant of an untagged enum.
pub(crate) fn write_checked<T>(value: &T, describe: Describe<T>) -> Outcome<(String, bool)>
where
    T: Serialize + DeserializeOwned,
{
    let tree = Value::of(value)?;
    let needs_types = tree.needs_types_to_read::<T>();
    let text = if needs_types { typed(&tree) } else { write(value) }?;
    let copy: T = read(&text).map_err(|cause| format!("it could not be read back: {cause}"))?;
    // Serde does not say which untagged variant it wrote, but `Debug` or the types in it do.
    let is_other_variant = needs_types
        && (names_in(&text) != names_in(&typed(&Value::of(&copy)?)?)
            || describe.is_some_and(|of| names_in(&of(value)) != names_in(&of(&copy))));
    Ok((text, is_other_variant))
}

/// The names of types and variants, sorted because the order of a hash map is arbitrary.
fn names_in(text: &str) -> Vec<&str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let mut names: Vec<_> = words.filter(|word| word.starts_with(char::is_uppercase)).collect();
    names.sort_unstable();
    names
}
