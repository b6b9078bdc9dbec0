//! Takes the messages out of a bag.

use super::store::Store;

/// It pops from the store itself. `vec::Drain` has so much state, and so long a drop, that a loop
/// over one message would not stay in registers.
pub struct Drain<'a, T> {
    store: &'a mut Store<T>,
    /// Whether a grown store holds its first message last.
    reversed: bool,
}

impl<'a, T> Drain<'a, T> {
    #[inline(always)]
    pub fn new(store: &'a mut Store<T>) -> Self {
        Self { store, reversed: false }
    }

    #[inline(always)]
    fn take(&mut self, first: bool) -> Option<T> {
        #[inline(never)]
        fn reverse<T>(items: &mut [T]) {
            items.reverse();
        }
        let Some(items) = self.store.grown_mut() else { return self.store.take_one() };
        if std::mem::replace(&mut self.reversed, first) != first {
            reverse(items);
        }
        items.pop()
    }
}

impl<T> Iterator for Drain<'_, T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        self.take(true)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.store.as_slice().len();
        (len, Some(len))
    }
}

impl<T> DoubleEndedIterator for Drain<'_, T> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<T> {
        self.take(false)
    }
}

impl<T> ExactSizeIterator for Drain<'_, T> {}

impl<T> Drop for Drain<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.store.clear();
    }
}
