//! Keeps each model's rounding apart, so that no other model dilutes it.

use crate::base::time::Account;
use crate::{Path, Time};
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use std::hash::{Hash, Hasher};

/// An account for each model that has had a short delay rounded, by the hash of its path.
#[derive(Default)]
pub(crate) struct Accounts {
    models: FxHashMap<u64, Account>,
    /// While this is empty, as in most runs, a long delay costs no look-up.
    in_doubt: FxHashSet<u64>,
}

impl Accounts {
    pub fn open(&mut self, path: Path<'_>) -> &mut Account {
        self.models.entry(key(path)).or_default()
    }

    /// For a model that is gone.
    #[inline]
    pub fn close(&mut self, path: Path<'_>) {
        if !self.models.is_empty() {
            let key = key(path);
            self.models.remove(&key);
            self.in_doubt.remove(&key);
        }
    }

    #[inline(always)]
    pub fn any_is_in_doubt(&self) -> bool {
        !self.in_doubt.is_empty()
    }

    /// Follows any change to a model's account. `long_delays` is the sum of its transition's long delays.
    pub fn review(&mut self, path: Path<'_>, long_delays: f64, now: Time) {
        let key = key(path);
        match self.models.get_mut(&key).filter(|account| account.is_in_doubt(now)) {
            Some(account) => {
                account.add_long_delays(long_delays);
                self.in_doubt.insert(key)
            }
            None => self.in_doubt.remove(&key),
        };
    }

    #[cfg(feature = "serde")]
    pub fn get(&self, path: Path<'_>) -> Option<Account> {
        self.models.get(&key(path)).copied()
    }
}

fn key(path: Path<'_>) -> u64 {
    let mut key = FxHasher::default();
    path.keys_upward().for_each(|segment| segment.hash(&mut key));
    key.finish()
}
