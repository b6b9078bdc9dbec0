use super::handle::ProcessFields;
use super::{Task, Timeout, Timer, Work, condition};
use crate::{ErrorKind, IntoTime, Time};
use std::any::Any;
use std::fmt::Display;
use std::panic::Location;

/// The behaviour of a struct marked [`#[process]`](super::process). Write [`run`](Self::run), and
/// call the other methods from it.
///
/// One process runs at a time, until it awaits something that is not at hand. Processes whose
/// delays end together resume in the order in which they began to wait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is marked `#[process]`, but does not implement `Process`",
    label = "this model has no behaviour",
    note = "add `impl Process for {Self} {{ async fn run(&self) {{ .. }} }}`"
)]
pub trait Process: ProcessFields {
    /// The model's first process, which begins at time 0. Write it as `async fn run(&self)`.
    fn run(&self) -> impl Future<Output = ()>;

    /// The simulated time.
    ///
    /// # Panics
    ///
    /// In the condition of [`wait_for`](Self::wait_for), which the passing of time would not wake.
    #[inline]
    #[track_caller]
    fn now(&self) -> Time {
        assert!(
            !self.__executor().is_evaluating_condition(),
            "a condition cannot read the clock; use `wait_until` or `timeout` for a time"
        );
        self.__executor().now()
    }

    /// Starts a further process, once this one awaits something.
    ///
    /// `body` is handed the model, and must use that in place of `self`:
    /// `self.spawn(async move |port| port.visit(ship).await)`.
    #[inline(always)]
    #[track_caller]
    fn spawn<T: 'static>(&self, body: impl AsyncFnOnce(&Self) -> T + 'static) -> Task<T> {
        let model = self.__share();
        let future = Box::pin(async move { Box::new(body(&model).await) as Box<dyn Any> });
        Task::new(self.__executor(), self.__executor().spawn(future, Some(Location::caller())))
    }

    /// Waits for `delay`, counted from this call. A delay of 0 lets the other ready processes go first.
    #[inline(always)]
    fn wait(&self, delay: impl IntoTime) -> Timer<'_> {
        Timer::after(self.__executor(), delay)
    }

    /// Waits until `time`, which must not be in the past.
    fn wait_until(&self, time: impl IntoTime) -> Timer<'_> {
        Timer::at(self.__executor(), time)
    }

    /// Waits until `condition` holds. It is tested again whenever a field that it read has changed.
    ///
    /// ```
    /// # use devs_runtime::{prelude::*, process::*};
    /// #[process]
    /// struct Ferry { #[state] aboard: u32 }
    ///
    /// impl Process for Ferry {
    ///     async fn run(&self) {
    ///         self.spawn(async |ferry| loop {
    ///             ferry.wait(2).await;
    ///             ferry.aboard.update(|cars| *cars += 1);
    ///         });
    ///         self.wait_for(|| self.aboard.get() == 3).await;
    ///         self.stop();
    ///     }
    /// }
    ///
    /// let mut sim = Simulation::new(Ferry::new());
    /// sim.run()?;
    /// assert_eq!(sim.now(), Time::new(6));
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    fn wait_for(&self, condition: impl Fn() -> bool) -> impl Future<Output = ()> {
        condition::wait_for(self.__executor(), condition)
    }

    /// As [`wait`](Self::wait), unless the process is [interrupted](Task::interrupt). The error
    /// tells how much time was left.
    fn work(&self, delay: impl IntoTime) -> Work<'_> {
        Work(Timer::after(self.__executor(), delay))
    }

    /// Gives the result of `future`, or drops it and gives `None` if it takes longer than `limit`.
    ///
    /// A grant or a message that comes at the very instant of the limit is in time.
    #[inline]
    fn timeout<F: Future>(&self, limit: impl IntoTime, future: F) -> Timeout<'_, F> {
        Timeout::new(Timer::after(self.__executor(), limit), future)
    }

    /// Adds a row to the log `name`, as [`Cx::log`](crate::Cx::log) does.
    #[cfg(feature = "study")]
    #[inline]
    fn log(&self, name: &'static str, row: &impl serde::Serialize) {
        if let Err(error) = self.__executor().rows.add(name, row) {
            self.fail(format_args!("cannot log to `{name}`: {error}"));
        }
    }

    /// Makes the run return when this step is complete. It can be resumed.
    fn stop(&self) {
        self.__executor().stop();
    }

    /// Makes the run return an error with the model, this process, the time and `reason`. The
    /// process carries on until its next `await`.
    fn fail(&self, reason: impl Display) {
        self.__executor().fail(ErrorKind::Model, reason);
    }
}
