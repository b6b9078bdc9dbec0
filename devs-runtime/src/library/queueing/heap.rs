//! A heap from which any member can be removed, so that it never holds a stale entry.

use crate::Time;

/// Slots (small integers) under distinct keys, least first.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Heap<K> {
    entries: Vec<(K, usize)>,
    /// Where each member is in `entries`, by slot.
    positions: Vec<usize>,
}

impl<K: Copy + Ord> Heap<K> {
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn first(&self) -> Option<(K, usize)> {
        self.entries.first().copied()
    }

    #[inline]
    pub fn contains(&self, slot: usize) -> bool {
        let entry = self.positions.get(slot).and_then(|&position| self.entries.get(position));
        entry.is_some_and(|(_, member)| *member == slot)
    }

    #[inline(always)]
    pub fn insert(&mut self, key: K, slot: usize) {
        if slot >= self.positions.len() {
            self.positions.resize(slot + 1, 0);
        }
        self.entries.push((key, slot));
        self.rise(self.entries.len() - 1, (key, slot));
    }

    /// Removes a member, and gives its key.
    #[inline(always)]
    pub fn remove(&mut self, slot: usize) -> K {
        let mut hole = self.positions[slot];
        let (key, member) = self.entries[hole];
        debug_assert_eq!(member, slot);
        let last = self.entries.pop().expect("the heap holds this slot");
        let len = self.entries.len();
        if hole < len {
            // The last entry probably belongs near the bottom, so the hole goes there first.
            while 2 * hole + 1 < len {
                let left = 2 * hole + 1;
                let right_wins = left + 1 < len && self.entries[left + 1].0 < self.entries[left].0;
                let child = left + usize::from(right_wins);
                self.place(hole, self.entries[child]);
                hole = child;
            }
            self.rise(hole, last);
        }
        key
    }

    #[inline(always)]
    fn rise(&mut self, mut hole: usize, entry: (K, usize)) {
        while hole > 0 && entry.0 < self.entries[(hole - 1) / 2].0 {
            self.place(hole, self.entries[(hole - 1) / 2]);
            hole = (hole - 1) / 2;
        }
        self.place(hole, entry);
    }

    #[inline(always)]
    fn place(&mut self, position: usize, entry: (K, usize)) {
        self.positions[entry.1] = position;
        self.entries[position] = entry;
    }
}

/// Deadlines, each with a number that breaks ties.
impl<N: Copy + Ord> Heap<(Time, N)> {
    #[inline]
    pub fn next_time(&self) -> Time {
        self.first().map_or(Time::NEVER, |((time, _), _)| time)
    }

    /// The first slot, if its time has come.
    #[inline]
    pub fn first_due(&self, now: Time) -> Option<usize> {
        self.first().filter(|((time, _), _)| *time <= now).map(|(_, slot)| slot)
    }
}

impl<K> Default for Heap<K> {
    fn default() -> Self {
        Self { entries: Vec::new(), positions: Vec::new() }
    }
}
