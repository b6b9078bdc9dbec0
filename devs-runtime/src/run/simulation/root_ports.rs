//! Feeding the root's inputs and reading its outputs.

use super::Simulation;
use crate::engine::Step;
use crate::engine::agendas::Due;
use crate::model::observer::Outcome;
use crate::model::port::{PortSet, Recorded};
use crate::{Error, ErrorKind, IntoTime, Model, Observer, Path, Time};
use std::collections::BTreeMap;

const NOT_RECORDED: &str = "outputs are kept only after `Simulation::record_outputs`";

/// What the root has sent, from [`Simulation::take_outputs`].
pub struct TakenOutputs<M: Model>(Vec<(Time, M::Outputs)>);

impl<M: Model> TakenOutputs<M> {
    /// Each `(time, message)` on a port, as [`Simulation::outputs`] gives them.
    pub fn on<P: Recorded>(&self, port: impl Fn(&M::Outputs) -> &P) -> Vec<(Time, P::Entry)> {
        sent_on(&self.0, port)
    }
}

fn sent_on<S, P: Recorded>(
    recording: &[(Time, S)],
    port: impl Fn(&S) -> &P,
) -> Vec<(Time, P::Entry)> {
    let mut sent = Vec::new();
    for (time, outputs) in recording {
        sent.extend(port(outputs).entries().map(|entry| (*time, entry)));
    }
    sent
}

pub(super) struct RootPorts<M: Model> {
    pub feeds: BTreeMap<Time, M::Inputs>,
    /// The first key of `feeds`, which every step asks for.
    pub next_feed: Due,
    pub recording: Option<Vec<(Time, M::Outputs)>>,
}

impl<M: Model> RootPorts<M> {
    pub fn new() -> Self {
        Self { feeds: BTreeMap::new(), next_feed: Due::NEVER, recording: None }
    }

    #[cold]
    pub fn take_feed(&mut self) -> M::Inputs {
        let feed = self.feeds.pop_first().map_or_else(PortSet::empty, |(_, feed)| feed);
        self.find_next_feed();
        feed
    }

    pub fn find_next_feed(&mut self) {
        self.next_feed = Due::at(self.feeds.keys().next().copied().unwrap_or(Time::NEVER));
    }

    /// What becomes of the root's output.
    #[inline(always)]
    pub fn exit<O: Observer>(
        &mut self,
        root: &Path<'_>,
    ) -> impl FnMut(&mut M::Outputs, &mut Step<O>) {
        move |outputs, Step { run, tracker }| {
            if outputs.is_empty() {
                return;
            }
            tracker.finish(run.now, outputs, *root, Outcome::Left);
            match &mut self.recording {
                Some(recording) => {
                    recording.push((run.now, std::mem::replace(outputs, PortSet::empty())))
                }
                None => outputs.clear(),
            }
        }
    }
}

impl<M: Model, O: Observer> Simulation<M, O> {
    /// Puts messages on the root's inputs at `time`: `sim.feed(2.5, |input| input.arrive.push(job))`.
    ///
    /// All that is fed for one time arrives together, in the next step at that time.
    ///
    /// # Errors
    ///
    /// If `time` is before the clock, or is not a finite time. The simulation is unharmed.
    pub fn feed(
        &mut self,
        time: impl IntoTime,
        fill: impl FnOnce(&mut M::Inputs),
    ) -> Result<(), Error> {
        let time = self.not_past("time for an input", time)?;
        if time == Time::NEVER {
            return Err(Error::new(
                ErrorKind::InvalidTime,
                M::__NAME,
                self.now(),
                "an input needs a finite time",
            ));
        }
        let inputs = self.ports.feeds.entry(time).or_insert_with(PortSet::empty);
        fill(inputs);
        if inputs.is_empty() {
            self.ports.feeds.remove(&time);
        }
        self.ports.find_next_feed();
        Ok(())
    }

    /// Keeps what the root sends from now on, for [`outputs`](Self::outputs).
    /// Without this it is dropped, so that a long run takes no more memory than a short one.
    #[must_use]
    pub fn record_outputs(mut self) -> Self {
        self.ports.recording.get_or_insert_default();
        self
    }

    /// Each `(time, message)` that the root has sent on a port: `sim.outputs(|out| &out.done)`.
    /// A port array gives `(time, (index, message))`.
    ///
    /// # Panics
    ///
    /// Unless [`record_outputs`](Self::record_outputs) was called.
    #[track_caller]
    pub fn outputs<P: Recorded>(&self, port: impl Fn(&M::Outputs) -> &P) -> Vec<(Time, P::Entry)> {
        sent_on(self.ports.recording.as_ref().expect(NOT_RECORDED), port)
    }

    /// Hands over what the root has sent on all its ports since the last call, and forgets it.
    /// A run that is read in this way takes no more memory as it grows longer.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// let mut sim = Simulation::new(ConstantGenerator::new('x', 2)).record_outputs();
    /// for time in [2, 4, 6] {
    ///     sim.run_until(time)?;
    ///     assert_eq!(sim.take_outputs().on(|out| &out.output), [(Time::new(time), 'x')]);
    /// }
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Unless [`record_outputs`](Self::record_outputs) was called.
    #[track_caller]
    pub fn take_outputs(&mut self) -> TakenOutputs<M> {
        TakenOutputs(std::mem::take(self.ports.recording.as_mut().expect(NOT_RECORDED)))
    }
}
