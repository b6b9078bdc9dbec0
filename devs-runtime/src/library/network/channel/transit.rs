//! The messages inside a channel, by the time at which each leaves.

use super::{ChannelEnd, LossReason};
use crate::Time;
use crate::base::heap_order::earliest_first;
use std::collections::{BinaryHeap, VecDeque};

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Transit<T> {
    /// Those that leave no earlier than the one before, as most do.
    #[cfg_attr(feature = "serde", serde(default = "VecDeque::new"))]
    in_order: VecDeque<Passage<T>>,
    /// The others.
    passages: BinaryHeap<Passage<T>>,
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
            Some(last) if last.fate.time > fate.time => self.passages.push(passage),
            _ => self.in_order.push_back(passage),
        }
        self.entered += 1;
    }

    /// Takes the next message that leaves by `now`. Those with equal times leave as they entered.
    #[inline]
    pub fn pop_due(&mut self, now: Time) -> Option<Passage<T>> {
        match self.in_order.front() > self.passages.peek() {
            _ if self.next_time() > now => None,
            true => self.in_order.pop_front(),
            false => self.passages.pop(),
        }
    }

    #[inline]
    pub fn next_time(&self) -> Time {
        self.in_order.front().max(self.passages.peek()).map_or(Time::NEVER, |next| next.fate.time)
    }

    pub fn len(&self) -> usize {
        self.in_order.len() + self.passages.len()
    }

    pub fn doom_all(&mut self, fate: Fate) {
        let mut passages = std::mem::take(&mut self.passages).into_vec();
        for passage in passages.iter_mut().chain(&mut self.in_order) {
            passage.fate = fate;
        }
        self.passages = passages.into();
    }
}

impl<T> Default for Transit<T> {
    fn default() -> Self {
        Self { in_order: VecDeque::new(), passages: BinaryHeap::new(), entered: 0 }
    }
}

earliest_first!(Passage<T> by |passage: &Self| (passage.fate.time, passage.serial));
