//! The record of each future that is pending, by which its process is woken.

use super::{Executor, ProcessId, Tables};
use crate::Time;
use std::task::{Context, Waker};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WaitId(u32);

/// What a wait is for. A facility is given by its place in the executor's list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Timer,
    Timeout,
    Condition,
    /// The process in this slot.
    Task(u32),
    /// Units of a resource, which its holders may give back.
    Units(u32),
    /// An amount of a stock, or room in a stock or a store.
    Supply(u32),
    /// An item, a message or a signal. A process that waits for one of these is idle.
    News(u32),
}

pub(super) struct Wait {
    pub process: u32,
    pub subject: Subject,
    pub is_woken: bool,
    is_interrupted: bool,
    /// A combinator such as `FuturesUnordered` polls a future only if its own waker was called.
    combinator: Option<Box<Waker>>,
}

impl Subject {
    pub fn task(process: ProcessId) -> Self {
        Self::Task(process.slot)
    }
}

impl WaitId {
    fn slot(self) -> usize {
        self.0 as usize
    }
}

impl Tables {
    #[inline]
    pub(super) fn wake(&mut self, id: WaitId) {
        let wait = &mut self.waits[id.slot()];
        wait.is_woken = true;
        if let Some(waker) = wait.combinator.take() {
            waker.wake();
        }
        let process = wait.process;
        self.make_ready(process);
    }

    /// Wakes the timers or the timeouts that are due, and says whether there were any.
    #[inline]
    pub(super) fn expire(&mut self, subject: Subject, now: Time) -> bool {
        let mut has_expired = false;
        loop {
            let heap =
                if subject == Subject::Timer { &mut self.timers } else { &mut self.timeouts };
            let Some(slot) = heap.first_due(now) else { return has_expired };
            heap.remove(slot);
            self.wake(WaitId(slot as u32));
            has_expired = true;
        }
    }

    #[inline]
    fn unschedule(&mut self, id: WaitId) {
        match self.waits[id.slot()] {
            Wait { is_woken: true, .. } => {}
            Wait { subject: Subject::Timer, .. } => _ = self.timers.remove(id.slot()),
            Wait { subject: Subject::Timeout, .. } => _ = self.timeouts.remove(id.slot()),
            _ => {}
        }
    }
}

impl Executor {
    #[inline]
    fn combinator_of(&self, cx: &Context<'_>) -> Option<Box<Waker>> {
        let is_own = cx.waker().data() as usize == self.running_waker.get();
        (!is_own).then(|| Box::new(cx.waker().clone()))
    }

    /// Opens a wait for the running process.
    #[inline]
    pub(in crate::library::process) fn open_wait(
        &self,
        subject: Subject,
        cx: &Context<'_>,
    ) -> WaitId {
        let process = self.running();
        if !matches!(subject, Subject::Timer | Subject::Timeout) {
            self.trace(process, || format!("waits for {}", self.name_of_subject(subject)));
        }
        let combinator = self.combinator_of(cx);
        let wait = Wait {
            process: process.slot,
            subject,
            is_woken: false,
            is_interrupted: false,
            combinator,
        };
        WaitId(u32::try_from(self.tables.borrow_mut().waits.insert(wait)).expect("too many waits"))
    }

    /// Opens a wait that is woken at `time`. `subject` is `Timer` or `Timeout`.
    #[inline]
    pub(in crate::library::process) fn open_timer(
        &self,
        subject: Subject,
        time: Time,
        cx: &Context<'_>,
    ) -> WaitId {
        let verb = if subject == Subject::Timer { "waits until" } else { "will give up at" };
        self.trace(self.running(), || format!("{verb} {time}"));
        let (id, key) = (self.open_wait(subject, cx), (time, self.next_serial()));
        let tables = &mut *self.tables.borrow_mut();
        let heap =
            if subject == Subject::Timer { &mut tables.timers } else { &mut tables.timeouts };
        heap.insert(key, id.slot());
        id
    }

    /// Lets an interrupt of the running process end this timer.
    pub(in crate::library::process) fn allow_interrupt(&self, id: WaitId) {
        self.tables.borrow_mut().interruptible.insert((self.running().slot, id));
    }

    /// Readies a wait that is polled and goes on for the next wake.
    pub(in crate::library::process) fn renew_wait(&self, id: WaitId, cx: &Context<'_>) {
        let (process, combinator) = (self.running().slot, self.combinator_of(cx));
        let wait = &mut self.tables.borrow_mut().waits[id.slot()];
        (wait.process, wait.is_woken, wait.combinator) = (process, false, combinator);
    }

    /// Whether a timer has ended, and if so whether by an interrupt.
    #[inline]
    pub(in crate::library::process) fn timer_outcome(&self, id: WaitId) -> Option<bool> {
        let wait = &self.tables.borrow().waits[id.slot()];
        wait.is_woken.then_some(wait.is_interrupted)
    }

    #[inline]
    pub(in crate::library::process) fn close_wait(&self, id: WaitId) {
        let tables = &mut *self.tables.borrow_mut();
        tables.unschedule(id);
        let wait = tables.waits.remove(id.slot());
        if !tables.interruptible.is_empty() {
            tables.interruptible.remove(&(wait.process, id));
        }
    }

    #[inline]
    pub(in crate::library::process) fn wake(&self, id: WaitId) {
        self.tables.borrow_mut().wake(id);
    }

    /// The wait may have been closed since it read the state, and its number given to another.
    pub(super) fn wake_if_condition(&self, id: WaitId) {
        let tables = &mut *self.tables.borrow_mut();
        if tables.waits.get(id.slot()).is_some_and(|wait| wait.subject == Subject::Condition) {
            tables.wake(id);
        }
    }

    /// How many things a process is waiting for, apart from timeouts.
    #[cold]
    pub(in crate::library::process) fn count_waits(&self, process: ProcessId) -> usize {
        let is_own = |wait: &Wait| wait.process == process.slot && wait.subject != Subject::Timeout;
        self.tables.borrow().waits.iter().filter(|(_, wait)| is_own(wait)).count()
    }

    /// Ends a timer early, and says whether it was still running.
    pub(in crate::library::process) fn interrupt_timer(&self, id: WaitId) -> bool {
        let tables = &mut *self.tables.borrow_mut();
        let is_running = !tables.waits[id.slot()].is_woken;
        if is_running {
            tables.unschedule(id);
            tables.waits[id.slot()].is_interrupted = true;
            tables.wake(id);
        }
        is_running
    }

    /// Ends each interruptible timer of a process, and says whether it had any.
    pub(in crate::library::process) fn interrupt(&self, process: ProcessId) -> bool {
        let all = (process.slot, WaitId(0))..=(process.slot, WaitId(u32::MAX));
        let timers = Vec::from_iter(self.tables.borrow().interruptible.range(all).copied());
        let ended = timers.into_iter().filter(|&(_, id)| self.interrupt_timer(id)).count();
        if ended > 0 {
            self.trace(process, || "is interrupted".into());
        }
        ended > 0
    }

    pub(super) fn name_of_subject(&self, subject: Subject) -> String {
        match subject {
            Subject::Timer | Subject::Timeout => "a time".into(),
            Subject::Condition => "a condition".into(),
            Subject::Task(slot) => self.name_of(self.tables.borrow().id_in(slot)),
            Subject::Units(place) | Subject::Supply(place) | Subject::News(place) => {
                self.name_of_facility(place)
            }
        }
    }
}
