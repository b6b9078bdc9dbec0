//! Takes an enum of models through a step, as the model that its variant holds.
//!
//! The wires end at the enum's ports. For the length of a call, their messages are swapped into the
//! variant's ports of the same names.

use crate::base::hint::unlikely;
use crate::engine::agendas::Due;
use crate::engine::structure::{Chosen, Inside, Summary};
use crate::engine::{Driver, Step, Trigger, Visitor};
use crate::model::port::{Port, PortSet};
use crate::{ErrorKind, Model, Observer, Path, Ports};

/// An enum of models, as `coupled!` exposes it.
pub trait Variants: Ports {
    /// An enum with the driver of each variant.
    type Drivers;

    fn __drivers(&self) -> Self::Drivers;

    fn __chosen(&self) -> Chosen<'_>;

    fn __act<O: Observer>(
        &mut self,
        drivers: &mut Self::Drivers,
        action: Action<'_, Self, O>,
    ) -> Due;

    fn __walk(
        &self,
        drivers: &Self::Drivers,
        next: Due,
        path: &Path<'_>,
        visitor: &mut dyn Visitor,
    );

    fn __reset_statistics(&mut self);
}

/// A call of a driver, to be made on whichever variant is there.
pub struct Action<'a, E: Ports, O> {
    call: Call<'a, E>,
    path: &'a Path<'a>,
    step: &'a mut Step<O>,
}

enum Call<'a, E: Ports> {
    Start,
    Collect(&'a mut E::Outputs),
    Transition(&'a mut E::Inputs, Trigger),
}

impl<E: Ports, O: Observer> Action<'_, E, O> {
    /// The closures call [`swap_ports`] for each port of the enum. Returns the new deadline, unless
    /// this collects output.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn on<M: Model>(
        self,
        model: &mut M,
        driver: &mut M::__Driver,
        swap_inputs: impl Fn(&mut E::Inputs, &mut M::Inputs, &mut Step<O>),
        swap_outputs: impl Fn(&mut E::Outputs, &mut M::Outputs, &mut Step<O>),
    ) -> Due {
        let Self { call, path, step } = self;
        match call {
            Call::Start => driver.start(model, path, step),
            Call::Collect(own) => {
                let mut outputs = M::Outputs::empty();
                swap_outputs(own, &mut outputs, step);
                driver.collect(model, &mut outputs, path, step);
                swap_outputs(own, &mut outputs, step);
                step.drop_unwired(&mut outputs, path);
                Due::NEVER
            }
            Call::Transition(own, trigger) => {
                let mut inputs = M::Inputs::empty();
                swap_inputs(own, &mut inputs, step);
                if !own.is_empty() {
                    unlikely();
                    refuse_input(own, M::__NAME, *path, step);
                }
                let next = match trigger {
                    Trigger::Input(next) if inputs.is_empty() => next,
                    _ => driver.transition(model, &mut inputs, trigger, path, step),
                };
                swap_inputs(own, &mut inputs, step);
                next
            }
        }
    }
}

/// Wires to a lacking port are refused before the run, but the root's ports can be fed.
#[cold]
fn refuse_input<O: Observer>(
    own: &mut impl PortSet,
    model: &str,
    path: Path<'_>,
    step: &mut Step<O>,
) {
    own.inspect(&mut |message| {
        let cause =
            format!("it got a message at `{}`, an input that `{model}` lacks", message.port);
        step.run.fail(ErrorKind::Structure, path, &cause);
    });
    step.drop_unwired(own, &path);
}

/// Swaps the messages of an enum's port and its variant's. The enum's is required if either says so.
#[inline(always)]
pub fn swap_ports<P: Port, O: Observer>(
    own: &mut P,
    is_declared_required: bool,
    variants: Option<&mut P>,
    step: &mut Step<O>,
) {
    if let Some(variants) = variants {
        own.set_required(is_declared_required || variants.required());
        step.tracker.swap(own.store().address(), variants.store().address());
        std::mem::swap(own.store_mut(), variants.store_mut());
    }
}

#[cold]
pub fn variant_changed() -> ! {
    panic!("an enum cannot change its variant while it is being simulated")
}

pub struct VariantDriver<E: Variants>(E::Drivers);

impl<E: Variants> Driver<E> for VariantDriver<E> {
    #[inline]
    fn new(model: &E) -> Self {
        Self(model.__drivers())
    }

    fn start<O: Observer>(&mut self, model: &mut E, path: &Path<'_>, step: &mut Step<O>) -> Due {
        model.__act(&mut self.0, Action { call: Call::Start, path, step })
    }

    #[inline]
    fn collect<O: Observer>(
        &mut self,
        model: &mut E,
        outputs: &mut E::Outputs,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        model.__act(&mut self.0, Action { call: Call::Collect(outputs), path, step });
    }

    #[inline]
    fn transition<O: Observer>(
        &mut self,
        model: &mut E,
        inputs: &mut E::Inputs,
        trigger: Trigger,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) -> Due {
        model.__act(&mut self.0, Action { call: Call::Transition(inputs, trigger), path, step })
    }

    fn walk(&self, model: &E, next: Due, path: &Path<'_>, visitor: &mut dyn Visitor) {
        model.__walk(&self.0, next, path, visitor);
    }

    fn reset_statistics(model: &mut E) {
        model.__reset_statistics();
    }

    fn summary(model: &E) -> Summary {
        model.__chosen().summary()
    }

    fn inside(model: &E) -> Option<Inside<'_>> {
        model.__chosen().model.inside()
    }

    fn chosen(model: &E) -> Option<Chosen<'_>> {
        Some(model.__chosen())
    }
}
