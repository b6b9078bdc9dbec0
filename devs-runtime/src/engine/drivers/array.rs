//! A child declared as `a: [A; len]`.

use super::members::Members;
use super::{Child, CollectMode, Collected, Inbox, InputsOf, OutputsOf, Slot};
use crate::base::hint::unlikely;
use crate::engine::agendas::{Agenda, Due, MemberSet, is_large};
use crate::engine::routing::{Prefetcher, Receiver, Sender};
use crate::engine::{Driver, Step, Visitor};
use crate::model::port::PortSet;
use crate::{Model, Observer, Path};
use std::ops::Range;

pub struct Array<M: Model> {
    mail: ArrayMail<M>,
    agenda: Agenda,
    /// Shared by the members: each one's output is routed before the next gives its own.
    outputs: OutputsOf<M>,
}

pub struct ArrayMail<M: Model> {
    slots: Box<[Slot<M>]>,
    receivers: MemberSet,
    prefetcher: Option<Box<Prefetcher>>,
}

impl<M: Model> Child for Array<M> {
    type Field = Box<[M]>;
    type Model = M;
    type Mail = ArrayMail<M>;

    fn new(models: &Box<[M]>) -> Self {
        let slots = models.iter().map(Slot::new).collect();
        let prefetcher = is_large(models.len()).then(|| Box::new(Prefetcher::new(models.len())));
        Self {
            mail: ArrayMail { slots, receivers: MemberSet::new(models.len()), prefetcher },
            agenda: Agenda::new(models.len()),
            outputs: OutputsOf(PortSet::empty()),
        }
    }

    #[inline(always)]
    fn mail<'a>(&'a mut self, _: Inbox<'a, Self>) -> &'a mut ArrayMail<M> {
        &mut self.mail
    }

    #[inline(always)]
    fn next(&self) -> Due {
        self.agenda.next()
    }

    fn start<O: Observer>(&mut self, models: &mut Box<[M]>, path: &Path<'_>, step: &mut Step<O>) {
        let members = self.mail.slots.iter_mut().zip(models).enumerate();
        self.agenda.start(members.map(|(member, (slot, model))| {
            slot.start(model, &path.member(member), step);
            slot.next
        }));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<O: Observer>(
        &mut self,
        models: &mut Box<[M]>,
        _: Inbox<'_, Self>,
        CollectMode { solo, plain }: CollectMode,
        path: &Path<'_>,
        step: &mut Step<O>,
        mut route: impl FnMut(Sender, &Path<'_>, &mut OutputsOf<M>, &mut ArrayMail<M>, &mut Step<O>),
    ) -> Collected {
        let Self { mail, agenda, outputs } = self;
        match agenda.open_alone() {
            Some(member) => {
                let sender = Sender { alone: true, ..Sender::of::<M>(member) };
                let mut new = OutputsOf::<M>(PortSet::empty());
                collect_member(
                    sender,
                    models,
                    mail,
                    if solo { &mut new } else { outputs },
                    path,
                    step,
                    &mut route,
                );
                if new.0.has_grown() {
                    return Collected::DoneButAllocated;
                }
            }
            None if solo => {
                unlikely();
                return Collected::SeveralMembersDue;
            }
            None if plain && !outputs.0.has_grown() => collect_simultaneous::<true, M, O>(
                agenda, models, mail, outputs, *path, step, route,
            ),
            None => collect_simultaneous::<false, M, O>(
                agenda, models, mail, outputs, *path, step, route,
            ),
        }
        Collected::Done
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<O: Observer>(
        &mut self,
        models: &mut Box<[M]>,
        _: Inbox<'_, Self>,
        is_due: bool,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        let ArrayMail { slots, receivers, prefetcher } = &mut self.mail;
        let now = step.run.due;
        self.agenda.run_transitions(
            now,
            is_due,
            receivers,
            Members { slots, models, prefetcher, path: *path, step },
        );
    }

    fn reset_statistics(models: &mut Box<[M]>) {
        models.iter_mut().for_each(<M::__Driver as crate::engine::Driver<M>>::reset_statistics);
    }

    fn walk(&self, models: &Box<[M]>, path: &Path<'_>, visitor: &mut dyn Visitor) {
        if visitor.is_for_standstill() && models.iter().all(M::__Driver::ignores_standstill) {
            return;
        }
        for (member, (slot, model)) in self.mail.slots.iter().zip(models).enumerate() {
            slot.walk(model, &path.member(member), visitor);
        }
    }
}

/// Separate arguments tell the compiler that the parts do not overlap.
///
/// The loop is `PLAIN` if no table lists two receivers and no port has held two messages.
#[inline(never)]
fn collect_simultaneous<const PLAIN: bool, M: Model, O: Observer>(
    agenda: &mut Agenda,
    models: &mut [M],
    mail: &mut ArrayMail<M>,
    outputs: &mut OutputsOf<M>,
    path: Path<'_>,
    step: &mut Step<O>,
    mut route: impl FnMut(Sender, &Path<'_>, &mut OutputsOf<M>, &mut ArrayMail<M>, &mut Step<O>),
) {
    let models = &mut models[..mail.slots.len()];
    agenda.take_all_due().for_each(
        #[cfg_attr(not(debug_assertions), inline(always))]
        |member| {
            let sender = Sender { plain: PLAIN, ..Sender::of::<M>(member) };
            let mut new = OutputsOf::<M>(PortSet::empty());
            collect_member(
                sender,
                models,
                mail,
                if PLAIN { &mut new } else { outputs },
                &path,
                step,
                &mut route,
            );
            if new.0.has_grown() {
                *outputs = new;
            }
        },
    );
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn collect_member<M: Model, O: Observer>(
    sender: Sender,
    models: &mut [M],
    mail: &mut ArrayMail<M>,
    outputs: &mut OutputsOf<M>,
    path: &Path<'_>,
    step: &mut Step<O>,
    route: &mut impl FnMut(Sender, &Path<'_>, &mut OutputsOf<M>, &mut ArrayMail<M>, &mut Step<O>),
) {
    let (member, path) = (sender.member, &path.member(sender.member));
    mail.slots[member].driver.collect(&mut models[member], &mut outputs.0, path, step);
    route(sender, path, outputs, mail, step);
    step.drop_unwired(&mut outputs.0, path);
}

impl<M: Model> Receiver for ArrayMail<M> {
    type Ports = InputsOf<M>;

    #[inline(always)]
    fn count(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    fn prefetcher(&mut self) -> Option<&mut Prefetcher> {
        self.prefetcher.as_deref_mut()
    }

    #[inline(always)]
    fn member(&mut self, member: usize) -> &mut InputsOf<M> {
        self.receivers.insert(member);
        &mut self.slots[member].inputs
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each_member(
        &mut self,
        members: Range<usize>,
        mut visit: impl FnMut(usize, &mut InputsOf<M>),
    ) {
        self.receivers.insert_all(members.clone());
        for (place, slot) in self.slots[members].iter_mut().enumerate() {
            visit(place, &mut slot.inputs);
        }
    }
}
