//! The keys of a population: whose they are, and which have been used.

use crate::engine::routing::Vacancy;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Default)]
pub(crate) struct Directory {
    /// Of the living members, by key.
    pub places: FxHashMap<usize, usize>,
    pub used: UsedKeys,
}

impl Directory {
    #[inline(always)]
    pub fn locate(&self, key: usize) -> Result<usize, Vacancy> {
        self.places.get(&key).copied().ok_or_else(|| self.vacancy(key))
    }

    #[cold]
    fn vacancy(&self, key: usize) -> Vacancy {
        if self.used.contains(key) { Vacancy::Gone } else { Vacancy::NeverUsed }
    }
}

/// All the keys up to the greatest, but for the gaps. Consecutive keys therefore take no room.
#[derive(Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct UsedKeys {
    greatest: Option<usize>,
    /// The end of each range of unused keys, by its start.
    gaps: BTreeMap<usize, usize>,
}

impl UsedKeys {
    /// The key after the greatest, if there is one.
    #[inline]
    pub fn next(&self) -> Option<usize> {
        self.greatest.map_or(Some(0), |greatest| greatest.checked_add(1))
    }

    fn contains(&self, key: usize) -> bool {
        Some(key) <= self.greatest && self.gap_around(key).is_none()
    }

    /// Says whether the key was unused.
    #[inline]
    pub fn insert(&mut self, key: usize) -> bool {
        if let Some(next) = self.next().filter(|&next| next <= key) {
            self.add_gap(next..key);
            self.greatest = Some(key);
            return true;
        }
        let Some(gap) = self.gap_around(key) else { return false };
        self.gaps.remove(&gap.start);
        self.add_gap(gap.start..key);
        self.add_gap(key + 1..gap.end);
        true
    }

    fn gap_around(&self, key: usize) -> Option<Range<usize>> {
        let (&start, &end) = self.gaps.range(..=key).next_back()?;
        (key < end).then_some(start..end)
    }

    #[inline]
    fn add_gap(&mut self, gap: Range<usize>) {
        if !gap.is_empty() {
            self.gaps.insert(gap.start, gap.end);
        }
    }
}
