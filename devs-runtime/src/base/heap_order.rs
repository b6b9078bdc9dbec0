//! The order of the entries in a `BinaryHeap` of deadlines.

/// Orders a type by a key, reversed, so that the heap's greatest is the earliest.
macro_rules! earliest_first {
    ($entry:ident<$parameter:ident> by $key:expr) => {
        impl<$parameter> Ord for $entry<$parameter> {
            #[inline]
            fn cmp(&self, other: &Self) -> std::cmp::Ordering {
                $key(other).cmp(&$key(self))
            }
        }

        impl<$parameter> PartialOrd for $entry<$parameter> {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        impl<$parameter> PartialEq for $entry<$parameter> {
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl<$parameter> Eq for $entry<$parameter> {}
    };
}
pub(crate) use earliest_first;
