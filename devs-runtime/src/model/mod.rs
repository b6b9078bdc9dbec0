//! What a modeller implements and is handed.

mod cx;
#[cfg(feature = "serde")]
mod earlier;
#[allow(missing_docs, unnameable_types, reason = "public for the macros alone")]
mod fields;
mod heap;
#[cfg(feature = "study")]
mod log;
pub mod observer;
pub mod port;
mod requests;
mod standstill;
pub mod stats;
mod timers;
mod wires;

pub use cx::Cx;
#[cfg(feature = "serde")]
pub use earlier::Earlier;
pub use fields::{AtomicFields, FieldView, Hold};
pub use heap::Heap;
#[cfg(feature = "study")]
pub(crate) use log::LogSink;
pub(crate) use requests::{Request, Requests};
pub use standstill::Standstill;
pub use timers::Timers;
pub use wires::{PortWires, Wires};

#[cfg(feature = "serde")]
use crate::base::saved::SaveError;
use crate::model::port::PortSet;
use crate::stats::Reporter;

/// The port types of a model. [`#[atomic]`](crate::atomic) and [`coupled!`](crate::coupled)
/// implement it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not declared as a model",
    label = "this type has no ports",
    note = "put `#[atomic]` on its struct, or declare it in `coupled!`"
)]
pub trait Ports: Sized {
    /// One [`Bag`](crate::Bag) or [`BagArray`](crate::BagArray) for each port that receives.
    type Inputs: PortSet;

    /// One [`Outbox`](crate::Outbox) or [`OutboxArray`](crate::OutboxArray) for each port that sends.
    type Outputs: PortSet;

    #[doc(hidden)]
    const __NAME: &'static str;
}

/// The behaviour of a struct marked [`#[atomic]`](crate::atomic).
///
/// In each step every model that is due gives its [`output`](Self::output), the messages travel,
/// and each model that is due or has input makes one transition.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// /// Repeats the last number it heard, 2 units later.
/// #[atomic]
/// struct Echo {
///     #[input] hear: u32,
///     #[output] say: u32,
///     #[state] heard: Option<u32>,
/// }
///
/// impl Atomic for Echo {
///     fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
///         self.heard = input.hear.last().copied();
///         cx.hold(2);
///     }
///
///     fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
///         out.say.extend(self.heard.take());
///     }
/// }
///
/// let mut sim = Simulation::new(Echo::new()).record_outputs();
/// sim.feed(1.5, |input| input.hear.push(7))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.say), [(Time::new(3.5), 7)]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[allow(unused_variables)]
pub trait Atomic: AtomicFields {
    /// Called once, at time 0 or when the model joins a population. The model is passive unless this schedules it.
    #[inline]
    fn start(&mut self, cx: &mut Cx) {}

    /// Called when the model is due, just before [`internal`](Self::internal) or
    /// [`confluent`](Self::confluent). It may move messages out of the state.
    #[inline]
    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {}

    /// Called when the model is due and has no input. It begins passive.
    #[inline]
    fn internal(&mut self, cx: &mut Cx) {}

    /// Called on input. The pending deadline stands unless this replaces it.
    ///
    /// A model with an `#[input]` port must define it: otherwise it would lose every message.
    #[inline]
    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        let () = Self::INPUTS_ARE_READ;
    }

    /// Called when the model is due and has input at once. It begins passive.
    ///
    /// By default the model's own event comes first: [`internal`](Self::internal), then
    /// [`external`](Self::external) with no time elapsed.
    #[inline]
    fn confluent(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.internal(cx);
        cx.mark_transition();
        self.external(input, cx);
    }

    /// Called for each [report](crate::Simulation::report), after the `#[stat]` fields, to add
    /// what only the model's state can tell.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// use devs_runtime::stats::Reporter;
    ///
    /// #[atomic]
    /// struct Shelf { loaves: u32 }
    ///
    /// impl Atomic for Shelf {
    ///     fn add_to_report(&self, report: &mut Reporter<'_>) {
    ///         report.set("unsold", [("count", Some(self.loaves.into()))]);
    ///         if self.loaves > 0 {
    ///             report.remark("bread was left over");
    ///         }
    ///     }
    /// }
    ///
    /// let mut sim = Simulation::new(Shelf::new(3));
    /// sim.run()?;
    /// assert_eq!(sim.report().get("unsold.count"), Some(3.0));
    /// assert_eq!(sim.report().remarks()[0].to_string(), "`Shelf`: bread was left over");
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    fn add_to_report(&self, report: &mut Reporter<'_>) {}

    /// Called when a run ends because nothing is due anywhere, so that the model can say that it
    /// is stuck. The run then returns an error, but can go on if it is fed what it lacks.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// use devs_runtime::Standstill;
    ///
    /// #[atomic]
    /// struct Client { #[state] open_requests: u32 }
    ///
    /// impl Atomic for Client {
    ///     fn start(&mut self, _: &mut Cx) {
    ///         self.open_requests = 1;
    ///     }
    ///
    ///     fn at_standstill(&self, standstill: &mut Standstill) {
    ///         if self.open_requests > 0 {
    ///             standstill.fail("a request was never answered");
    ///         }
    ///     }
    /// }
    ///
    /// let error = Simulation::new(Client::new()).run().unwrap_err();
    /// assert_eq!(error.cause(), "a request was never answered");
    /// ```
    fn at_standstill(&self, standstill: &mut Standstill) {
        standstill.is_indifferent = true;
    }

    /// The version of this model's fields in snapshots. Raise it when you add, remove or rename a
    /// field, so that earlier snapshots go to `upgrade` and are not refused.
    const VERSION: u32 = 0;

    /// Completes the model after it was restored from a snapshot of an earlier
    /// [`VERSION`](Self::VERSION). The fields that both versions have are restored already, and new
    /// ones are as `start` left them.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// use devs_runtime::save::{Earlier, SaveError};
    ///
    /// mod before {
    ///     # use devs_runtime::prelude::*;
    ///     #[atomic]
    ///     pub struct Tank { #[state(init = 2.5)] litres: f64 }
    ///
    ///     impl Atomic for Tank {}
    /// }
    ///
    /// #[atomic]
    /// struct Tank { #[state] millilitres: f64 }
    ///
    /// impl Atomic for Tank {
    ///     const VERSION: u32 = 1;
    ///
    ///     fn upgrade(&mut self, earlier: &Earlier<'_>) -> Result<(), SaveError> {
    ///         self.millilitres = 1000.0 * earlier.get::<f64>("litres")?;
    ///         Ok(())
    ///     }
    /// }
    ///
    /// let mut sim = Simulation::new(before::Tank::new());
    /// sim.run()?;
    /// assert_eq!(sim.snapshot()?.restore(Tank::new())?.model().millilitres, 2500.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the snapshot lacks what is needed.
    #[cfg(feature = "serde")]
    fn upgrade(&mut self, earlier: &Earlier<'_>) -> Result<(), SaveError> {
        Ok(())
    }
}
