//! Keeps each model's rounding apart, so that no other model dilutes it.

use crate::Path;
use crate::time::{Account, Conversions, Rounding};
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::{Hash, Hasher};

/// All that a run knows of its rounding.
#[derive(Default)]
pub(crate) struct Accounts {
    /// For each model that has had a short delay rounded, by the hash of its path.
    models: FxHashMap<u64, Account>,
    pub conversions: Conversions,
}

impl Accounts {
    pub fn enter(&mut self, path: Path<'_>, delay: Rounding) -> Result<(), String> {
        self.open(path).enter(delay).map_err(|cause| format!("invalid delay: {cause}"))
    }

    pub fn open(&mut self, path: Path<'_>) -> &mut Account {
        self.models.entry(key(path)).or_default()
    }

    #[cfg(feature = "serde")]
    pub fn get(&self, path: Path<'_>) -> Option<Account> {
        self.models.get(&key(path)).copied()
    }
}

fn key(path: Path<'_>) -> u64 {
    let mut key = FxHasher::default();
    path.segments_upward().for_each(|segment| segment.hash(&mut key));
    key.finish()
}
