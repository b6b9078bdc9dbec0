//! The engine's side of one field of a coupled model.

use super::{Driver, Step, Trigger, Visitor};
use crate::port::PortSet;
use crate::schedule::Due;
use crate::wiring::{Receiver, Sender};
use crate::{Model, Observer, Path, Ports};
use std::ops::{Deref, DerefMut};

/// Runs a field that holds one model, an optional one or an array.
pub trait Child {
    /// The type of the field.
    type Field;
    type Model: Model;
    /// Where wires deliver. It is lent to the child's own routes, which may lead back to it.
    type Mail: Receiver;

    fn new(field: &Self::Field) -> Self;

    fn mail(&mut self) -> &mut Self::Mail;

    fn next(&self) -> Due;

    fn start<O: Observer>(&mut self, field: &mut Self::Field, path: &Path<'_>, step: &mut Step<O>);

    /// Hands `route` the output of each member that is due, in order.
    fn collect<O: Observer>(
        &mut self,
        field: &mut Self::Field,
        path: &Path<'_>,
        step: &mut Step<O>,
        route: impl FnMut(Sender, &Path<'_>, &mut OutputsOf<Self::Model>, &mut Self::Mail, &mut Step<O>),
    );

    /// Makes the transition of each member that is due or has input.
    fn transition<O: Observer>(
        &mut self,
        field: &mut Self::Field,
        path: &Path<'_>,
        step: &mut Step<O>,
    );

    fn walk(&mut self, field: &mut Self::Field, path: &Path<'_>, visitor: &mut dyn Visitor);
}

macro_rules! named_after_the_model {
    ($($wrapper:ident = $ports:ident;)*) => {$(
        /// Wrapped so that the error for a misspelt port names the model and no generated type.
        pub struct $wrapper<M: Ports>(pub(crate) M::$ports);

        impl<M: Ports> Deref for $wrapper<M> {
            type Target = M::$ports;

            #[inline(always)]
            fn deref(&self) -> &M::$ports {
                &self.0
            }
        }

        impl<M: Ports> DerefMut for $wrapper<M> {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut M::$ports {
                &mut self.0
            }
        }
    )*};
}
named_after_the_model! {
    InputsOf = Inputs;
    OutputsOf = Outputs;
}

/// What the engine keeps for each model.
pub struct Slot<M: Model> {
    pub(crate) next: Due,
    pub(crate) inputs: InputsOf<M>,
    pub(crate) driver: M::__Driver,
}

impl<M: Model> Slot<M> {
    #[inline]
    pub(crate) fn new(model: &M) -> Self {
        Self { next: Due::NEVER, inputs: InputsOf(PortSet::empty()), driver: Driver::new(model) }
    }

    #[inline]
    pub(crate) fn start<O: Observer>(
        &mut self,
        model: &mut M,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        self.next = self.driver.start(model, path, step);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn transition<O: Observer>(
        &mut self,
        model: &mut M,
        trigger: Trigger,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        self.next = self.driver.transition(model, &mut self.inputs.0, trigger, path, step);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn transition_if_active<O: Observer>(
        &mut self,
        model: &mut M,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        let trigger = match self.next == step.run.due {
            true => Trigger::Due,
            false if self.inputs.0.is_empty() => return,
            false => Trigger::Input(self.next),
        };
        self.transition(model, trigger, path, step);
    }

    pub(crate) fn walk(&mut self, model: &mut M, path: &Path<'_>, visitor: &mut dyn Visitor) {
        self.driver.walk(model, self.next, path, visitor);
    }
}

impl<M: Model> Receiver for Slot<M> {
    type Ports = InputsOf<M>;

    #[inline(always)]
    fn count(&self) -> usize {
        1
    }

    #[inline(always)]
    fn member(&mut self, _: usize) -> &mut InputsOf<M> {
        &mut self.inputs
    }
}

/// A child declared as `a: A`.
pub struct Single<M: Model> {
    pub(crate) slot: Slot<M>,
    pub(crate) outputs: OutputsOf<M>,
}

impl<M: Model> Child for Single<M> {
    type Field = M;
    type Model = M;
    type Mail = Slot<M>;

    #[inline]
    fn new(model: &M) -> Self {
        Self { slot: Slot::new(model), outputs: OutputsOf(PortSet::empty()) }
    }

    #[inline(always)]
    fn mail(&mut self) -> &mut Slot<M> {
        &mut self.slot
    }

    #[inline(always)]
    fn next(&self) -> Due {
        self.slot.next
    }

    #[inline]
    fn start<O: Observer>(&mut self, model: &mut M, path: &Path<'_>, step: &mut Step<O>) {
        self.slot.start(model, path, step);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<O: Observer>(
        &mut self,
        model: &mut M,
        path: &Path<'_>,
        step: &mut Step<O>,
        mut route: impl FnMut(Sender, &Path<'_>, &mut OutputsOf<M>, &mut Slot<M>, &mut Step<O>),
    ) {
        if self.slot.next == step.run.due {
            self.slot.driver.collect(model, &mut self.outputs.0, path, step);
            route(Sender::SOLE, path, &mut self.outputs, &mut self.slot, step);
            step.drop_unwired(&mut self.outputs.0, path);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<O: Observer>(&mut self, model: &mut M, path: &Path<'_>, step: &mut Step<O>) {
        self.slot.transition_if_active(model, path, step);
    }

    fn walk(&mut self, model: &mut M, path: &Path<'_>, visitor: &mut dyn Visitor) {
        self.slot.walk(model, path, visitor);
    }
}
