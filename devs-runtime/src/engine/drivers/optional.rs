//! A child declared as `a: Option<Box<A>>`.

use super::{Child, CollectMode, Collected, Inbox, InputsOf, OutputsOf, Slot};
use crate::engine::agendas::Due;
use crate::engine::routing::{Receiver, Sender};
use crate::engine::{Driver, Step, Visitor};
use crate::model::port::PortSet;
use crate::{Model, Observer, Path};

pub struct Optional<M: Model> {
    slot: Option<Box<Slot<M>>>,
    outputs: OutputsOf<M>,
}

#[inline(always)]
fn present<M>(field: &mut Option<Box<M>>) -> &mut M {
    field.as_deref_mut().expect("a child cannot be removed from a model that is being simulated")
}

impl<M: Model> Child for Optional<M> {
    type Field = Option<Box<M>>;
    type Model = M;
    type Mail = Option<Box<Slot<M>>>;

    fn new(field: &Self::Field) -> Self {
        let slot = field.as_deref().map(|model| Box::new(Slot::new(model)));
        Self { slot, outputs: OutputsOf(PortSet::empty()) }
    }

    #[inline(always)]
    fn mail<'a>(&'a mut self, _: Inbox<'a, Self>) -> &'a mut Self::Mail {
        &mut self.slot
    }

    #[inline(always)]
    fn next(&self) -> Due {
        match &self.slot {
            Some(slot) => slot.next,
            None => Due::NEVER,
        }
    }

    fn start<O: Observer>(&mut self, field: &mut Self::Field, path: &Path<'_>, step: &mut Step<O>) {
        if let Some(slot) = &mut self.slot {
            slot.start(present(field), path, step);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<O: Observer>(
        &mut self,
        field: &mut Self::Field,
        _: Inbox<'_, Self>,
        _: CollectMode,
        path: &Path<'_>,
        step: &mut Step<O>,
        mut route: impl FnMut(Sender, &Path<'_>, &mut OutputsOf<M>, &mut Self::Mail, &mut Step<O>),
    ) -> Collected {
        if let Some(slot) = &mut self.slot {
            slot.driver.collect(present(field), &mut self.outputs.0, path, step);
            route(Sender::of::<M>(0), path, &mut self.outputs, &mut self.slot, step);
            step.drop_unwired(&mut self.outputs.0, path);
        }
        Collected::Done
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<O: Observer>(
        &mut self,
        field: &mut Self::Field,
        _: Inbox<'_, Self>,
        is_due: bool,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        if let Some(slot) = &mut self.slot {
            slot.transition_if_active(present(field), None, is_due, path, step);
        }
    }

    fn reset_statistics(field: &mut Self::Field) {
        if let Some(model) = field {
            <M::__Driver as crate::engine::Driver<M>>::reset_statistics(model);
        }
    }

    fn walk(&self, field: &Self::Field, path: &Path<'_>, visitor: &mut dyn Visitor) {
        if let (Some(slot), Some(model)) = (&self.slot, field) {
            slot.walk(model, path, visitor);
        }
    }
}

impl<M: Model> Receiver for Option<Box<Slot<M>>> {
    type Ports = InputsOf<M>;

    #[inline(always)]
    fn count(&self) -> usize {
        self.is_some().into()
    }

    #[inline(always)]
    fn member(&mut self, _: usize) -> &mut InputsOf<M> {
        &mut present(self).inputs
    }
}
