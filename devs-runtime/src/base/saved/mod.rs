//! One field's value as the text that a snapshot holds, and the error for when that fails.

mod error;
pub mod text;
pub mod value;

pub use error::SaveError;

/// Fields by name, each as RON text, since only the model knows their types.
pub(crate) type Values = std::collections::BTreeMap<String, String>;

/// Joins the path of a model or a field to the name of a part, which may be an `[index]`.
pub(crate) fn qualified(path: &str, name: &str) -> String {
    let needs_dot = !(path.is_empty() || name.is_empty() || name.starts_with('['));
    format!("{path}{}{name}", if needs_dot { "." } else { "" })
}

/// The path under which a model is saved. That of the root is empty.
pub(crate) fn path_in_snapshot(path: &crate::Path<'_>) -> String {
    if path.is_root() { String::new() } else { path.to_string() }
}
