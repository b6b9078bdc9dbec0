//! Tells the observer where steps and runs end, and makes its failures and all panics those of the run.

use super::Simulation;
use crate::engine::{Driver, Panic, Step, as_observer};
use crate::nesting::with_stack_for;
use crate::observe::ObserverError;
use crate::{Error, Model, Observer};

impl<M: Model, O: Observer> Simulation<M, O> {
    /// Every public way to run goes through here.
    #[inline(always)]
    pub(super) fn observed<T>(
        &mut self,
        run: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let height = M::__Driver::summary(&self.model).height;
        let conversions = self.step.run.rounding.conversions;
        let (outcome, conversions) =
            conversions.during(|| with_stack_for(height, || Panic::catch(|| run(self))));
        self.step.run.rounding.conversions = conversions;
        let outcome = outcome.unwrap_or_else(|panic| {
            let run = &mut self.step.run;
            Err(run.error.get_or_insert_with(|| panic.error(M::__NAME, run.now)).clone())
        });
        let Step { run, tracker } = &mut self.step;
        let ended = Panic::catch(|| as_observer(|| tracker.observer.run_ended(run.now)));
        match ended.unwrap_or_else(|panic| Err(panic.cause().into())) {
            Ok(()) => outcome,
            Err(failure) => Err(self.step.add_failure(M::__NAME, &failure)),
        }
    }
}

impl<O: Observer> Step<O> {
    #[inline(always)]
    pub(super) fn end(&mut self, root: &str) {
        if let Err(failure) = as_observer(|| self.tracker.observer.step_ended()) {
            self.add_failure(root, &failure);
        }
    }

    /// A model's error comes first, but must not hide that its trace is incomplete.
    #[cold]
    fn add_failure(&mut self, root: &str, failure: &ObserverError) -> Error {
        let failure = failure.to_string();
        let error = match self.run.error.take() {
            None => Error::new(root, self.run.now, failure),
            Some(known) if known.cause().contains(&failure) => known,
            Some(first) => Error::new(
                first.path(),
                first.time(),
                format!("{}; also, {failure}", first.cause()),
            ),
        };
        self.run.stop();
        self.run.error.insert(error).clone()
    }
}
