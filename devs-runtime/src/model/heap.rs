//! A heap from which any member can be removed, so that it never holds a stale entry.

use crate::Time;

/// A priority queue from which any member can be removed, for a model that keeps a schedule or a
/// waiting line of its own. The blocks and the channel are built on it.
///
/// A member is a *slot*: a small index into a list that you keep. The least key comes first. Members
/// with equal keys come in no set order, so put a serial number in the key to break ties.
///
/// ```
/// use devs_runtime::{Heap, Time};
///
/// let jobs = ["wash", "dry", "iron"];
/// let mut deadlines = Heap::default();
/// for (slot, time) in [7, 3, 5].into_iter().enumerate() {
///     deadlines.insert((Time::new(time), slot), slot);
/// }
/// deadlines.remove(1);
/// assert_eq!(deadlines.next_time(), Time::new(5));
/// assert_eq!(deadlines.first_due(Time::new(5)).map(|slot| jobs[slot]), Some("iron"));
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Heap<K> {
    entries: Vec<(K, usize)>,
    /// Where each member is in `entries`, by slot.
    positions: Vec<usize>,
}

impl<K: Copy + Ord> Heap<K> {
    /// How many members there are.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no members.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The least key, and its slot.
    #[inline]
    #[must_use]
    pub fn first(&self) -> Option<(K, usize)> {
        self.entries.first().copied()
    }

    /// Whether `slot` is a member.
    #[inline]
    #[must_use]
    pub fn contains(&self, slot: usize) -> bool {
        let entry = self.positions.get(slot).and_then(|&position| self.entries.get(position));
        entry.is_some_and(|(_, member)| *member == slot)
    }

    /// Adds a member. The heap takes memory in proportion to the greatest slot.
    ///
    /// # Panics
    ///
    /// In a debug build, if `slot` is a member already. Remove it first to change its key.
    #[inline(always)]
    pub fn insert(&mut self, key: K, slot: usize) {
        if slot >= self.positions.len() {
            self.positions.resize(slot + 1, 0);
        }
        debug_assert!(!self.contains(slot), "the slot is in the heap already");
        let end = self.entries.len();
        self.entries.push((key, slot));
        rise(&mut self.entries, &mut self.positions, end, (key, slot));
    }

    /// Removes a member, and gives its key.
    ///
    /// # Panics
    ///
    /// If `slot` is not a member.
    #[inline(always)]
    pub fn remove(&mut self, slot: usize) -> K {
        let mut hole = self.positions[slot];
        let (key, member) = self.entries[hole];
        assert!(member == slot, "the slot is not in the heap");
        let last = self.entries.pop().expect("the heap holds this slot");
        let (entries, positions) = (&mut self.entries[..], &mut self.positions[..]);
        if hole < entries.len() {
            // The last entry probably belongs near the bottom, so the hole goes there first.
            while let Some([left, right]) = entries.get(2 * hole + 1..2 * hole + 3) {
                let child = 2 * hole + 1 + usize::from(right.0 < left.0);
                place(entries, positions, hole, entries[child]);
                hole = child;
            }
            if let Some(&only_child) = entries.get(2 * hole + 1) {
                place(entries, positions, hole, only_child);
                hole = 2 * hole + 1;
            }
            rise(entries, positions, hole, last);
        }
        key
    }
}

/// Puts `entry` at `hole` or above it. Slices, unlike the heap's vectors, stay in registers.
#[inline(always)]
fn rise<K: Copy + Ord>(
    entries: &mut [(K, usize)],
    positions: &mut [usize],
    mut hole: usize,
    entry: (K, usize),
) {
    while hole > 0 && entry.0 < entries[(hole - 1) / 2].0 {
        place(entries, positions, hole, entries[(hole - 1) / 2]);
        hole = (hole - 1) / 2;
    }
    place(entries, positions, hole, entry);
}

#[inline(always)]
fn place<K>(
    entries: &mut [(K, usize)],
    positions: &mut [usize],
    position: usize,
    entry: (K, usize),
) {
    positions[entry.1] = position;
    entries[position] = entry;
}

/// Deadlines, each with a number that breaks ties.
impl<N: Copy + Ord> Heap<(Time, N)> {
    /// The earliest time, or [`Time::NEVER`] if there are no members.
    #[inline]
    #[must_use]
    pub fn next_time(&self) -> Time {
        self.first().map_or(Time::NEVER, |((time, _), _)| time)
    }

    /// The first slot, if its time has come.
    #[inline]
    #[must_use]
    pub fn first_due(&self, now: Time) -> Option<usize> {
        self.first().filter(|((time, _), _)| *time <= now).map(|(_, slot)| slot)
    }
}

impl<K> Default for Heap<K> {
    fn default() -> Self {
        Self { entries: Vec::new(), positions: Vec::new() }
    }
}
