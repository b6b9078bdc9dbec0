//! The life of a process: it is spawned, resumed, and finished or cancelled.

use super::{Executor, Tables, WaitId};
use prefetch_index::prefetch_index;
use std::any::Any;
use std::mem;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// What spawning counts towards the budget of an instant, which then bounds memory too.
const STEPS_TO_SPAWN: u64 = 4;

/// The result is boxed so that all processes have one type. A box of `()` allocates nothing.
pub type BoxedProcess = Pin<Box<dyn ProcessFuture>>;

pub trait ProcessFuture: Future<Output = Box<dyn Any>> {
    /// Starts to load its state into the cache.
    fn prefetch(&self);
}

impl<F: Future<Output = Box<dyn Any>>> ProcessFuture for F {
    fn prefetch(&self) {
        // Its start and its end, which are often in different cache lines.
        prefetch_index(std::slice::from_ref(self), 0);
        prefetch_index(std::slice::from_ref(self), 1);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ProcessId {
    /// Counts the model's processes from 0.
    number: u64,
    pub(super) slot: u32,
}

#[derive(Default)]
pub(super) struct Entry {
    pub body: Body,
    /// Absent while the process runs.
    waker: Option<Waker>,
    name: &'static str,
    spawned_at: Option<&'static Location<'static>>,
    number: u64,
    /// The wait of whoever awaits its `Task`.
    joiner: Option<WaitId>,
    has_task: bool,
    has_begun: bool,
    is_ready: bool,
}

#[derive(Default)]
pub(super) enum Body {
    Suspended(BoxedProcess),
    Running,
    Finished(Box<dyn Any>),
    /// It was cancelled, or its result has been taken.
    #[default]
    Gone,
}

impl Entry {
    #[inline]
    pub fn prefetch(&self) {
        if let Body::Suspended(future) = &self.body {
            future.as_ref().get_ref().prefetch();
        }
    }
}

impl Tables {
    /// A waker or a wait may outlive its process, and the slot may be free by then.
    #[inline(always)]
    pub(super) fn make_ready(&mut self, slot: u32) {
        let entry = &mut self.processes[slot as usize];
        if !matches!(entry.body, Body::Gone) && !mem::replace(&mut entry.is_ready, true) {
            self.ready.push_back(slot);
        }
    }

    pub(super) fn id_in(&self, slot: u32) -> ProcessId {
        ProcessId { number: self.processes[slot as usize].number, slot }
    }

    /// Call it each time that one of the reasons to keep a slot ends.
    #[inline]
    fn free_if_unused(&mut self, slot: u32) {
        let entry = &self.processes[slot as usize];
        let is_used = entry.has_task || entry.is_ready || entry.waker.is_none();
        if !is_used && matches!(entry.body, Body::Gone) {
            self.free_slots.push(slot);
        }
    }
}

impl Executor {
    /// The process begins when those that are ready already have had their turn.
    #[inline(always)]
    pub(in crate::library::process) fn spawn(
        &self,
        future: BoxedProcess,
        spawned_at: Option<&'static Location<'static>>,
    ) -> ProcessId {
        self.budget.set(self.budget.get().saturating_sub(STEPS_TO_SPAWN));
        let tables = &mut *self.tables.borrow_mut();
        let number = tables.spawned;
        tables.spawned += 1;
        let slot = tables.free_slots.pop().unwrap_or_else(|| self.add_slot(tables));
        let entry = &mut tables.processes[slot as usize];
        (entry.body, entry.name, entry.spawned_at) =
            (Body::Suspended(future), "process", spawned_at);
        (entry.number, entry.joiner) = (number, None);
        (entry.has_task, entry.has_begun, entry.is_ready) = (true, false, true);
        tables.ready.push_back(slot);
        ProcessId { number, slot }
    }

    #[cold]
    fn add_slot(&self, tables: &mut Tables) -> u32 {
        let slot = u32::try_from(tables.processes.len()).expect("too many processes");
        let waker = Some(self.woken_by_waker.waker(slot));
        tables.processes.push(Entry { waker, ..Entry::default() });
        slot
    }

    /// Resumes the next process that is ready, and says whether there was one.
    #[inline(always)]
    pub(super) fn resume_next(&self) -> bool {
        let (id, mut future, waker, has_begun) = {
            let tables = &mut *self.tables.borrow_mut();
            let Some(slot) = tables.ready.pop_front() else { return false };
            let entry = &mut tables.processes[slot as usize];
            entry.is_ready = false;
            match mem::replace(&mut entry.body, Body::Running) {
                Body::Suspended(future) => {
                    let waker = entry.waker.take().expect("a suspended process has its waker");
                    let id = ProcessId { number: entry.number, slot };
                    (id, future, waker, mem::replace(&mut entry.has_begun, true))
                }
                other => {
                    entry.body = other;
                    tables.free_if_unused(slot);
                    return true;
                }
            }
        };
        self.running.set(Some(id));
        self.running_waker.set(waker.data() as usize);
        if !has_begun {
            self.trace(id, || "begins".into());
        }
        let outcome = match self.admits_step() {
            true => future.as_mut().poll(&mut Context::from_waker(&waker)),
            false => Poll::Pending,
        };
        match outcome {
            Poll::Pending => self.suspend(id, future, waker),
            Poll::Ready(result) => {
                drop(future);
                self.finish(id, result, waker);
            }
        }
        self.running.set(None);
        self.last_to_run.set(Some(id));
        true
    }

    #[inline(always)]
    fn suspend(&self, id: ProcessId, future: BoxedProcess, waker: Waker) {
        let mut tables = self.tables.borrow_mut();
        let entry = &mut tables.processes[id.slot as usize];
        if let (Body::Running, None) = (&entry.body, &entry.waker) {
            // Neither old value owns anything, and forgetting them saves two calls to find that out.
            mem::forget(mem::replace(&mut entry.body, Body::Suspended(future)));
            mem::forget(entry.waker.replace(waker));
        } else {
            // It has cancelled itself.
            drop(tables);
            drop(future);
            self.finish(id, Box::new(()), waker);
        }
    }

    #[inline]
    fn finish(&self, id: ProcessId, result: Box<dyn Any>, waker: Waker) {
        self.trace(id, || "ends".into());
        let mut tables = self.tables.borrow_mut();
        let entry = &mut tables.processes[id.slot as usize];
        entry.waker = Some(waker);
        if entry.has_task {
            entry.body = Body::Finished(result);
            if let Some(joiner) = entry.joiner {
                tables.wake(joiner);
            }
        } else {
            entry.body = Body::Gone;
            tables.free_if_unused(id.slot);
            // The result may hold a `Claim`, whose release needs the tables.
            drop(tables);
            drop(result);
        }
    }

    #[inline]
    pub(in crate::library::process) fn running(&self) -> ProcessId {
        self.running.get().expect("only a process of this model can await its futures")
    }

    pub(in crate::library::process) fn rename(&self, id: ProcessId, name: &'static str) {
        self.tables.borrow_mut().processes[id.slot as usize].name = name;
    }

    pub(in crate::library::process) fn is_finished(&self, id: ProcessId) -> bool {
        let body = &self.tables.borrow().processes[id.slot as usize].body;
        matches!(body, Body::Finished(_) | Body::Gone)
    }

    /// Takes the result, or else has `joiner` woken when there is one.
    pub(in crate::library::process) fn join(
        &self,
        id: ProcessId,
        joiner: Option<WaitId>,
    ) -> Option<Box<dyn Any>> {
        let entry = &mut self.tables.borrow_mut().processes[id.slot as usize];
        entry.joiner = joiner;
        match mem::take(&mut entry.body) {
            Body::Finished(result) => Some(result),
            other => {
                entry.body = other;
                None
            }
        }
    }

    /// Drops the future, which leaves every line and releases every unit.
    pub(in crate::library::process) fn cancel(&self, id: ProcessId) {
        if !self.is_finished(id) {
            self.trace(id, || "is cancelled".into());
        }
        let body = mem::take(&mut self.tables.borrow_mut().processes[id.slot as usize].body);
        drop(body);
    }

    /// The process goes on, but nobody can await it any more.
    #[inline]
    pub(in crate::library::process) fn drop_task(&self, id: ProcessId) {
        let result = self.join(id, None);
        let mut tables = self.tables.borrow_mut();
        tables.processes[id.slot as usize].has_task = false;
        tables.free_if_unused(id.slot);
        drop(tables);
        drop(result);
    }

    /// As in `ship#3`. The name of a process that has gone is no longer known.
    pub(in crate::library::process) fn name_of(&self, id: ProcessId) -> String {
        let entry = &self.tables.borrow().processes[id.slot as usize];
        format!("{}#{}", if entry.number == id.number { entry.name } else { "process" }, id.number)
    }

    /// The name, and where it was spawned.
    pub(super) fn describe(&self, id: ProcessId) -> String {
        let (name, tables) = (self.name_of(id), self.tables.borrow());
        let entry = &tables.processes[id.slot as usize];
        match entry.spawned_at.filter(|_| entry.number == id.number) {
            Some(place) => format!("`{name}` (spawned at {}:{})", place.file(), place.line()),
            None => format!("`{name}`"),
        }
    }
}
