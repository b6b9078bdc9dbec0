//! Runs the processes of one model, inside that model's transitions.
//!
//! Each future of this module that cannot finish at once opens a *wait*, and whatever it waits for
//! wakes that wait by its number. Resources, stocks, stores and signals are *facilities*.

mod alarm_heap;
mod alarms;
mod deadlock;
mod facility;
mod processes;
mod transition;
mod waits;
mod waker;

pub(super) use facility::{Facility, Link, Progress, Round, Watchers};
pub(super) use processes::ProcessId;
pub(super) use waits::{Subject, WaitId};

use crate::library::queueing::Turn;
use crate::{ErrorKind, Time};
use alarms::Alarms;
use processes::Entry;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, VecDeque};
use std::fmt::Display;
use std::rc::Rc;
use std::sync::Arc;
use waits::Wait;

/// Rounding to a tick changes a delay of this length by under a millionth.
const LONG_DELAY: f64 = 1e-3;

/// What the processes and facilities of one model share.
#[derive(Default)]
pub struct Executor {
    now: Cell<Time>,
    tables: RefCell<Tables>,
    facilities: RefCell<Vec<(String, Rc<dyn Facility>)>>,
    /// The facilities that may have something to grant, by their place in `facilities`.
    contested: RefCell<Vec<u32>>,
    /// The facilities that have yet to go in this round of grants, by their next turn.
    round: RefCell<BinaryHeap<Reverse<(Turn, u32)>>>,
    /// The process that is running, and the address of its waker.
    running: Cell<Option<ProcessId>>,
    running_waker: Cell<usize>,
    woken_by_waker: Arc<waker::Woken>,
    /// The wait whose condition is being evaluated, and the serial number of that wait.
    watcher: Cell<Option<(WaitId, u64)>>,
    /// Numbers requests and timers, so that ties go to the earlier.
    serial: Cell<u64>,
    /// How often processes may still resume at this instant.
    budget: Cell<u64>,
    /// The instant that `budget` is for, and the model's transitions in it so far.
    instant: Cell<Option<(Time, u64)>>,
    last_to_run: Cell<Option<ProcessId>>,
    /// Float delays that are short enough for rounding to matter, which the engine has yet to check.
    short_delays: RefCell<Vec<f64>>,
    /// The sum of the other float delays since the last of those, against which they are judged.
    long_delays: Cell<f64>,
    /// Each `(process, facility, slot)` where a process has lost units and not been told.
    pub(super) unnoticed_losses: RefCell<BTreeSet<(ProcessId, u32, usize)>>,
    pub(super) has_messages_to_send: Cell<bool>,
    must_stop: Cell<bool>,
    /// Whether there is a failure, a stop or a short delay to tell the engine of.
    has_news: Cell<bool>,
    is_settling: Cell<bool>,
    is_at_standstill: Cell<bool>,
    is_traced: Cell<bool>,
    #[cfg(feature = "study")]
    pub(super) rows: super::log::Rows,
    is_closed: Cell<bool>,
    /// What happened in this transition, if the run is traced.
    events: RefCell<Vec<String>>,
    failure: RefCell<Option<(ErrorKind, String)>>,
}

/// Never borrowed while a modeller's code runs.
#[derive(Default)]
struct Tables {
    /// By slot. A slot and its waker are used again when their process has gone.
    processes: Vec<Entry>,
    free_slots: Vec<u32>,
    spawned: u64,
    ready: VecDeque<u32>,
    /// By number. A closed wait stays until its number is used again.
    waits: Vec<Wait>,
    closed_waits: Vec<WaitId>,
    timers: Alarms,
    /// These expire only when nothing else is left to happen at their instant.
    timeouts: Alarms,
    /// Each `(slot of a process, wait)` that an interrupt would end.
    interruptible: BTreeSet<(u32, WaitId)>,
}

impl Executor {
    #[inline]
    pub(super) fn now(&self) -> Time {
        self.now.get()
    }

    #[inline]
    pub(super) fn next_serial(&self) -> u64 {
        self.serial.set(self.serial.get() + 1);
        self.serial.get()
    }

    /// Whether the model is being dropped, so that nothing more need be kept in order.
    #[inline]
    pub(super) fn is_closed(&self) -> bool {
        self.is_closed.get()
    }

    pub(super) fn is_evaluating_condition(&self) -> bool {
        self.watcher.get().is_some()
    }

    /// Calls `condition`, and has `wait` woken when anything that it read changes.
    pub(super) fn watch(&self, wait: (WaitId, u64), condition: impl FnOnce() -> bool) -> bool {
        self.watcher.set(Some(wait));
        let holds = condition();
        self.watcher.set(None);
        holds
    }

    /// Counts one step of the running process. If that is refused the run has failed, and the
    /// caller must stay pending, since a loop of futures that are all ready would never return.
    #[inline]
    pub(super) fn admits_step(&self) -> bool {
        let left = self.budget.get().checked_sub(1);
        match left {
            Some(left) => self.budget.set(left),
            None => self.fail_as_loop(),
        }
        left.is_some()
    }

    #[cold]
    fn fail_as_loop(&self) {
        let cause = "it is in a zero-delay loop; if so much is meant to happen at one instant, \
                     raise `Simulation::max_steps_per_instant`";
        self.fail(ErrorKind::ZeroDelayLoop, cause);
    }

    /// Ends the run after this transition, with an error that names the running process.
    #[cold]
    pub(super) fn fail(&self, kind: ErrorKind, cause: impl Display) {
        self.budget.set(0);
        self.has_news.set(true);
        if self.failure.borrow().is_none() {
            let cause = match self.running.get() {
                Some(process) => format!("in {}: {cause}", self.describe(process)),
                None => cause.to_string(),
            };
            self.failure.replace(Some((kind, cause)));
        }
    }

    pub(super) fn stop(&self) {
        self.must_stop.set(true);
        self.has_news.set(true);
    }

    #[inline(always)]
    fn has_failed(&self) -> bool {
        self.has_news.get() && self.failure.borrow().is_some()
    }

    /// Has the rounding of a float delay checked when the transition ends, if it is short.
    #[inline(always)]
    pub(super) fn note_float_delay(&self, delay: f64) {
        if delay >= LONG_DELAY {
            self.long_delays.set(self.long_delays.get() + delay);
        } else if delay > 0.0 {
            self.note_short_delay(delay);
        }
    }

    #[cold]
    fn note_short_delay(&self, delay: f64) {
        self.short_delays.borrow_mut().push(delay);
        self.has_news.set(true);
    }

    /// Adds "`process` `event`" to the trace, if there is one.
    #[inline(always)]
    pub(super) fn trace(&self, process: ProcessId, event: impl FnOnce() -> String) {
        if self.is_traced.get() {
            self.add_event(process, event);
        }
    }

    #[cold]
    #[inline(never)]
    fn add_event(&self, process: ProcessId, event: impl FnOnce() -> String) {
        let line = format!("{} {}", self.name_of(process), event());
        self.events.borrow_mut().push(line);
    }

    pub(super) fn events(&self) -> Option<String> {
        let events = self.events.borrow();
        (!events.is_empty()).then(|| events.join(", "))
    }

    /// Frees every process and facility. They refer to the executor, so it cannot wait for them.
    pub(super) fn close(&self) {
        self.is_closed.set(true);
        self.is_traced.set(false);
        let slots = self.tables.borrow().processes.len();
        for slot in 0..slots {
            let body = std::mem::take(&mut self.tables.borrow_mut().processes[slot].body);
            drop(body);
        }
        drop(self.facilities.take());
    }
}
