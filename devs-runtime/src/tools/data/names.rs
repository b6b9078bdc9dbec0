//! Compares what a file says with the names of fields and variants.

pub(super) type Names = &'static [&'static str];

/// The name that `text` spells exactly, or else the only one that it spells loosely.
pub(super) fn find_name(text: &str, names: Names) -> Option<&'static str> {
    let mut loose = names.iter().filter(|name| same_name(text, name));
    let exact = names.iter().find(|name| **name == text);
    exact.or_else(|| loose.next().filter(|_| loose.next().is_none())).copied()
}

pub(super) fn same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

/// Whether `text`, without any unit in brackets, is `name` with a slip or two of the pen.
pub(super) fn resembles(text: &str, name: &str) -> bool {
    let stem = |name: &str| letters(name).take_while(|c| !matches!(c, '(' | '[')).collect();
    let (text, name): (String, String) = (stem(text), stem(name));
    let longer = text.chars().count().max(name.chars().count());
    strsim::osa_distance(&text, &name) <= (longer / 3).min(2)
}

/// R writes a point for each space in a name.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let separates = |c: &char| c.is_whitespace() || matches!(c, '_' | '-' | '.');
    name.chars().filter(move |c| !separates(c)).flat_map(char::to_lowercase)
}
