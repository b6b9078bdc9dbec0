//! The simulator: one driver for each model, monomorphised over the whole tree.
//!
//! A step has two phases. In `collect`, the models that are due give their output and messages
//! travel sideways and up. In `transition`, messages travel down and the models change state.

pub mod agendas;
pub mod checks;
pub mod drivers;
pub mod guards;
pub mod routing;
mod step;
pub mod structure;
mod tracker;
pub mod wiring;

pub use step::{Run, Step};
pub(crate) use tracker::Tracker;

use self::agendas::Due;
use self::drivers::{AnyAtomic, Child, Clock, Single};
use self::structure::{Chosen, Inside, Summary};
use crate::model::port::PortSet;
use crate::{Observer, Path, Ports};
#[cfg(feature = "serde")]
use crate::{base::saved::SaveError, model::Earlier};

/// Anything that can be simulated or be a child: an [`Atomic`](crate::Atomic) model, or one made by
/// [`coupled!`](crate::coupled).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a model",
    label = "expected a struct marked `#[atomic]` or declared in `coupled!`"
)]
pub trait Model: Ports {
    #[doc(hidden)]
    type __Driver: Driver<Self>;
}

/// What the engine keeps for one model, and how it takes that model through a step.
pub trait Driver<M: Ports>: Sized {
    fn new(model: &M) -> Self;

    /// Returns the model's first deadline.
    fn start<O: Observer>(&mut self, model: &mut M, path: &Path<'_>, step: &mut Step<O>) -> Due;

    /// Only for a model that is due.
    fn collect<O: Observer>(
        &mut self,
        model: &mut M,
        outputs: &mut M::Outputs,
        path: &Path<'_>,
        step: &mut Step<O>,
    );

    /// Only for a model that is due or has input. Empties `inputs` and returns the new deadline.
    fn transition<O: Observer>(
        &mut self,
        model: &mut M,
        inputs: &mut M::Inputs,
        trigger: Trigger,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) -> Due;

    /// Takes a root that is due and has no input through a whole step, if there is a short way.
    /// `handle_output` is given its output. Returns the new deadline.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_root_step<O: Observer>(
        &mut self,
        model: &mut M,
        outputs: &mut M::Outputs,
        path: &Path<'_>,
        step: &mut Step<O>,
        handle_output: impl FnOnce(&mut M::Outputs, &mut Step<O>),
    ) -> Option<Due> {
        self.collect(model, outputs, path, step);
        handle_output(outputs, step);
        Some(self.transition(model, &mut PortSet::empty(), Trigger::Due, path, step))
    }

    /// Shows each atomic model at or below this one, outside a step.
    fn walk(&self, model: &M, next: Due, path: &Path<'_>, visitor: &mut dyn Visitor);

    /// Whether it is known to have nothing to say when nothing is due. For an atomic model with the
    /// default `at_standstill` this compiles to `true`, so that a large array of them is not walked.
    #[inline]
    fn ignores_standstill(_: &M) -> bool {
        false
    }

    /// Of each atomic model at or below this one.
    fn reset_statistics(model: &mut M);

    fn summary(model: &M) -> Summary;

    /// That of an atomic model's fields in snapshots.
    const VERSION: u32 = 0;

    #[cfg(feature = "serde")]
    fn upgrade(_: &mut M, _: &Earlier<'_>) -> Result<(), SaveError> {
        Ok(())
    }

    /// The children and wires of a coupled model.
    fn inside(_: &M) -> Option<Inside<'_>> {
        None
    }

    /// The variant of an enum of models.
    fn chosen(_: &M) -> Option<Chosen<'_>> {
        None
    }
}

/// Why a model makes a transition.
#[derive(Clone, Copy)]
pub enum Trigger {
    /// Its deadline has come. It may have input too.
    Due,
    /// It has input, and this later deadline.
    Input(Due),
}

/// Is shown each atomic model of a tree, between steps. A population is shown as one passive model.
pub trait Visitor {
    fn visit(&mut self, path: Path<'_>, clock: Clock, model: &dyn AnyAtomic);

    /// Whether it need not be shown the models that have no `at_standstill` of their own.
    fn is_for_standstill(&self) -> bool {
        false
    }

    /// Whether to be shown the living members too, of the population that has just been shown.
    fn enters_population(&mut self, _living: usize) -> bool {
        true
    }
}

impl<F: FnMut(Path<'_>, Clock, &dyn AnyAtomic)> Visitor for F {
    fn visit(&mut self, path: Path<'_>, clock: Clock, model: &dyn AnyAtomic) {
        self(path, clock, model);
    }
}

#[cfg_attr(not(any(feature = "serde", feature = "study")), allow(dead_code))]
impl<M: Model> Single<M> {
    /// Shows `visit` each atomic model of the tree whose root is `model`.
    pub(crate) fn each_atomic(
        &self,
        model: &M,
        mut visit: impl FnMut(Path<'_>, Clock, &dyn AnyAtomic),
    ) {
        self.walk(model, &Path::root(&M::__NAME), &mut visit);
    }
}
