//! The record of each future that is pending, by which its process is woken.

use super::alarm_heap::Alarm;
use super::alarms::{Alarms, Sleepers};
use super::processes::Entry;
use super::{Executor, ProcessId, Tables};
use crate::Time;
use prefetch_index::prefetch_index;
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
    /// The serial number of its alarm, or 0 if it has none or that was cancelled.
    alarm: u64,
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

impl Sleepers for (&[Wait], &[Entry]) {
    #[inline]
    fn is_set(&self, alarm: &Alarm) -> bool {
        self.0[alarm.wait.slot()].alarm == alarm.serial
    }

    #[inline]
    fn prefetch_records(&self, alarm: &Alarm) {
        // A record may reach into the cache line in which the next begins.
        for next in [0, 1] {
            prefetch_index(self.0, alarm.wait.slot() + next);
            prefetch_index(self.1, alarm.process as usize + next);
        }
    }

    #[inline]
    fn prefetch_future(&self, alarm: &Alarm) {
        self.1[alarm.process as usize].prefetch();
    }
}

impl Tables {
    /// `subject` is `Timer` or `Timeout`.
    #[inline(always)]
    fn alarms(&mut self, subject: Subject) -> (&mut Alarms, (&[Wait], &[Entry])) {
        let is_timer = matches!(subject, Subject::Timer);
        let alarms = if is_timer { &mut self.timers } else { &mut self.timeouts };
        (alarms, (&self.waits, &self.processes[..]))
    }

    #[inline(always)]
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
    #[inline(always)]
    pub(super) fn expire(&mut self, subject: Subject, now: Time) -> bool {
        let mut has_expired = false;
        loop {
            let (alarms, sleepers) = self.alarms(subject);
            if alarms.next_time() > now {
                return has_expired;
            }
            let wait = alarms.pop(&sleepers);
            self.wake(wait);
            has_expired = true;
        }
    }

    /// Ends a wait that was never woken.
    #[inline(never)]
    fn abandon(&mut self, id: WaitId) {
        self.unschedule(id);
        let wait = &mut self.waits[id.slot()];
        (wait.is_woken, wait.combinator) = (true, None);
    }

    /// Frees the number of a wait that has been woken or abandoned.
    #[inline(always)]
    fn close(&mut self, id: WaitId) {
        let wait = &mut self.waits[id.slot()];
        // As a timeout that has ended, it is not woken, counted or reported.
        wait.subject = Subject::Timeout;
        let process = wait.process;
        self.closed_waits.push(id);
        if !self.interruptible.is_empty() {
            self.forbid_interrupt(process, id);
        }
    }

    #[inline(always)]
    fn open(&mut self, process: u32, subject: Subject, alarm: u64) -> WaitId {
        let id = self.closed_waits.pop().unwrap_or_else(|| self.add_closed_wait());
        let wait = &mut self.waits[id.slot()];
        (wait.process, wait.subject, wait.alarm) = (process, subject, alarm);
        (wait.is_woken, wait.is_interrupted) = (false, false);
        id
    }

    #[cold]
    fn add_closed_wait(&mut self) -> WaitId {
        let id = WaitId(u32::try_from(self.waits.len()).expect("too many waits"));
        self.waits.push(Wait {
            process: 0,
            subject: Subject::Timeout,
            is_woken: true,
            is_interrupted: false,
            alarm: 0,
            combinator: None,
        });
        id
    }

    #[inline(never)]
    fn forbid_interrupt(&mut self, process: u32, id: WaitId) {
        self.interruptible.remove(&(process, id));
    }

    /// Cancels the alarm of a wait that has not been woken, if it has one.
    #[inline(never)]
    fn unschedule(&mut self, id: WaitId) {
        let wait = &mut self.waits[id.slot()];
        if std::mem::take(&mut wait.alarm) != 0 {
            let subject = wait.subject;
            let (alarms, sleepers) = self.alarms(subject);
            alarms.note_cancelled(&sleepers);
        }
    }
}

impl Executor {
    /// Keeps the waker of a poll that did not come straight from the process.
    #[inline(always)]
    fn note_combinator(&self, id: WaitId, cx: &Context<'_>) {
        #[cold]
        fn keep(executor: &Executor, id: WaitId, waker: &Waker) {
            executor.tables.borrow_mut().waits[id.slot()].combinator =
                Some(Box::new(waker.clone()));
        }
        if cx.waker().data() as usize != self.running_waker.get() {
            keep(self, id, cx.waker());
        }
    }

    /// Opens a wait for the running process.
    #[inline]
    pub(in crate::library::process) fn open_wait(
        &self,
        subject: Subject,
        cx: &Context<'_>,
    ) -> WaitId {
        let process = self.running();
        self.trace(process, move || format!("waits for {}", self.name_of_subject(subject)));
        let id = self.tables.borrow_mut().open(process.slot, subject, 0);
        self.note_combinator(id, cx);
        id
    }

    /// Opens a wait that is woken at `time`. `subject` is `Timer` or `Timeout`.
    #[inline(always)]
    pub(in crate::library::process) fn open_timer(
        &self,
        subject: Subject,
        time: Time,
        cx: &Context<'_>,
    ) -> WaitId {
        let (process, serial) = (self.running(), self.next_serial());
        self.trace(process, move || match subject {
            Subject::Timer => format!("waits until {time}"),
            _ => format!("will give up at {time}"),
        });
        let id = {
            let tables = &mut *self.tables.borrow_mut();
            let wait = tables.open(process.slot, subject, serial);
            tables.alarms(subject).0.insert(Alarm { time, serial, wait, process: process.slot });
            wait
        };
        self.note_combinator(id, cx);
        id
    }

    /// Lets an interrupt of the running process end this timer.
    pub(in crate::library::process) fn allow_interrupt(&self, id: WaitId) {
        self.tables.borrow_mut().interruptible.insert((self.running().slot, id));
    }

    /// Readies a wait that is polled and goes on for the next wake.
    pub(in crate::library::process) fn renew_wait(&self, id: WaitId, cx: &Context<'_>) {
        {
            let wait = &mut self.tables.borrow_mut().waits[id.slot()];
            (wait.process, wait.is_woken, wait.combinator) = (self.running().slot, false, None);
        }
        self.note_combinator(id, cx);
    }

    /// Closes the wait of a timer that has ended, and says whether an interrupt ended it.
    #[inline(always)]
    pub(in crate::library::process) fn close_timer_if_ended(&self, id: WaitId) -> Option<bool> {
        let tables = &mut *self.tables.borrow_mut();
        let Wait { is_woken, is_interrupted, .. } = tables.waits[id.slot()];
        is_woken.then(|| {
            tables.close(id);
            is_interrupted
        })
    }

    #[inline]
    pub(in crate::library::process) fn close_wait(&self, id: WaitId) {
        let tables = &mut *self.tables.borrow_mut();
        if !tables.waits[id.slot()].is_woken {
            tables.abandon(id);
        }
        tables.close(id);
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
        self.tables.borrow().waits.iter().filter(|wait| is_own(wait)).count()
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
