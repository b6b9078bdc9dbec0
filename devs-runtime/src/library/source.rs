//! What `Arrivals` and `RandomDelayGenerator` share: numbering items, making them, and stopping.
//!
//! The two keep their own fields, because random streams are seeded by the name of their field and
//! snapshots store each field by name. They differ in how they draw the next gap.

use crate::{RandomStream, Time};

/// Makes the item with a number, at a time.
pub(crate) type MakeItem<T> = Box<dyn FnMut(u64, Time, &mut RandomStream) -> T>;

/// The builder methods of a source that has a field `sent`, and the methods `making` and `set_limit`.
macro_rules! source_methods {
    ($source:ident) => {
        impl $source {
            /// Sends `item(number, now)` in place of each number.
            #[must_use]
            pub fn map<T>(self, mut item: impl FnMut(u64, Time) -> T + 'static) -> $source<T> {
                self.map_with(move |number, now, _| item(number, now))
            }

            /// As [`map`](Self::map), with a random stream. It is apart from that of the gaps, so
            /// drawing from it moves no arrival.
            #[must_use]
            pub fn map_with<T>(
                self,
                item: impl FnMut(u64, Time, &mut RandomStream) -> T + 'static,
            ) -> $source<T> {
                self.making(Box::new(item))
            }
        }

        impl<T> $source<T> {
            /// Stops after `count` items.
            #[must_use]
            pub fn limit(mut self, count: u64) -> Self {
                self.set_limit(count);
                self
            }

            /// How many items have been sent, those in the warm-up included.
            #[must_use]
            pub fn sent(&self) -> u64 {
                self.sent
            }
        }
    };
}
pub(crate) use source_methods;
