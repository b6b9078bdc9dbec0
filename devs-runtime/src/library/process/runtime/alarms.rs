//! The timers of a model's processes, earliest first, at a cost that barely grows with their number.
//!
//! The next few are in a binary heap. The others are in a radix heap: unsorted buckets, by the
//! highest digit in which their time differs from a base. A bucket is split only when its turn comes,
//! and splitting reads and writes memory in order, where a large binary heap would miss the cache.

use super::WaitId;
use super::alarm_heap::{Alarm, AlarmHeap};
use crate::Time;
use std::mem;

/// So many alarms cost less in the binary heap than in buckets.
const FEW: usize = 24;
/// The records of so many are still in the cache when their time comes.
const SOON: usize = 8 * FEW;
/// An emptied bucket keeps room for this many, since each in turn may hold most of the alarms.
const KEPT_CAPACITY: usize = 1024;

/// What [`Alarms`] asks of its owner.
pub(super) trait Sleepers {
    /// Whether the alarm has not been cancelled.
    fn is_set(&self, alarm: &Alarm) -> bool;

    /// Starts to load the records of the wait and the process into the cache.
    fn prefetch_records(&self, alarm: &Alarm);

    /// Starts to load the process's future, whose address is in those records.
    fn prefetch_future(&self, alarm: &Alarm);
}

/// The top of `near` is always the earliest alarm that is set. A cancelled alarm stays until it
/// would come to the top, or until most are cancelled.
#[derive(Default)]
pub(super) struct Alarms {
    near: AlarmHeap,
    /// Times are read in base 4. Bucket `4 * p + d` has those that first differ from `base` at
    /// position `p`, where they have the digit `d`. All are after `base`.
    buckets: Vec<Bucket>,
    /// A bit for each bucket that is not empty.
    occupied: u128,
    base: Time,
    /// With those that are cancelled.
    len: usize,
    cancelled: usize,
}

#[derive(Default)]
struct Bucket {
    alarms: Vec<Alarm>,
    earliest: Time,
}

impl Alarms {
    #[inline]
    pub fn next_time(&self) -> Time {
        self.near.first().map_or(Time::NEVER, |first| first.time)
    }

    #[inline(always)]
    pub fn insert(&mut self, alarm: Alarm) {
        self.len += 1;
        if self.near.first().is_none() || self.len <= FEW || alarm.time < self.next_time() {
            self.near.push(alarm);
        } else {
            self.file(alarm);
        }
    }

    /// Removes the earliest alarm, of which there must be one, and gives its wait.
    #[inline(always)]
    pub fn pop(&mut self, sleepers: &impl Sleepers) -> WaitId {
        let first = self.near.first().expect("an alarm is set").wait;
        self.near.remove_first();
        self.len -= 1;
        if self.occupied != 0 || self.cancelled != 0 {
            self.find_earliest(sleepers);
        }
        first
    }

    /// Call it each time that an alarm ceases to be [set](Sleepers::is_set).
    pub fn note_cancelled(&mut self, sleepers: &impl Sleepers) {
        self.cancelled += 1;
        if self.cancelled > FEW.max(self.len / 2) {
            self.near.retain(|alarm| sleepers.is_set(alarm));
            for (index, bucket) in self.buckets.iter_mut().enumerate() {
                bucket.alarms.retain(|alarm| sleepers.is_set(alarm));
                self.occupied &= !(u128::from(bucket.alarms.is_empty()) << index);
            }
            self.len -= mem::take(&mut self.cancelled);
        }
        self.find_earliest(sleepers);
    }

    #[inline(always)]
    fn file(&mut self, alarm: Alarm) {
        if alarm.time <= self.base {
            return self.near.push(alarm);
        }
        let ticks = alarm.time.ticks();
        let position = (ticks ^ self.base.ticks()).ilog2() / 2;
        let index = 4 * position as usize + (ticks >> (2 * position) & 3) as usize;
        if index >= self.buckets.len() {
            self.buckets.resize_with(index + 1, Bucket::default);
        }
        let bucket = &mut self.buckets[index];
        let earliest = if bucket.alarms.is_empty() { Time::NEVER } else { bucket.earliest };
        bucket.earliest = earliest.min(alarm.time);
        bucket.alarms.push(alarm);
        self.occupied |= 1 << index;
    }

    /// Brings the earliest alarm that is set to the top of `near`.
    #[inline(never)]
    fn find_earliest(&mut self, sleepers: &impl Sleepers) {
        loop {
            let index = self.occupied.trailing_zeros() as usize;
            if self.buckets.get(index).is_some_and(|bucket| bucket.earliest <= self.next_time()) {
                self.empty_bucket(index, sleepers);
            } else if self.cancelled > 0
                && self.near.first().is_some_and(|first| !sleepers.is_set(first))
            {
                self.near.remove_first();
                self.len -= 1;
                self.cancelled -= 1;
            } else {
                return;
            }
        }
    }

    /// Moves the alarms of the lowest bucket to `near` if they are few, or else to lower buckets.
    #[inline(never)]
    fn empty_bucket(&mut self, index: usize, sleepers: &impl Sleepers) {
        let mut alarms = mem::take(&mut self.buckets[index].alarms);
        self.occupied &= !(1 << index);
        if alarms.len() <= FEW {
            alarms.iter().for_each(|alarm| sleepers.prefetch_future(alarm));
            alarms.drain(..).for_each(|alarm| self.near.push(alarm));
        } else {
            if alarms.len() <= SOON {
                alarms.iter().for_each(|alarm| sleepers.prefetch_records(alarm));
            }
            self.base = self.buckets[index].earliest;
            alarms.drain(..).for_each(|alarm| self.file(alarm));
        }
        alarms.shrink_to(KEPT_CAPACITY);
        self.buckets[index].alarms = alarms;
    }
}
