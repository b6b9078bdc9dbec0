//! The messages inside a channel, by the time at which each leaves.

use super::{ChannelEnd, LossReason};
use crate::{Heap, Time};
use slab::Slab;
use std::collections::VecDeque;

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Transit<T> {
    /// Those that leave no earlier than the one before, as most do.
    #[cfg_attr(feature = "serde", serde(default = "VecDeque::new"))]
    in_order: VecDeque<Passage<T>>,
    #[cfg_attr(feature = "serde", serde(rename = "passages"))]
    overtaking: Overtaking<T>,
    entered: u64,
}

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Passage<T> {
    pub message: T,
    pub from: ChannelEnd,
    pub fate: Fate,
    serial: u64,
}

/// When a message leaves the channel, and whether by the output `dropped`.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Fate {
    pub time: Time,
    pub loss: Option<LossReason>,
}

impl Fate {
    pub fn lost(time: Time, reason: LossReason) -> Self {
        Self { time, loss: Some(reason) }
    }
}

impl<T> Transit<T> {
    #[inline]
    pub fn push(&mut self, message: T, from: ChannelEnd, fate: Fate) {
        let passage = Passage { message, from, fate, serial: self.entered };
        match self.in_order.back() {
            Some(last) if last.fate.time > fate.time => self.overtaking.push(passage),
            _ => self.in_order.push_back(passage),
        }
        self.entered += 1;
    }

    /// Takes the next message that leaves by `now`. Those with equal times leave as they entered.
    #[inline]
    pub fn pop_due(&mut self, now: Time) -> Option<Passage<T>> {
        let first = self.in_order.front();
        match self.overtaking.first() {
            Some((slot, other)) if first.is_none_or(|first| other.key() < first.key()) => {
                (other.fate.time <= now).then(|| self.overtaking.remove(slot))
            }
            _ if first?.fate.time <= now => self.in_order.pop_front(),
            _ => None,
        }
    }

    #[inline]
    pub fn next_time(&self) -> Time {
        let first = self.in_order.front().map_or(Time::NEVER, |next| next.fate.time);
        self.overtaking.first().map_or(first, |(_, other)| first.min(other.fate.time))
    }

    pub fn len(&self) -> usize {
        self.in_order.len() + self.overtaking.order.len()
    }

    /// Gives every message inside the same fate.
    pub fn redirect_all(&mut self, fate: Fate) {
        let mut passages = Vec::from_iter(self.overtaking.passages.drain());
        for passage in passages.iter_mut().chain(&mut self.in_order) {
            passage.fate = fate;
        }
        self.overtaking = Overtaking::of(passages);
    }
}

impl<T> Default for Transit<T> {
    fn default() -> Self {
        Self { in_order: VecDeque::new(), overtaking: Overtaking::of([]), entered: 0 }
    }
}

impl<T> Passage<T> {
    /// The time and the serial as one number, which compares in fewer instructions than a pair.
    #[inline]
    fn key(&self) -> i128 {
        i128::from(self.fate.time.ticks()) << 64 | i128::from(self.serial)
    }
}

/// The messages that leave before one that entered earlier. A snapshot holds them as a list.
struct Overtaking<T> {
    passages: Slab<Passage<T>>,
    order: Heap<i128>,
}

impl<T> Overtaking<T> {
    fn of(passages: impl IntoIterator<Item = Passage<T>>) -> Self {
        let mut all = Self { passages: Slab::new(), order: Heap::default() };
        passages.into_iter().for_each(|passage| all.push(passage));
        all
    }

    #[inline]
    fn first(&self) -> Option<(usize, &Passage<T>)> {
        self.order.first().map(|(_, slot)| (slot, &self.passages[slot]))
    }

    #[inline]
    fn push(&mut self, passage: Passage<T>) {
        self.order.insert(passage.key(), self.passages.insert(passage));
    }

    #[inline]
    fn remove(&mut self, slot: usize) -> Passage<T> {
        self.order.remove(slot);
        self.passages.remove(slot)
    }
}

#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for Overtaking<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut passages = Vec::from_iter(self.passages.iter().map(|(_, passage)| passage));
        passages.sort_by_key(|passage| passage.serial);
        serializer.collect_seq(passages)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Overtaking<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::of)
    }
}
