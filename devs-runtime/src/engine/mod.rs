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
pub mod wiring;

pub use step::{Run, Step};

use self::agendas::Due;
use self::drivers::{AnyAtomic, Clock};
use self::structure::{Inside, Summary};
use crate::model::port::PortSet;
#[cfg(feature = "serde")]
use crate::save::{Earlier, SaveError};
use crate::{Observer, Path, Ports};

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
    /// `leave` is given its output. Returns the new deadline.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shortcut<O: Observer>(
        &mut self,
        model: &mut M,
        outputs: &mut M::Outputs,
        path: &Path<'_>,
        step: &mut Step<O>,
        leave: impl FnOnce(&mut M::Outputs, &mut Step<O>),
    ) -> Option<Due> {
        self.collect(model, outputs, path, step);
        leave(outputs, step);
        Some(self.transition(model, &mut PortSet::empty(), Trigger::Due, path, step))
    }

    /// Shows each atomic model at or below this one, outside a step.
    fn walk(&self, model: &M, next: Due, path: &Path<'_>, visitor: &mut dyn Visitor);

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
}

/// Why a model makes a transition.
#[derive(Clone, Copy)]
pub enum Trigger {
    /// Its deadline has come. It may have input too.
    Due,
    /// It has input, and this later deadline.
    Input(Due),
}

/// Looks at the atomic models of a tree.
#[allow(unused_variables)]
pub trait Visitor {
    fn atomic(&mut self, path: Path<'_>, next: Due) {}

    fn clock(&mut self, path: Path<'_>, clock: Clock) {}

    fn model(&mut self, path: Path<'_>, model: &dyn AnyAtomic) {}
}
