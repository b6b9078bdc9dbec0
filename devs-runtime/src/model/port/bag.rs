//! Input ports.

use super::drain::Drain;
use super::store::Store;
use std::{fmt, iter, slice};

/// The messages that reached an input port in this step.
///
/// Messages from siblings come first, by the sender's place in the struct, then those that came
/// through the parent. Whatever is left unread is discarded after the transition.
///
/// ```
/// use devs_runtime::Bag;
///
/// let mut bag = Bag::default();
/// bag.push("first");
/// bag.push("second");
/// assert_eq!(bag.last(), Some(&"second"));
/// assert_eq!(Vec::from_iter(bag.drain()), ["first", "second"]);
/// assert!(bag.is_empty());
/// ```
pub struct Bag<T>(pub(crate) Store<((), T)>);

impl<T> Bag<T> {
    /// Looks at the messages in order.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        self.0.as_slice().iter().map(|((), message)| message)
    }

    /// Takes the messages out in order. Each change from one end to the other reverses those left.
    #[inline]
    pub fn drain(&mut self) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator {
        Drain::new(&mut self.0).map(|((), message)| message)
    }

    /// The last message: the one that counts when each overrides the one before.
    #[inline]
    #[must_use]
    pub fn last(&self) -> Option<&T> {
        self.iter().next_back()
    }

    /// Adds a message, for [`Simulation::feed`](crate::Simulation::feed).
    #[inline]
    pub fn push(&mut self, message: T) {
        self.0.push(((), message));
    }
}

impl<'a, T> IntoIterator for &'a Bag<T> {
    type Item = &'a T;
    type IntoIter = iter::Map<slice::Iter<'a, ((), T)>, fn(&'a ((), T)) -> &'a T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.as_slice().iter().map(|((), message)| message)
    }
}

/// The messages that reached a port array in this step, each with its index, ordered as in a [`Bag`].
///
/// [`OutboxArray`](crate::OutboxArray) has an example.
pub struct BagArray<T>(pub(crate) Store<(usize, T)>);

impl<T> BagArray<T> {
    /// Looks at each `(index, message)` in order.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, &T)> + ExactSizeIterator + Clone {
        self.0.as_slice().iter().map(|(index, message)| (*index, message))
    }

    /// Takes each `(index, message)` out in order.
    #[inline]
    pub fn drain(&mut self) -> impl DoubleEndedIterator<Item = (usize, T)> + ExactSizeIterator {
        Drain::new(&mut self.0)
    }

    /// The last message, with its index.
    #[inline]
    #[must_use]
    pub fn last(&self) -> Option<(usize, &T)> {
        self.iter().next_back()
    }

    /// Adds a message at `index`, for [`Simulation::feed`](crate::Simulation::feed).
    #[inline]
    pub fn push_to(&mut self, index: usize, message: T) {
        self.0.push((index, message));
    }
}

impl<'a, T> IntoIterator for &'a BagArray<T> {
    type Item = (usize, &'a T);
    type IntoIter = iter::Map<slice::Iter<'a, (usize, T)>, fn(&'a (usize, T)) -> (usize, &'a T)>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.as_slice().iter().map(|(index, message)| (*index, message))
    }
}

macro_rules! common_to_bags {
    ($($bag:ident)*) => {$(
        impl<T> $bag<T> {
            /// How many messages there are.
            #[inline]
            #[must_use]
            pub fn len(&self) -> usize {
                self.0.as_slice().len()
            }

            /// Whether nothing arrived on this port.
            #[inline]
            #[must_use]
            pub fn is_empty(&self) -> bool {
                self.0.is_empty()
            }
        }

        impl<T> Default for $bag<T> {
            #[inline]
            fn default() -> Self {
                Self(Store::Empty)
            }
        }

        impl<T: fmt::Debug> fmt::Debug for $bag<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.iter()).finish()
            }
        }
    )*};
}
common_to_bags!(Bag BagArray);
