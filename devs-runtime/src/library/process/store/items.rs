//! The items in a `Store`, in the order in which they are taken.

use std::collections::{BTreeMap, VecDeque};

/// An item's rank, and a number that counts the items put, from 1.
pub(super) type Key = (i64, u64);

pub(super) enum Items<T> {
    /// Every rank is 0.
    InOrder(VecDeque<(u64, T)>),
    ByRank(BTreeMap<Key, T>),
}

impl<T> Items<T> {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::InOrder(items) => items.len(),
            Self::ByRank(items) => items.len(),
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, key: Key, item: T) {
        match self {
            Self::InOrder(items) => items.push_back((key.1, item)),
            Self::ByRank(items) => _ = items.insert(key, item),
        }
    }

    #[inline]
    pub fn first(&self) -> Option<Key> {
        match self {
            Self::InOrder(items) => items.front().map(|(number, _)| (0, *number)),
            Self::ByRank(items) => items.first_key_value().map(|(key, _)| *key),
        }
    }

    /// The first that matches, among those with numbers above `seen`.
    pub fn find(&self, seen: u64, matches: &dyn Fn(&T) -> bool) -> Option<Key> {
        match self {
            Self::InOrder(items) => {
                let mut unseen =
                    items.range(items.partition_point(|(number, _)| *number <= seen)..);
                unseen.find(|(_, item)| matches(item)).map(|(number, _)| (0, *number))
            }
            Self::ByRank(items) => {
                items.iter().find(|(key, item)| key.1 > seen && matches(item)).map(|(key, _)| *key)
            }
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, key: Key) -> Option<T> {
        let is_first = self.first() == Some(key);
        match self {
            Self::InOrder(items) if is_first => items.pop_front().map(|(_, item)| item),
            Self::InOrder(items) => {
                let place = items.partition_point(|(number, _)| *number < key.1);
                items.remove(place).map(|(_, item)| item)
            }
            Self::ByRank(items) => items.remove(&key),
        }
    }
}
