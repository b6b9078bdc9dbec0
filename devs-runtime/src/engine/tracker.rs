//! Follows each message from its sender to its receivers, for an observer.

use crate::base::panic::noting_panic;
use crate::model::observer::{Arrival, Endpoint, Observer, Outcome, Sent};
use crate::model::port::{Port, PortSet, Waiting};
use crate::{Path, Time};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::fmt::Debug;

/// Gives each message an id for the observer. Messages carry none, but ports are first in, first out,
/// so the ids are kept in a queue beside each port. Without an observer this costs nothing.
pub(crate) struct Tracker<O> {
    pub observer: O,
    pub observer_has_panicked: bool,
    ids_by_port: FxHashMap<usize, VecDeque<u64>>,
    spare_queues: Vec<VecDeque<u64>>,
    travelling: u64,
    sent_so_far: u64,
}

impl<O: Observer> Tracker<O> {
    pub fn new(observer: O) -> Self {
        Self {
            observer,
            observer_has_panicked: false,
            ids_by_port: FxHashMap::default(),
            spare_queues: Vec::new(),
            travelling: 0,
            sent_so_far: 0,
        }
    }

    /// Calls the observer, so that its panic is not taken for that of a model.
    #[inline(always)]
    pub fn tell<T>(&mut self, call: impl FnOnce(&mut O) -> T) -> T {
        noting_panic(&mut self.observer_has_panicked, || call(&mut self.observer))
    }

    /// The next message leaves the port at `address`. It is new unless a wire brought it there.
    #[inline(always)]
    pub fn depart(&mut self, time: Time, from: Endpoint<'_>, address: usize, value: &dyn Debug) {
        if O::ACTIVE {
            self.travelling = self.take_id(address).unwrap_or_else(|| {
                let id = self.sent_so_far;
                self.sent_so_far += 1;
                self.tell(|observer| observer.sent(&Sent { id, time, from, value }));
                id
            });
        }
    }

    /// A wire consumes a message before it is known whether the message goes anywhere.
    #[inline(always)]
    pub fn spare<T: Clone>(&mut self, message: &T) -> Option<T> {
        (O::ACTIVE && self.tell(|observer| observer.wants_dropped_values()))
            .then(|| message.clone())
    }

    fn take_id(&mut self, address: usize) -> Option<u64> {
        let queue = self.ids_by_port.get_mut(&address)?;
        let id = queue.pop_front();
        if queue.is_empty() {
            self.spare_queues.extend(self.ids_by_port.remove(&address));
        }
        id
    }

    /// A copy of the message that last departed enters the port at `address`.
    #[inline(always)]
    pub fn arrive(&mut self, address: usize) {
        if O::ACTIVE {
            let spare = || self.spare_queues.pop().unwrap_or_default();
            self.ids_by_port.entry(address).or_insert_with(spare).push_back(self.travelling);
        }
    }

    /// The ports at two addresses exchange their messages.
    #[inline(always)]
    pub fn swap(&mut self, one: usize, other: usize) {
        if O::ACTIVE {
            let ports = &mut self.ids_by_port;
            let moved = [(other, ports.remove(&one)), (one, ports.remove(&other))];
            ports.extend(moved.into_iter().filter_map(|(address, ids)| Some((address, ids?))));
        }
    }

    /// The message that last departed has no wire to follow.
    #[inline(always)]
    pub fn dropped(&mut self, time: Time, port: Endpoint<'_>, value: Option<&dyn Debug>) {
        if O::ACTIVE {
            self.end_journey(time, port, Outcome::Dropped, value);
        }
        if O::COUNTS_DROPS {
            self.observer.__count_drop(&port);
        }
    }

    fn end_journey(
        &mut self,
        time: Time,
        at: Endpoint<'_>,
        outcome: Outcome,
        value: Option<&dyn Debug>,
    ) {
        let arrival = Arrival { id: self.travelling, time, at, outcome, value };
        self.tell(|observer| observer.arrived(&arrival));
    }

    /// Every message in `ports` goes no further.
    #[inline(always)]
    pub fn finish(&mut self, time: Time, ports: &impl PortSet, path: Path<'_>, outcome: Outcome) {
        if O::ACTIVE {
            ports.inspect(&mut |message| self.finish_one(time, message, path, outcome));
        }
    }

    /// The same for the one port `name`.
    #[inline(always)]
    pub fn finish_port(
        &mut self,
        time: Time,
        port: &impl Port<Item: Debug>,
        name: &'static str,
        path: Path<'_>,
        outcome: Outcome,
    ) {
        if O::ACTIVE {
            port.inspect(name, &mut |message| self.finish_one(time, message, path, outcome));
        }
    }

    fn finish_one(&mut self, time: Time, message: Waiting<'_>, path: Path<'_>, outcome: Outcome) {
        let port = Endpoint { path, port: message.port, index: message.index };
        self.depart(time, port, message.address, message.value);
        self.end_journey(time, port, outcome, Some(message.value));
    }
}
