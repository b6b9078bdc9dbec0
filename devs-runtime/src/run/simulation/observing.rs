//! Tells the observer where steps and runs end, and makes its failures and all panics those of the run.

use super::Simulation;
use crate::base::nesting::with_stack_for;
use crate::base::panic::Panic;
use crate::engine::guards::Culprit;
use crate::engine::{Driver, Step};
use crate::{Error, ErrorKind, Model, Observer};
use std::fmt::Display;

impl<M: Model, O: Observer> Simulation<M, O> {
    /// Every public way to run goes through here.
    #[inline(always)]
    pub(super) fn observed<T>(
        &mut self,
        run: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let height = M::__Driver::summary(&self.model).height;
        let outcome = with_stack_for(height, || Panic::catch(|| run(self)));
        let outcome = outcome.unwrap_or_else(|panic| Err(self.step.add_panic(M::__NAME, &panic)));
        let Step { run, tracker } = &mut self.step;
        match Panic::catch(|| tracker.observer.run_ended(run.now)) {
            Ok(Ok(())) => outcome,
            Ok(Err(failure)) => Err(self.step.add_observer_failure(M::__NAME, &failure)),
            Err(panic) => Err(self.step.add_observer_panic(M::__NAME, &panic)),
        }
    }
}

impl<O: Observer> Step<O> {
    #[inline(always)]
    pub(super) fn end(&mut self, root: &str) {
        if let Err(failure) = self.tracker.tell(O::step_ended) {
            self.add_observer_failure(root, &failure);
        }
    }

    #[cold]
    fn add_panic(&mut self, root: &str, panic: &Panic) -> Error {
        if self.tracker.observer_has_panicked {
            return self.add_observer_panic(root, panic);
        }
        let Culprit { path, port } = std::mem::take(&mut self.run.culprit);
        let path = path.unwrap_or_else(|| root.to_owned());
        let cause = match port {
            Some(port) => {
                format!("a `map` or a `clone` on a wire from `{port}` panicked: {}", panic.message)
            }
            None => panic.cause(),
        };
        self.run
            .error
            .get_or_insert(Error::new(ErrorKind::Panic, path, self.run.now, cause))
            .clone()
    }

    fn add_observer_panic(&mut self, root: &str, panic: &Panic) -> Error {
        self.add_observer_failure(root, &format_args!("the observer panicked: {}", panic.message))
    }

    /// A model's error comes first, but must not hide that its trace is incomplete.
    /// Only the observer's first failure is told, since it fails again on each later call.
    #[cold]
    fn add_observer_failure(&mut self, root: &str, failure: &dyn Display) -> Error {
        let run = &mut self.run;
        run.stop();
        let is_first = !std::mem::replace(&mut run.observer_has_failed, true);
        if let Some(error) = run.error.as_mut().filter(|_| is_first) {
            error.add_to_cause(&format!("; also, {failure}"));
        }
        run.error.get_or_insert(Error::new(ErrorKind::Observer, root, run.now, failure)).clone()
    }
}
