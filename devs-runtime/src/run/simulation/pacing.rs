//! What a paced run needs to know between the calls that advance it.

use super::Simulation;
use crate::engine::drivers::Child;
use crate::{Model, Observer, Time};

impl<M: Model, O: Observer> Simulation<M, O> {
    /// The time of the next step of a run that has begun.
    pub(crate) fn next_event(&self) -> Time {
        self.root.next().earlier(self.ports.next_feed).time()
    }

    /// Whether a model stopped the last run.
    pub(crate) fn was_stopped(&self) -> bool {
        self.step.run.interrupted
    }

    /// Shows what the root sent during `run`, whether or not outputs are being recorded.
    pub(crate) fn showing_outputs<T>(
        &mut self,
        run: impl FnOnce(&mut Self) -> T,
        mut show: impl FnMut(Time, &M::Outputs),
    ) -> T {
        let was_recording = self.ports.recording.is_some();
        let shown = self.ports.recording.get_or_insert_default().len();
        let outcome = run(self);
        for (time, outputs) in self.ports.recording.iter().flat_map(|all| &all[shown..]) {
            show(*time, outputs);
        }
        self.ports.recording.take_if(|_| !was_recording);
        outcome
    }
}
