//! Finds the stack that deeply nested models need.

/// The most levels of coupled models. Dropping a model cannot grow the stack, and this many
/// levels fit in that of any ordinary thread.
pub(crate) const MAX_LEVELS: usize = 2_000;

/// Some ten times what a level of a large model takes in a debug build.
const BYTES_PER_LEVEL: usize = 32 << 10;
const SHALLOW: usize = 8;

/// Calls what recurses through `levels` of coupled models. This is done once, outside the main loop.
#[inline]
pub(crate) fn with_stack_for<T>(levels: usize, call: impl FnOnce() -> T) -> T {
    let bytes = levels * BYTES_PER_LEVEL;
    if levels <= SHALLOW { call() } else { stacker::maybe_grow(bytes, bytes + (1 << 20), call) }
}

/// Calls what goes one level down, in a model known to have at least `levels`.
#[inline]
pub(crate) fn descend<T>(levels: usize, call: impl FnOnce() -> T) -> T {
    if levels <= SHALLOW { call() } else { stacker::maybe_grow(256 << 10, 4 << 20, call) }
}
