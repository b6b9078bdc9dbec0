//! What the name of a statistic shows, and the order of names.

use crate::stats::natural_order;
use std::collections::BTreeSet;
use wildmatch::WildMatch;

/// Each name once, with the numbers within names by value.
pub(super) fn sorted<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names = Vec::from_iter(BTreeSet::from_iter(names));
    names.sort_by(|a, b| natural_order(a, b));
    names
}

/// Only a derived statistic has no dot in its name: any other ends in a measure, such as `.mean`.
pub(super) fn is_derived(name: &str) -> bool {
    !name.contains('.')
}

/// Whether it belongs to a member of an array or to a class, of which there may be many or none.
pub(super) fn is_indexed(name: &str) -> bool {
    name.contains('[')
}

/// Whether it is shown unless others are chosen. `exists` tells which names there are.
pub(super) fn is_headline(name: &str, exists: impl Fn(&str) -> bool) -> bool {
    let is_counter = |statistic: &str| exists(&format!("{statistic}.rate"));
    is_derived(name)
        || name.ends_with(".mean")
        || name.ends_with(".within.share")
        || name.strip_suffix(".count").is_some_and(is_counter)
}

/// Whether it has a `*`, which stands for any text.
pub(super) fn is_pattern(name: &str) -> bool {
    name.contains('*')
}

/// Tells the names that a name or a pattern stands for.
pub(super) fn matcher(pattern: &str) -> impl Fn(&str) -> bool {
    let wild = is_pattern(pattern).then(|| WildMatch::new(pattern));
    move |name| wild.as_ref().map_or(name == pattern, |wild| wild.matches(name))
}

/// The name without its indices and classes, as in `ward[].wait.mean`.
pub(super) fn shape(name: &str) -> String {
    let mut depth = 0_usize;
    let is_outside = |&character: &char| {
        depth = depth.saturating_sub(usize::from(character == ']'));
        let is_outside = depth == 0;
        depth += usize::from(character == '[');
        is_outside
    };
    name.chars().filter(is_outside).collect()
}
