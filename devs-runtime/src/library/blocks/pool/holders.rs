//! The entities that have gone on with units of a `Pool`.

use crate::prelude::*;
use rustc_hash::FxHashMap;
use slab::Slab;
use std::collections::hash_map::Entry;

/// One grant that has not been released.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Hold<T> {
    /// 0 once it has been pre-empted.
    pub units: usize,
    pub since: Time,
    /// A copy of the entity, kept only if it can be pre-empted.
    pub entity: Option<T>,
    /// The slot of the next hold with the same id.
    next: Option<usize>,
}

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Holders<T> {
    pub holds: Slab<Hold<T>>,
    /// The slots of each id's oldest and newest holds.
    by_id: FxHashMap<u64, (usize, usize)>,
}

impl<T> Holders<T> {
    /// Gives the slot of the new hold.
    #[inline]
    pub fn add(&mut self, id: u64, units: usize, since: Time, entity: Option<T>) -> usize {
        let slot = self.holds.insert(Hold { units, since, entity, next: None });
        let (_, newest) = self.by_id.entry(id).or_insert((slot, slot));
        if *newest != slot {
            self.holds[std::mem::replace(newest, slot)].next = Some(slot);
        }
        slot
    }

    /// Ends the oldest hold with this id, and gives its slot and units.
    #[inline]
    pub fn remove(&mut self, id: u64) -> Option<(usize, usize)> {
        let Entry::Occupied(mut slots) = self.by_id.entry(id) else { return None };
        let slot = slots.get().0;
        let hold = self.holds.remove(slot);
        match hold.next {
            Some(next) => slots.get_mut().0 = next,
            None => _ = slots.remove(),
        }
        Some((slot, hold.units))
    }

    /// The ids that hold at least one unit.
    pub fn ids(&self) -> impl Iterator<Item = u64> {
        let has_units = |&oldest: &usize| {
            std::iter::successors(Some(oldest), |&slot| self.holds[slot].next)
                .any(|slot| self.holds[slot].units > 0)
        };
        self.by_id.iter().filter(move |(_, (oldest, _))| has_units(oldest)).map(|(id, _)| *id)
    }
}

impl<T> Default for Holders<T> {
    fn default() -> Self {
        Self { holds: Slab::new(), by_id: FxHashMap::default() }
    }
}
