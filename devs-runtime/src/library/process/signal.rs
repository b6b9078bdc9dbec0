use super::in_turn::{Errand, InTurn, Queue};
use super::runtime::{Facility, Link, Subject};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Wakes every process that is waiting for it. [`first`](super::first) has an example.
///
/// It does not stay fired. For something that stays true, set a `#[state]` field and
/// [`wait_for`](super::Process::wait_for) it.
#[derive(Default)]
pub struct Signal(pub(super) Rc<Inner>);

pub(super) struct Inner {
    link: Link,
    times_fired: Cell<u64>,
    listeners: RefCell<Queue<()>>,
}

impl Signal {
    /// Wakes those who are waiting now, in the order in which they began.
    #[track_caller]
    pub fn fire(&self) {
        let Inner { link, times_fired, listeners } = &*self.0;
        link.trace(link.executor().running(), "fires");
        times_fired.set(times_fired.get() + 1);
        listeners
            .borrow()
            .waiting
            .values()
            .for_each(|listener| link.executor().wake(listener.wait));
    }

    /// Waits for the first [`fire`](Self::fire) after this call.
    pub fn wait(&self) -> impl Future<Output = ()> + Unpin {
        InTurn::new(Listen { signal: &self.0, times_fired: self.0.times_fired.get() })
    }
}

impl Default for Inner {
    fn default() -> Self {
        Self { link: Link::default(), times_fired: Cell::new(0), listeners: Queue::new(false) }
    }
}

impl Facility for Inner {
    fn link(&self) -> &Link {
        &self.link
    }
}

struct Listen<'a> {
    signal: &'a Inner,
    times_fired: u64,
}

impl Errand for Listen<'_> {
    type Output = ();
    type Wish = ();

    const VERB: &'static str = "hears";
    const SUBJECT: fn(u32) -> Subject = Subject::News;

    fn link(&self) -> &Link {
        &self.signal.link
    }

    fn queue(&self) -> &RefCell<Queue<()>> {
        &self.signal.listeners
    }

    fn wish(&mut self) {}

    fn attempt(&mut self, _: Option<u64>) -> Option<()> {
        (self.signal.times_fired.get() > self.times_fired).then_some(())
    }

    fn call_next(&self, _: Option<u64>) {}
}
