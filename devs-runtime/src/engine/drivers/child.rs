//! The engine's side of one field of a coupled model.

use crate::engine::agendas::Due;
use crate::engine::routing::{Receiver, Sender};
use crate::engine::{Driver, Step, Trigger, Visitor};
use crate::model::port::PortSet;
use crate::{Model, Observer, Path, Ports};
use std::ops::{Deref, DerefMut};

/// Temporary input bags, which a solo step uses in place of a child's own. It is `None` in any
/// other step, and for an array.
pub type Inbox<'a, C> = Option<&'a mut <C as Child>::Mail>;

/// What picks the code that collects a child's output.
#[derive(Clone, Copy)]
pub struct CollectMode {
    /// The step is a solo step, which uses temporary, empty bags.
    pub solo: bool,
    /// Each of the child's messages has one receiver at most in its tables of wires.
    pub plain: bool,
}

/// What a solo step needs to know of a child's output.
pub enum Collected {
    Done,
    /// Done, but two messages on one port took an allocation.
    DoneButAllocated,
    /// Nothing was done, since several members are due.
    SeveralMembersDue,
}

/// Runs a field that holds one model, an optional one or an array.
pub trait Child {
    /// The type of the field.
    type Field;
    type Model: Model;
    /// Where wires deliver. It is lent to the child's own routes, which may lead back to it.
    type Mail: Receiver;

    fn new(field: &Self::Field) -> Self;

    /// Mail of its own for one step, if that is cheap to make.
    #[inline(always)]
    fn new_inbox() -> Option<Self::Mail> {
        None
    }

    fn mail<'a>(&'a mut self, inbox: Inbox<'a, Self>) -> &'a mut Self::Mail;

    fn next(&self) -> Due;

    fn start<O: Observer>(&mut self, field: &mut Self::Field, path: &Path<'_>, step: &mut Step<O>);

    /// Hands `route` the output of each member that is due, in order. Only for a child that is due.
    fn collect<O: Observer>(
        &mut self,
        field: &mut Self::Field,
        inbox: Inbox<'_, Self>,
        mode: CollectMode,
        path: &Path<'_>,
        step: &mut Step<O>,
        route: impl FnMut(Sender, &Path<'_>, &mut OutputsOf<Self::Model>, &mut Self::Mail, &mut Step<O>),
    ) -> Collected;

    /// Makes the transition of each member that is due or has input. `is_due` says whether
    /// [`next`](Self::next) has come.
    fn transition<O: Observer>(
        &mut self,
        field: &mut Self::Field,
        inbox: Inbox<'_, Self>,
        is_due: bool,
        path: &Path<'_>,
        step: &mut Step<O>,
    );

    fn walk(&self, field: &Self::Field, path: &Path<'_>, visitor: &mut dyn Visitor);

    fn reset_statistics(field: &mut Self::Field);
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
        inbox: Option<&mut InputsOf<M>>,
        is_due: bool,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        let inputs = &mut inbox.unwrap_or(&mut self.inputs).0;
        let trigger = match is_due {
            true => Trigger::Due,
            false if inputs.is_empty() => return,
            false => Trigger::Input(self.next),
        };
        self.next = self.driver.transition(model, inputs, trigger, path, step);
    }

    pub(crate) fn walk(&self, model: &M, path: &Path<'_>, visitor: &mut dyn Visitor) {
        self.driver.walk(model, self.next, path, visitor);
    }
}

impl<M: Model> Receiver for InputsOf<M> {
    type Ports = InputsOf<M>;

    #[inline(always)]
    fn count(&self) -> usize {
        1
    }

    #[inline(always)]
    fn member(&mut self, _: usize) -> &mut InputsOf<M> {
        self
    }

    #[inline(always)]
    fn has_grown(&self) -> bool {
        self.0.has_grown()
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
    type Mail = InputsOf<M>;

    #[inline]
    fn new(model: &M) -> Self {
        Self { slot: Slot::new(model), outputs: OutputsOf(PortSet::empty()) }
    }

    #[inline(always)]
    fn new_inbox() -> Option<InputsOf<M>> {
        Some(InputsOf(PortSet::empty()))
    }

    #[inline(always)]
    fn mail<'a>(&'a mut self, inbox: Inbox<'a, Self>) -> &'a mut InputsOf<M> {
        inbox.unwrap_or(&mut self.slot.inputs)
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
        inbox: Inbox<'_, Self>,
        mode: CollectMode,
        path: &Path<'_>,
        step: &mut Step<O>,
        mut route: impl FnMut(Sender, &Path<'_>, &mut OutputsOf<M>, &mut InputsOf<M>, &mut Step<O>),
    ) -> Collected {
        let mut new_outputs = mode.solo.then(|| OutputsOf(PortSet::empty()));
        let outputs = new_outputs.as_mut().unwrap_or(&mut self.outputs);
        self.slot.driver.collect(model, &mut outputs.0, path, step);
        route(Sender::of::<M>(0), path, outputs, inbox.unwrap_or(&mut self.slot.inputs), step);
        step.drop_unwired(&mut outputs.0, path);
        match new_outputs {
            Some(outputs) if outputs.0.has_grown() => Collected::DoneButAllocated,
            _ => Collected::Done,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<O: Observer>(
        &mut self,
        model: &mut M,
        inbox: Inbox<'_, Self>,
        is_due: bool,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        self.slot.transition_if_active(model, inbox, is_due, path, step);
    }

    fn reset_statistics(model: &mut M) {
        M::__Driver::reset_statistics(model);
    }

    fn walk(&self, model: &M, path: &Path<'_>, visitor: &mut dyn Visitor) {
        self.slot.walk(model, path, visitor);
    }
}
