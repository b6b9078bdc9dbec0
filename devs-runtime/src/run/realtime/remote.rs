//! The channel from other threads to a paced run.

use super::clock::HAS_WALL_CLOCK;
use crate::Model;
use crate::base::wording::debug_as_display;
use std::fmt;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

pub(super) enum Command<I> {
    Input { sent: Instant, fill: Box<dyn FnOnce(&mut I) + Send> },
    Stop,
}

/// Steers a [`Pacer`](super::Pacer)'s run. Clone it for as many threads as you like.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
/// use devs_runtime::realtime::Pacer;
/// use std::time::Duration;
///
/// let mut sim = Simulation::new(Collector::new());
/// let (mut pacer, remote) = Pacer::<Collector<char>>::new(Duration::from_secs(1));
/// std::thread::spawn(move || {
///     remote.feed(|collector| collector.input.push('x'))?;
///     remote.stop()
/// });
/// pacer.run_until(&mut sim, Time::NEVER, |_| {})?;
/// assert_eq!(sim.model().arrived.count(), 1);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
pub struct Remote<M: Model>(Sender<Command<M::Inputs>>);

pub(super) struct Inbox<M: Model>(Receiver<Command<M::Inputs>>);

pub(super) fn pair<M: Model>() -> (Remote<M>, Inbox<M>) {
    let (sender, receiver) = mpsc::channel();
    (Remote(sender), Inbox(receiver))
}

impl<M: Model> Remote<M> {
    /// Wakes the run and puts messages on the root's inputs, at the simulated time that matches
    /// this moment: `remote.feed(move |input| input.arrive.push(job))`.
    ///
    /// # Errors
    ///
    /// If the pacer has been dropped, or cannot run because the target has no wall clock.
    pub fn feed(&self, fill: impl FnOnce(&mut M::Inputs) + Send + 'static) -> Result<(), Ended> {
        let sent = HAS_WALL_CLOCK.then(Instant::now).ok_or(Ended)?;
        let input = Command::Input { sent, fill: Box::new(fill) };
        self.0.send(input).map_err(|_| Ended)
    }

    /// Ends the run, as soon as it has taken the inputs that were fed before.
    ///
    /// # Errors
    ///
    /// If the pacer has been dropped.
    pub fn stop(&self) -> Result<(), Ended> {
        self.0.send(Command::Stop).map_err(|_| Ended)
    }
}

impl<M: Model> Clone for Remote<M> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<M: Model> Inbox<M> {
    /// Waits out `timeout` unless a command comes. Without one, waits while a command can come.
    pub fn wait(&self, timeout: Option<Duration>) -> Option<Command<M::Inputs>> {
        let Some(timeout) = timeout else { return self.0.recv().ok() };
        let began = Instant::now();
        let outcome = self.0.recv_timeout(timeout);
        if let Err(RecvTimeoutError::Disconnected) = outcome {
            std::thread::sleep(timeout.saturating_sub(began.elapsed()));
        }
        outcome.ok()
    }
}

/// The [`Pacer`](super::Pacer) is gone, so nothing was delivered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ended;

impl fmt::Display for Ended {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the paced run has ended")
    }
}

debug_as_display!(Ended);

impl std::error::Error for Ended {}
