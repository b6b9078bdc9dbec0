//! Further deadlines beside a model's hold.

use crate::{Cx, Heap, IntoTime, Time};
use rustc_hash::FxHashMap;
use slab::Slab;
use std::collections::VecDeque;
use std::fmt;
use std::hash::Hash;

/// Any number of deadlines, each under a key: the type of a `#[timers]` field.
///
/// The model is due at the earliest of its timers and its hold. A hold that has not expired
/// stands when a timer fires. Timers that fire and are left unread are discarded after the
/// transition. One that ends beyond the range of [`Time`] is set, and never fires.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// /// Reports each request that goes unanswered for 5 units.
/// #[atomic]
/// struct Watchdog {
///     #[input] request: u32,
///     #[input] answer: u32,
///     #[output] overdue: u32,
///     #[timers] waiting: Timers<u32>,
/// }
///
/// impl Atomic for Watchdog {
///     fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
///         for id in input.request.drain() {
///             self.waiting.set(id, 5, cx);
///         }
///         for id in input.answer.iter() {
///             self.waiting.cancel(id);
///         }
///     }
///
///     fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
///         out.overdue.extend(self.waiting.due().copied());
///     }
/// }
///
/// let mut sim = Simulation::new(Watchdog::new()).record_outputs();
/// sim.feed(0, |input| input.request.push(1))?;
/// sim.feed(1, |input| input.request.push(2))?;
/// sim.feed(4, |input| input.answer.push(1))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.overdue), [(Time::new(6), 2)]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Timers<K> {
    /// Where each key's timer is in `timers`.
    slots: FxHashMap<K, usize>,
    timers: Slab<(K, Stamp)>,
    pending: Heap<Stamp>,
    /// Those that are due in this step. One that has since been cancelled or set again stays listed.
    fired: VecDeque<(usize, Stamp)>,
    set_so_far: u64,
}

/// A timer's deadline, and how many timers were set before it. They are kept as one number, which
/// compares in fewer instructions than a pair.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stamp(i128);

impl Stamp {
    #[inline]
    fn new(deadline: Time, serial: u64) -> Self {
        Self(i128::from(deadline.ticks()) << 64 | i128::from(serial))
    }

    #[inline]
    fn deadline(self) -> Time {
        Time::from_ticks((self.0 >> 64) as i64)
    }

    #[cfg(feature = "serde")]
    fn serial(self) -> u64 {
        self.0 as u64
    }
}

impl<K: Clone + Eq + Hash> Timers<K> {
    /// Sets the timer `key` to fire after `delay`, replacing any timer with that key.
    #[inline]
    pub fn set(&mut self, key: K, delay: impl IntoTime, cx: &mut Cx) {
        cx.count_if_long(&delay);
        self.insert(key, cx.deadline_after(delay));
    }

    /// Sets the timer `key` to fire at `time`, replacing any timer with that key.
    #[inline]
    pub fn set_at(&mut self, key: K, time: impl IntoTime, cx: &mut Cx) {
        self.insert(key, cx.deadline_at(time));
    }

    /// Cancels the timer `key`, and says whether it was set.
    #[inline]
    pub fn cancel(&mut self, key: &K) -> bool {
        let Some(slot) = self.slots.remove(key) else { return false };
        self.timers.remove(slot);
        if self.pending.contains(slot) {
            self.pending.remove(slot);
        }
        true
    }

    /// When the timer `key` fires, if it is set.
    #[inline]
    pub fn deadline(&self, key: &K) -> Option<Time> {
        self.slots.get(key).map(|&slot| self.timers[slot].1.deadline())
    }

    /// The keys of the timers that fire in this step, in the order set.
    #[inline]
    pub fn due(&self) -> impl Iterator<Item = &K> {
        self.fired.iter().filter_map(|&(slot, stamp)| self.key_if_unchanged(slot, stamp))
    }

    /// Takes the next of [`due`](Self::due), so that a loop over them can set timers.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// /// Polls each station at a period of its own.
    /// #[atomic]
    /// struct Poller {
    ///     #[timers] periods: Timers<u32>,
    ///     #[state] polled: Vec<u32>,
    /// }
    ///
    /// impl Atomic for Poller {
    ///     fn start(&mut self, cx: &mut Cx) {
    ///         for period in [2, 3] {
    ///             self.periods.set(period, period, cx);
    ///         }
    ///     }
    ///
    ///     fn internal(&mut self, cx: &mut Cx) {
    ///         while let Some(period) = self.periods.pop_due() {
    ///             self.polled.push(period);
    ///             self.periods.set(period, period, cx);
    ///         }
    ///     }
    /// }
    ///
    /// let mut sim = Simulation::new(Poller::new());
    /// sim.run_until(6)?;
    /// // At 6 both are due, and the one set at time 3 comes before the one set at 4.
    /// assert_eq!(sim.model().polled, [2, 3, 2, 3, 2]);
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    #[inline]
    pub fn pop_due(&mut self) -> Option<K> {
        while let Some((slot, stamp)) = self.fired.pop_front() {
            if self.key_if_unchanged(slot, stamp).is_some() {
                let (key, _) = self.timers.remove(slot);
                self.slots.remove(&key);
                return Some(key);
            }
        }
        None
    }

    /// How many timers are set, counting those that are due and not yet taken.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.timers.len()
    }

    /// Whether no timer is set.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.timers.is_empty()
    }

    #[inline]
    fn insert(&mut self, key: K, deadline: Time) {
        let stamp = Stamp::new(deadline, self.set_so_far);
        self.set_so_far += 1;
        let slot = *self
            .slots
            .entry(key)
            .or_insert_with_key(|key| self.timers.insert((key.clone(), stamp)));
        self.timers[slot].1 = stamp;
        if self.pending.contains(slot) {
            self.pending.remove(slot);
        }
        self.pending.insert(stamp, slot);
    }

    #[inline]
    fn key_if_unchanged(&self, slot: usize, stamp: Stamp) -> Option<&K> {
        self.timers.get(slot).filter(|(_, current)| *current == stamp).map(|(key, _)| key)
    }

    #[inline]
    pub(crate) fn fire(&mut self, now: Time) {
        while let Some((_, slot)) =
            self.pending.first().filter(|(stamp, _)| stamp.deadline() <= now)
        {
            self.fired.push_back((slot, self.pending.remove(slot)));
        }
    }

    /// Ends a transition, and gives the earlier of `earliest` and the next timer.
    #[inline]
    pub(crate) fn close(&mut self, earliest: Time) -> Time {
        while self.pop_due().is_some() {}
        self.pending.first().map_or(earliest, |(stamp, _)| earliest.min(stamp.deadline()))
    }
}

impl<K> Default for Timers<K> {
    fn default() -> Self {
        Self {
            slots: FxHashMap::default(),
            timers: Slab::new(),
            pending: Heap::default(),
            fired: VecDeque::new(),
            set_so_far: 0,
        }
    }
}

impl<K: fmt::Debug> fmt::Debug for Timers<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut timers: Vec<_> = self.timers.iter().map(|(_, timer)| timer).collect();
        timers.sort_by_key(|(_, stamp)| *stamp);
        f.debug_map().entries(timers.iter().map(|(key, stamp)| (key, stamp.deadline()))).finish()
    }
}

/// As `(key, deadline)` for each timer, in the order set.
#[cfg(feature = "serde")]
impl<K: serde::Serialize> serde::Serialize for Timers<K> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut timers: Vec<_> = self.timers.iter().map(|(_, timer)| timer).collect();
        timers.sort_by_key(|(_, stamp)| stamp.serial());
        serializer.collect_seq(timers.iter().map(|(key, stamp)| (key, stamp.deadline())))
    }
}

#[cfg(feature = "serde")]
impl<'de, K: serde::Deserialize<'de> + Clone + Eq + Hash> serde::Deserialize<'de> for Timers<K> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut timers = Self::default();
        for (key, deadline) in Vec::deserialize(deserializer)? {
            timers.insert(key, deadline);
        }
        Ok(timers)
    }
}
