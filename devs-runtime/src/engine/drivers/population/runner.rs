//! Takes the members of a population through a step.

use super::census::Census;
use super::{KeyedRequests, Population, PopulationMail, UnkeyedRequests};
use crate::base::hint::unlikely;
use crate::base::path::Keys;
use crate::engine::agendas::{Agenda, Due, MemberSet};
use crate::engine::drivers::members::Members;
use crate::engine::drivers::{Child, Clock, CollectMode, Collected, Inbox, OutputsOf, Slot};
use crate::engine::routing::Sender;
use crate::engine::structure::Surroundings;
use crate::engine::{Driver, Step, Visitor};
use crate::model::port::PortSet;
use crate::stats::{Pooled, Statistic};
use crate::{Bag, BagArray, Message, Model, Observer, Path, Time};
use std::rc::Rc;

pub struct PopulationRunner<M: Model, T> {
    pub(super) mail: PopulationMail<M, T>,
    pub(super) agenda: Agenda,
    /// The places that the agenda and the set of receivers have room for.
    pub(super) capacity: usize,
    /// Shared by the members: each one's output is routed before the next gives its own.
    outputs: OutputsOf<M>,
    pub(super) surroundings: Surroundings,
}

impl<M: Model, T: Message> Child for PopulationRunner<M, T> {
    type Field = Population<M, T>;
    type Model = M;
    type Mail = PopulationMail<M, T>;

    fn new(population: &Population<M, T>) -> Self {
        let capacity = population.models.len();
        let mail = PopulationMail {
            slots: population.models.iter().map(Slot::new).collect(),
            is_alive: population.origins.iter().map(Option::is_some).collect(),
            receivers: MemberSet::new(capacity),
            directory: Rc::clone(&population.directory),
            keyed: KeyedRequests { add: BagArray::default(), remove: BagArray::default() },
            unkeyed: UnkeyedRequests { add: Bag::default() },
        };
        let (outputs, surroundings) = (OutputsOf(PortSet::empty()), Surroundings::default());
        Self { mail, agenda: Agenda::new(capacity), capacity, outputs, surroundings }
    }

    #[inline(always)]
    fn mail<'a>(&'a mut self, _: Inbox<'a, Self>) -> &'a mut Self::Mail {
        &mut self.mail
    }

    #[inline(always)]
    fn next(&self) -> Due {
        self.agenda.next()
    }

    fn start<O: Observer>(
        &mut self,
        population: &mut Population<M, T>,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        self.surroundings = step.run.survey.take_surroundings(path).unwrap_or_default();
        // Only a restored run has members by now. Each starts as it did, at the time when it joined.
        let now = step.run.now;
        for place in 0..population.models.len() {
            if let Some(origin) = &population.origins[place] {
                step.run.now = origin.time;
                self.start_member(place, population, path, step);
            }
        }
        step.run.now = now;
        self.agenda.start(self.mail.slots.iter().map(|slot| slot.next));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<O: Observer>(
        &mut self,
        population: &mut Population<M, T>,
        _: Inbox<'_, Self>,
        mode: CollectMode,
        path: &Path<'_>,
        step: &mut Step<O>,
        mut route: impl FnMut(Sender, &Path<'_>, &mut OutputsOf<M>, &mut Self::Mail, &mut Step<O>),
    ) -> Collected {
        let (Self { mail, agenda, outputs, .. }, Population { models, keys, .. }) =
            (self, population);
        let field = path.with_keys(Keys::Numbers(keys));
        let mut collect = pass_through(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |place: usize, outputs: &mut OutputsOf<M>| {
                let path = &field.path().member(place);
                mail.slots[place].driver.collect(&mut models[place], &mut outputs.0, path, step);
                let sender = Sender { address: keys[place] as usize, ..Sender::of::<M>(0) };
                route(sender, path, outputs, mail, step);
                step.drop_unwired(&mut outputs.0, path);
            },
        );
        match agenda.open_alone() {
            Some(place) => {
                let mut new = OutputsOf::<M>(PortSet::empty());
                collect(place, if mode.solo { &mut new } else { outputs });
                if new.0.has_grown() {
                    return Collected::DoneButAllocated;
                }
            }
            None if mode.solo => {
                unlikely();
                return Collected::SeveralMembersDue;
            }
            None => agenda.take_all_due().for_each(
                #[cfg_attr(not(debug_assertions), inline(always))]
                |place| collect(place, outputs),
            ),
        }
        Collected::Done
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<O: Observer>(
        &mut self,
        population: &mut Population<M, T>,
        _: Inbox<'_, Self>,
        is_due: bool,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        let (now, field) = (step.run.due, path.with_keys(Keys::Numbers(&population.keys)));
        let (slots, models) = (&mut self.mail.slots, &mut population.models);
        let members = Members { slots, models, prefetcher: &mut None, path: field.path(), step };
        self.agenda.run_transitions(now, is_due, &mut self.mail.receivers, members);
        if self.mail.has_requests() {
            self.change_members(population, *path, step);
        }
    }

    fn reset_statistics(population: &mut Population<M, T>) {
        population.models.iter_mut().for_each(M::__Driver::reset_statistics);
        population.size.reset();
        population.gone = Pooled::default();
    }

    fn walk(&self, population: &Population<M, T>, path: &Path<'_>, visitor: &mut dyn Visitor) {
        let passive = Clock { last: Time::NEVER, hold: Due::NEVER, next: Due::NEVER };
        visitor.visit(*path, passive, &Census { population, slots: &self.mail.slots });
        if visitor.enters_population(population.len()) {
            let field = path.with_keys(Keys::Numbers(&population.keys));
            for (place, _) in population.living() {
                let path = &field.path().member(place);
                self.mail.slots[place].walk(&population.models[place], path, visitor);
            }
        }
    }
}

/// A closure can take an attribute only as an argument.
#[inline(always)]
fn pass_through<F>(closure: F) -> F {
    closure
}
