//! The ports of a process model. A port array carries pairs of an index and a message.

use super::Store;
use super::runtime::Executor;
use std::cell::RefCell;
use std::rc::Rc;

/// An `#[input]` field. Messages are kept, in order, until a process reads them.
pub struct Input<T>(Store<T>);

impl<T: 'static> Input<T> {
    #[doc(hidden)]
    pub fn __new(executor: &Rc<Executor>, name: &str) -> Self {
        Self(Store::for_port(executor, name))
    }

    #[doc(hidden)]
    #[inline]
    pub fn __deliver(&self, messages: impl Iterator<Item = T>) {
        messages.for_each(|message| self.0.add(message));
    }

    /// Waits for the next message. Of several processes, the one that has waited longest gets it.
    #[inline]
    #[allow(clippy::should_implement_trait, reason = "an iterator cannot wait")]
    pub fn next(&self) -> impl Future<Output = T> + Unpin {
        self.0.take()
    }

    /// Waits for the first message that matches, such as the answer to a request. Others are kept.
    pub fn next_if(
        &self,
        matches: impl Fn(&T) -> bool + 'static,
    ) -> impl Future<Output = T> + Unpin {
        self.0.take_if(matches)
    }

    /// How many messages have come and not been read.
    #[must_use]
    pub fn unread(&self) -> usize {
        self.0.len()
    }
}

/// An `#[output]` field.
pub struct Output<T> {
    sent: RefCell<Vec<T>>,
    executor: Rc<Executor>,
    name: &'static str,
}

impl<T> Output<T> {
    #[doc(hidden)]
    pub fn __new(executor: &Rc<Executor>, name: &'static str) -> Self {
        Self { sent: RefCell::default(), executor: Rc::clone(executor), name }
    }

    #[doc(hidden)]
    #[inline]
    pub fn __collect(&self, send: impl FnOnce(std::vec::Drain<'_, T>)) {
        send(self.sent.borrow_mut().drain(..));
    }

    /// Sends a message at this instant, without waiting.
    #[inline]
    pub fn send(&self, message: T) {
        self.executor.trace(self.executor.running(), || format!("sends on {}", self.name));
        self.sent.borrow_mut().push(message);
        self.executor.has_messages_to_send.set(true);
    }
}

impl<T> Output<(usize, T)> {
    /// Sends on one index of a port array.
    #[inline]
    pub fn send_to(&self, index: usize, message: T) {
        self.send((index, message));
    }
}

/// An `#[inout]` field, which receives `R` and sends `S`.
pub struct InOut<R, S> {
    /// Its receiving side, as in `self.link.input.next()`.
    pub input: Input<R>,
    /// Its sending side, as in `self.link.output.send(message)`.
    pub output: Output<S>,
}
