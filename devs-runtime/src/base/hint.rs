//! Advice to the optimiser.

/// Lays the calling branch out of the way, so that the other one runs straight through.
#[cold]
#[inline(always)]
pub fn unlikely() {}

/// Starts to load an item into the cache. An index out of range is harmless.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    prefetch_index::prefetch_index(items, index);
    // The item may straddle two cache lines.
    if size_of::<T>() > align_of::<T>() {
        prefetch_index::prefetch_index(items, index.wrapping_add(1));
    }
}
