//! What a snapshot holds. The names here are those in the file: see `docs/saving.md`.

use crate::Time;
use crate::base::saved::Values;
use crate::base::time::{Account, Due};
use crate::engine::drivers::Clock;
use crate::model::Earlier;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub now: Time,
    pub seed: u64,
    pub replication: u64,
    pub warm_up: Time,
    pub is_warming_up: bool,
    #[serde(default)]
    pub none_is_settling: bool,
    pub inputs: BTreeMap<Time, Values>,
    /// Each model comes before its children.
    pub models: Vec<Record>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Record {
    pub path: String,
    pub model: String,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub version: u32,
    /// Of a coupled model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wires: Option<u64>,
    /// Of an atomic model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<SavedClock>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounding: Option<Account>,
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub parameters: Values,
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub state: Values,
    /// Of the whole `Debug` text of each parameter whose usual text leaves out a long table.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub checksums: BTreeMap<String, u32>,
}

impl Record {
    /// A parameter serves too, so that a file outlives the marking of that field as state.
    pub fn value(&self, name: &str) -> Option<&String> {
        self.state.get(name).or(self.parameters.get(name))
    }

    /// This record, as a model reads it. It is one of those in `saved`.
    pub fn view<'a>(&'a self, saved: &Contents) -> Earlier<'a> {
        Earlier {
            path: &self.path,
            version: self.version,
            fields: [&self.state, &self.parameters],
            now: saved.now,
            deadline: self.clock.map_or(Time::NEVER, |clock| Clock::from(clock).hold.time()),
            measured_from: if saved.is_warming_up { Time::ZERO } else { saved.warm_up },
        }
    }
}

fn is_zero(version: &u32) -> bool {
    *version == 0
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct SavedClock {
    last: Time,
    hold: Deadline,
    next: Deadline,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Deadline {
    At(Time),
    Settling(Time),
}

impl From<Clock> for SavedClock {
    fn from(Clock { last, hold, next }: Clock) -> Self {
        let saved = |due: Due| match due.is_settling() {
            true => Deadline::Settling(due.time()),
            false => Deadline::At(due.time()),
        };
        Self { last, hold: saved(hold), next: saved(next) }
    }
}

impl From<SavedClock> for Clock {
    fn from(SavedClock { last, hold, next }: SavedClock) -> Self {
        let due = |deadline| match deadline {
            Deadline::At(time) => Due::at(time),
            Deadline::Settling(time) => Due::settling(time),
        };
        Self { last, hold: due(hold), next: due(next) }
    }
}
