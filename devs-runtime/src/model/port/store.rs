//! The container behind every port.

use crate::base::hint::unlikely;
use std::{mem, slice};

/// Holds one message inline, and any number once a second has arrived.
///
/// A store that has grown stays grown: it allocates no more, and its branches stay predictable.
#[derive(Default)]
// An explicit tag is read in one comparison. By default the compiler would hide the tag in the
// `Vec`'s capacity, which takes five to decode.
#[repr(u8)]
pub enum Store<T> {
    #[default]
    Empty,
    One(T),
    Grown(Vec<T>),
}

impl<T> Store<T> {
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if let Self::Empty = self {
            return self.fill(Self::One(item));
        }
        match self {
            Self::Grown(items) if items.len() < items.capacity() => items.push(item),
            _ => {
                unlikely();
                let items = mem::take(self).grow(item);
                self.fill(Self::Grown(items));
            }
        }
    }

    /// `Empty` owns nothing; forgetting it saves the check that a drop would make.
    #[inline(always)]
    fn fill(&mut self, contents: Self) {
        mem::forget(mem::replace(self, contents));
    }

    /// Takes the store by value. Given a reference, the compiler would assume that the call may
    /// change the neighbouring ports too.
    #[cold]
    #[inline(never)]
    fn grow(mut self, item: T) -> Vec<T> {
        const SMALLEST_ALLOCATION: usize = 24;
        let mut items = match self {
            Self::Grown(items) => items,
            _ => {
                let mut items =
                    Vec::with_capacity((SMALLEST_ALLOCATION / size_of::<T>().max(1)).max(2));
                items.extend(self.take_one());
                items
            }
        };
        items.push(item);
        items
    }

    #[inline(always)]
    fn grown(&self) -> Option<&Vec<T>> {
        let Self::Grown(items) = self else { return None };
        unlikely();
        Some(items)
    }

    #[inline(always)]
    pub fn grown_mut(&mut self) -> Option<&mut Vec<T>> {
        let Self::Grown(items) = self else { return None };
        unlikely();
        Some(items)
    }

    /// Takes the inline message, if that is what the store holds.
    #[inline(always)]
    pub fn take_one(&mut self) -> Option<T> {
        match self {
            Self::One(_) => match mem::take(self) {
                Self::One(item) => Some(item),
                _ => unreachable!(),
            },
            _ => None,
        }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        match (self.grown(), self) {
            (Some(items), _) => items,
            (None, Self::One(item)) => slice::from_ref(item),
            (None, _) => &[],
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        match self.grown() {
            Some(items) => items.is_empty(),
            None => matches!(self, Self::Empty),
        }
    }

    #[inline(always)]
    pub fn has_grown(&self) -> bool {
        self.grown().is_some()
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        match self.grown_mut() {
            Some(items) => items.clear(),
            None => match mem::take(self) {
                Self::One(item) => drop(item),
                empty => mem::forget(empty),
            },
        }
    }

    /// Lends the messages of a grown store. They are moved aside, so that the store itself can stay
    /// in registers.
    #[inline(always)]
    pub fn lend(&mut self, borrower: impl FnOnce(&mut Vec<T>)) {
        match mem::take(self) {
            Self::Grown(mut items) => {
                borrower(&mut items);
                self.fill(Self::Grown(items));
            }
            other => self.fill(other),
        }
    }

    /// Starts to load the messages that are on the heap, and returns how many there are.
    #[inline(always)]
    pub fn prefetch(&self) -> usize {
        match self {
            Self::Grown(items) => {
                prefetch_index::prefetch_index(items, 0);
                items.len()
            }
            Self::One(_) => 1,
            Self::Empty => 0,
        }
    }

    /// A number that identifies this port during a step.
    #[inline(always)]
    pub fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}
