//! What the name of a statistic shows.

/// The name of every other statistic has a dot before its measure.
pub(super) fn is_derived(name: &str) -> bool {
    !name.contains('.')
}

/// Whether it belongs to a member of an array or to a class, of which there may be many or none.
pub(super) fn is_indexed(name: &str) -> bool {
    name.contains('[')
}
