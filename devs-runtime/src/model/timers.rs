//! Further deadlines beside a model's hold.

use crate::{Cx, IntoTime, Time};
use rustc_hash::FxHashMap;
use std::cmp::Ordering;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, VecDeque};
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
    /// The timers that are set. The queues keep cancelled entries until those surface or pile up,
    /// which misses the cache far less often than removing each from a [`Heap`](crate::Heap).
    live: FxHashMap<K, Stamp>,
    pending: BinaryHeap<Timer<K>>,
    fired: VecDeque<Timer<K>>,
    set_so_far: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stamp {
    deadline: Time,
    serial: u64,
}

#[derive(Clone)]
struct Timer<K> {
    stamp: Stamp,
    key: K,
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
        self.live.remove(key).is_some()
    }

    /// When the timer `key` fires, if it is set.
    #[inline]
    pub fn deadline(&self, key: &K) -> Option<Time> {
        self.live.get(key).map(|stamp| stamp.deadline)
    }

    /// The keys of the timers that fire in this step, in the order set.
    #[inline]
    pub fn due(&self) -> impl Iterator<Item = &K> {
        self.fired.iter().filter(|timer| timer.is_in(&self.live)).map(|timer| &timer.key)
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
        while let Some(Timer { stamp, key }) = self.fired.pop_front() {
            match self.live.entry(key) {
                Entry::Occupied(entry) if *entry.get() == stamp => {
                    return Some(entry.remove_entry().0);
                }
                _ => {}
            }
        }
        None
    }

    /// How many timers are set, counting those that are due and not yet taken.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.live.len()
    }

    /// Whether no timer is set.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    #[inline]
    fn insert(&mut self, key: K, deadline: Time) {
        const SLACK: usize = 32;
        if self.pending.len() > 2 * self.live.len() + SLACK {
            self.pending.retain(|timer| timer.is_in(&self.live));
        }
        let stamp = Stamp { deadline, serial: self.set_so_far };
        self.set_so_far += 1;
        self.live.insert(key.clone(), stamp);
        self.pending.push(Timer { stamp, key });
    }

    #[inline]
    pub(crate) fn fire(&mut self, now: Time) {
        while self.pending.peek().is_some_and(|timer| timer.stamp.deadline <= now) {
            self.fired.extend(self.pending.pop());
        }
    }

    /// Ends a transition, and gives the earlier of `earliest` and the next timer.
    #[inline]
    pub(crate) fn close(&mut self, earliest: Time) -> Time {
        while self.pop_due().is_some() {}
        while let Some(timer) = self.pending.peek() {
            if timer.is_in(&self.live) {
                return earliest.min(timer.stamp.deadline);
            }
            self.pending.pop();
        }
        earliest
    }
}

impl<K> Default for Timers<K> {
    fn default() -> Self {
        Self {
            live: FxHashMap::default(),
            pending: BinaryHeap::new(),
            fired: VecDeque::new(),
            set_so_far: 0,
        }
    }
}

impl<K: fmt::Debug> fmt::Debug for Timers<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut timers: Vec<_> = self.live.iter().collect();
        timers.sort_by_key(|(_, stamp)| **stamp);
        f.debug_map().entries(timers.iter().map(|(key, stamp)| (key, stamp.deadline))).finish()
    }
}

impl<K: Eq + Hash> Timer<K> {
    #[inline]
    fn is_in(&self, live: &FxHashMap<K, Stamp>) -> bool {
        live.get(&self.key) == Some(&self.stamp)
    }
}

/// Reversed, so that the greatest in a `BinaryHeap` is the earliest.
impl<K> Ord for Timer<K> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.stamp.cmp(&self.stamp)
    }
}

impl<K> PartialOrd for Timer<K> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K> PartialEq for Timer<K> {
    fn eq(&self, other: &Self) -> bool {
        self.stamp == other.stamp
    }
}

impl<K> Eq for Timer<K> {}

/// As `(key, deadline)` for each timer, in the order set.
#[cfg(feature = "serde")]
impl<K: serde::Serialize> serde::Serialize for Timers<K> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut timers: Vec<_> = self.live.iter().collect();
        timers.sort_by_key(|(_, stamp)| stamp.serial);
        serializer.collect_seq(timers.iter().map(|(key, stamp)| (key, stamp.deadline)))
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
