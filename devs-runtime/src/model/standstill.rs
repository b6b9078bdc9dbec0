//! A model's last look at itself, when nothing is due anywhere.

use crate::ErrorKind;
use std::fmt::Display;

/// What a model says of itself when nothing is due anywhere: see
/// [`Atomic::at_standstill`](crate::Atomic::at_standstill).
///
/// The run fails with a deadlock if models wait for each other in a cycle. One model waits for
/// another if it is [blocked](Self::blocked_on) on a port that leads there, or if an entity that
/// [holds](Self::held_by) its units is [waiting](Self::awaited_by) there.
#[derive(Default)]
pub struct Standstill {
    pub(crate) failure: Option<(ErrorKind, String)>,
    pub(crate) holders: Vec<u64>,
    pub(crate) waiters: Vec<u64>,
    pub(crate) blocked_ports: Vec<&'static str>,
    /// Set by the default method, so that a run in which no model looks stops asking.
    pub(crate) is_indifferent: bool,
}

impl Standstill {
    /// Makes the run return an error with this model's path, the time and `reason`.
    pub fn fail(&mut self, reason: impl Display) {
        self.fail_as(ErrorKind::Model, reason);
    }

    /// As [`fail`](Self::fail), with another kind of error, such as [`ErrorKind::Deadlock`].
    pub fn fail_as(&mut self, kind: ErrorKind, reason: impl Display) {
        self.failure.get_or_insert_with(|| (kind, reason.to_string()));
    }

    /// Gives the ids of the entities that have gone on elsewhere with units of this model.
    pub fn held_by(&mut self, ids: impl IntoIterator<Item = u64>) {
        self.holders.extend(ids);
    }

    /// Gives the ids of the entities that wait here for units.
    pub fn awaited_by(&mut self, ids: impl IntoIterator<Item = u64>) {
        self.waiters.extend(ids);
    }

    /// Says that this model cannot go on until a model that its output `port` leads to does.
    pub fn blocked_on(&mut self, port: &'static str) {
        self.blocked_ports.push(port);
    }
}
