//! Numbers, names and errors as people read them.

/// Says that there is no `kind` called `name`, and which of `known` is most like it.
pub(crate) fn unknown(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = impl AsRef<str>>,
) -> String {
    let distance = |other: &str| strsim::damerau_levenshtein(name, other);
    match known.into_iter().min_by_key(|other| distance(other.as_ref())) {
        Some(nearest) => {
            format!("no {kind} is named `{name}`; the nearest is `{}`", nearest.as_ref())
        }
        None => format!("no {kind} is named `{name}`; there are none"),
    }
}

/// A value for people: about six significant digits, or `-` if it is missing.
pub(crate) fn rounded(value: Option<f64>) -> String {
    match value {
        None => "-".to_owned(),
        Some(value) if value != 0.0 && !(1e-4..1e15).contains(&value.abs()) => {
            format!("{value:.5e}")
        }
        Some(value) if value.abs() >= 1e5 => format!("{value:.0}"),
        Some(value) => format!("{value:.5e}").parse().unwrap_or(value).to_string(),
    }
}

/// As in `1,000,000`.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// At most `letters` of the text, with a mark where it is cut.
pub(crate) fn clipped(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Makes `Debug` print what `Display` does. For an error, `?` in `main` then reads well.
macro_rules! debug_as_display {
    ($type:ty) => {
        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}
pub(crate) use debug_as_display;
