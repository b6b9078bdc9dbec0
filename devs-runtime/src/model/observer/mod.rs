//! The trait by which a run is watched, and the events that it is shown.

mod combined;

use super::FieldView;
use crate::base::path::Indexed;
use crate::{Path, Time};
use std::fmt::{self, Debug, Display};

/// Is told what happens in a run. Give one to [`Simulation::observe`](crate::Simulation::observe).
///
/// Events borrow from the model, and nothing is formatted unless the observer does it. `()` is
/// the absent observer, and compiles away. A pair of observers is an observer, and so is a
/// mutable reference to one.
///
/// ```
/// use devs_runtime::Observer;
/// use devs_runtime::observe::Sent;
/// use devs_runtime::prelude::*;
///
/// #[derive(Default)]
/// struct Log(Vec<String>);
///
/// impl Observer for Log {
///     fn sent(&mut self, message: &Sent<'_>) {
///         self.0.push(format!("{} sent {:?} at {}", message.from, message.value, message.time));
///     }
/// }
///
/// let mut sim = Simulation::new(SingleFire::new('x', 2)).observe(Log::default());
/// sim.run()?;
/// assert_eq!(sim.observer().0, ["SingleFire.output sent 'x' at 2"]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[allow(unused_variables)]
pub trait Observer {
    #[doc(hidden)]
    const ACTIVE: bool = true;

    /// Lets an observer that is not `ACTIVE`, and so slows nothing else, be told of drops.
    #[doc(hidden)]
    const COUNTS_DROPS: bool = false;

    #[doc(hidden)]
    fn __count_drop(&mut self, at: &Endpoint<'_>) {}

    /// An atomic model sent a message, or one was fed to the root.
    fn sent(&mut self, message: &Sent<'_>) {}

    /// A copy of a message that was sent in this step ended its journey.
    fn arrived(&mut self, arrival: &Arrival<'_>) {}

    /// Whether [`Arrival::value`] must be there for dropped messages too. That costs a clone of
    /// each message at each wire.
    fn wants_dropped_values(&self) -> bool {
        false
    }

    /// An atomic model started or made a transition.
    fn transition(&mut self, transition: &Transition<'_>) {}

    /// The models have started, or a step is over. No message is under way.
    ///
    /// # Errors
    ///
    /// An error ends the run, as a model's does.
    fn step_ended(&mut self) -> Result<(), ObserverError> {
        Ok(())
    }

    /// A call that runs the simulation is about to return, with or without an error, and the
    /// clock reads `now`. This is the place to flush. A further call may continue the run.
    ///
    /// # Errors
    ///
    /// The call returns the error, after any that it already had.
    fn run_ended(&mut self, now: Time) -> Result<(), ObserverError> {
        Ok(())
    }
}

/// Why an [`Observer`] cannot go on. `?` and `.into()` make one from any error or text.
pub type ObserverError = Box<dyn std::error::Error + Send + Sync>;

impl Observer for () {
    const ACTIVE: bool = false;
}

/// A message as it leaves its sender.
#[non_exhaustive]
pub struct Sent<'a> {
    /// Counts the messages that this observer has seen, from 0.
    pub id: u64,
    /// When it was sent.
    pub time: Time,
    /// The sender's port.
    pub from: Endpoint<'a>,
    /// The message, before any `map` on a wire.
    pub value: &'a dyn Debug,
}

/// A copy of a message at the end of its journey.
#[non_exhaustive]
pub struct Arrival<'a> {
    /// The [`Sent::id`] of the message.
    pub id: u64,
    /// When it arrived, which is when it was sent.
    pub time: Time,
    /// The last port that it reached.
    pub at: Endpoint<'a>,
    /// What became of it there.
    pub outcome: Outcome,
    /// The copy, after any `map` on a wire. For a dropped message it is sure to be there only
    /// with [`Observer::wants_dropped_values`].
    pub value: Option<&'a dyn Debug>,
}

/// How a copy of a message ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// An atomic model received it.
    Received,
    /// It left by one of the root's outputs.
    Left,
    /// No wire leaves the port that it reached.
    Dropped,
}

/// A port of some model. It prints as `shop.router.lane[2]`.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Endpoint<'a> {
    /// The model.
    pub path: Path<'a>,
    /// The port's name.
    pub port: &'static str,
    /// The index within a port array.
    pub index: Option<usize>,
}

impl Endpoint<'_> {
    /// The port without its model. It prints as `lane[2]`.
    #[must_use]
    pub fn port_name(&self) -> impl Display {
        Indexed(self.port, self.index)
    }
}

impl Display for Endpoint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.path, self.port_name())
    }
}

/// An atomic model just after a transition.
#[non_exhaustive]
pub struct Transition<'a> {
    /// When it happened.
    pub time: Time,
    /// The model.
    pub path: Path<'a>,
    /// Which method ran.
    pub kind: TransitionKind,
    /// The model's visible state.
    pub state: State<'a>,
    /// When the model is next due.
    pub next: Time,
    /// Whether it is due by [`Cx::settle`](crate::Cx::settle).
    pub settling: bool,
}

/// The method of [`Atomic`](crate::Atomic) that made a transition. It prints as that method's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransitionKind {
    /// At time 0, before any event.
    Start,
    /// The model was due.
    Internal,
    /// The model had input.
    External,
    /// The model was due and had input.
    Confluent,
}

impl Display for TransitionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Start => "start",
            Self::Internal => "internal",
            Self::External => "external",
            Self::Confluent => "confluent",
        })
    }
}

/// The `#[state]` and `#[timers]` fields of a model that are not hidden.
///
/// ```
/// use devs_runtime::Observer;
/// use devs_runtime::observe::Transition;
/// use devs_runtime::prelude::*;
///
/// #[derive(Default)]
/// struct Fields(Vec<String>);
///
/// impl Observer for Fields {
///     fn transition(&mut self, transition: &Transition<'_>) {
///         transition.state.for_each(|name, value| self.0.push(format!("{name}={value:?}")));
///     }
/// }
///
/// let mut sim = Simulation::new(SingleFire::new('x', 2)).observe(Fields::default());
/// sim.run()?;
/// assert_eq!(sim.observer().0, ["item=Some('x')", "item=None"]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct State<'a>(pub(crate) &'a dyn Fn(&mut FieldView<'_>));

impl State<'_> {
    /// Shows each field's name and value, in the order declared.
    pub fn for_each(&self, mut view: impl FnMut(&'static str, &dyn Debug)) {
        (self.0)(&mut view);
    }
}
