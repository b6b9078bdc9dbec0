//! Removes and adds members, at the end of a step.

use super::census::pool_member;
use super::{Population, PopulationRunner};
use crate::base::path::Keys;
use crate::engine::agendas::{Agenda, Due, MemberSet};
use crate::engine::drivers::{AnyAtomic, Clock, Slot};
use crate::engine::guards::{Blame, TRANSITION_WORK};
use crate::engine::routing::Vacancy;
use crate::engine::{Driver, Run, Step, Visitor};
use crate::model::observer::Outcome;
use crate::stats::{Period, Report};
use crate::{Error, ErrorKind, Message, Model, Observer, Path};
use std::mem::take;

const LEAST_CAPACITY: usize = 16;

/// The stack of a run is sized before its members are known.
const MOST_LEVELS: usize = 100;

impl<M: Model, T: Message> PopulationRunner<M, T> {
    #[inline(never)]
    pub(super) fn change_members<O: Observer>(
        &mut self,
        population: &mut Population<M, T>,
        path: Path<'_>,
        step: &mut Step<O>,
    ) {
        let (now, keyed) = (step.run.now, &self.mail.keyed);
        step.tracker.finish_port(now, &keyed.remove, "remove", path, Outcome::Received);
        step.tracker.finish_port(now, &keyed.add, "add", path, Outcome::Received);
        step.tracker.finish_port(now, &self.mail.unkeyed.add, "add", path, Outcome::Received);
        if !keyed.remove.is_empty() {
            self.remove_members(population, &path, &mut step.run);
        }
        let added = self.mail.keyed.add.len() + self.mail.unkeyed.add.len();
        let places = population.models.len();
        if places + added > self.capacity || places > 4 * population.len() + LEAST_CAPACITY {
            self.compact(population, added);
        }
        // Chosen keys go first, so that the population gives none of them to another member.
        if !self.mail.keyed.add.is_empty() {
            let mut requests = take(&mut self.mail.keyed.add);
            requests
                .drain()
                .all(|(key, message)| self.add(Some(key), message, population, &path, step));
            self.mail.keyed.add = requests;
        }
        if !self.mail.unkeyed.add.is_empty() {
            let mut requests = take(&mut self.mail.unkeyed.add);
            requests.drain().all(|message| self.add(None, message, population, &path, step));
            self.mail.unkeyed.add = requests;
        }
        population.size.set_at(population.len(), now);
    }

    #[inline]
    fn remove_members(
        &mut self,
        population: &mut Population<M, T>,
        path: &Path<'_>,
        run: &mut Run,
    ) {
        let Population { models, keys, origins, directory, gone, .. } = population;
        let field = path.with_keys(Keys::Numbers(keys));
        for (key, ()) in self.mail.keyed.remove.iter() {
            let place = match directory.borrow().locate(key) {
                Ok(place) => place,
                Err(vacancy) => {
                    refuse_removal(key, vacancy, path, run);
                    continue;
                }
            };
            // Several may ask for the same removal in one step.
            let Some(origin) = origins[place].take() else { continue };
            let (slot, model) = (&mut self.mail.slots[place], &models[place]);
            let path = &field.path().member(place);
            let life = Period { from: run.measured_from.max(origin.time), to: run.now };
            let blame = Blame::model(path, run);
            pool_member(gone, slot, model, Report::of_member(life, false));
            blame.disarm();
            run.members -= 1;
            run.survey.forget(path);
            slot.walk(model, path, &mut Forget(run));
            self.agenda.reschedule(place, run.due, slot.next, Due::NEVER);
            (slot.next, self.mail.is_alive[place]) = (Due::NEVER, false);
        }
        for (key, ()) in self.mail.keyed.remove.drain() {
            directory.borrow_mut().places.remove(&key);
        }
    }

    /// Says whether the member could be added. If not, the run has failed.
    #[inline]
    fn add<O: Observer>(
        &mut self,
        chosen_key: Option<usize>,
        message: T,
        population: &mut Population<M, T>,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) -> bool {
        let run = &mut step.run;
        let key = match admit(chosen_key, population, run) {
            Ok(key) => key,
            Err(cause) => {
                run.fail(ErrorKind::Structure, *path, &cause);
                return false;
            }
        };
        let (place, blame) = (population.models.len(), Blame::model(path, run));
        population.push(key, blame.run.now, message);
        blame.disarm();
        run.budget -= TRANSITION_WORK;
        self.mail.slots.push(Slot::new(&population.models[place]));
        self.mail.is_alive.push(true);
        self.start_member(place, population, path, step);
        self.agenda.reschedule(place, step.run.due, Due::NEVER, self.mail.slots[place].next);
        true
    }

    #[inline]
    pub(super) fn start_member<O: Observer>(
        &mut self,
        place: usize,
        population: &mut Population<M, T>,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        let field = path.with_keys(Keys::Numbers(&population.keys));
        let (model, path) = (&mut population.models[place], &field.path().member(place));
        step.run.members += 1;
        let levels = M::__Driver::summary(model).height;
        if levels > 0 && levels + path.segments_upward().count() > MOST_LEVELS {
            let cause = format!(
                "it is nested too deep; the limit for a member of a population is {MOST_LEVELS} levels"
            );
            return step.run.fail(ErrorKind::Structure, *path, &cause);
        }
        step.run.survey.add_member(model, path, &self.surroundings);
        if let Some(fault) = step.run.survey.fault.take() {
            let fault = Error::new(fault.kind(), fault.path(), step.run.now, fault.cause());
            step.run.error.get_or_insert(fault);
            return step.run.stop();
        }
        // The limits on zero-delay loops must not grow with a population that such a loop feeds.
        let atomic_models = step.run.atomic_models;
        self.mail.slots[place].start(model, path, step);
        step.run.atomic_models = atomic_models;
    }

    /// Drops the members that are gone, and leaves room for as many again as there then are.
    /// Its cost is therefore a constant for each change since the last time.
    #[cold]
    fn compact(&mut self, population: &mut Population<M, T>, added: usize) {
        fn keep_living<T>(items: &mut Vec<T>, is_alive: &[bool], capacity: usize) {
            let mut is_alive = is_alive.iter();
            items.retain(|_| is_alive.next() == Some(&true));
            items.shrink_to(capacity);
        }
        let capacity = (2 * (population.len() + added)).next_power_of_two().max(LEAST_CAPACITY);
        let (mail, Population { models, keys, origins, .. }) = (&mut self.mail, population);
        keep_living(models, &mail.is_alive, capacity);
        keep_living(keys, &mail.is_alive, capacity);
        keep_living(origins, &mail.is_alive, capacity);
        keep_living(&mut mail.slots, &mail.is_alive, capacity);
        mail.is_alive = vec![true; models.len()];
        let places = &mut mail.directory.borrow_mut().places;
        places.clear();
        places.shrink_to(capacity);
        places.extend(keys.iter().map(|&key| key as usize).zip(0..));
        (self.capacity, self.agenda, mail.receivers) =
            (capacity, Agenda::new(capacity), MemberSet::new(capacity));
        self.agenda.start(mail.slots.iter().map(|slot| slot.next));
    }
}

/// Gives a new member its key, or the reason why it cannot join.
#[inline]
fn admit<M, T>(
    chosen_key: Option<usize>,
    population: &Population<M, T>,
    run: &Run,
) -> Result<usize, String> {
    if run.members >= run.max_members {
        return Err(format!(
            "cannot add a member: {} are alive in all the populations, which is the limit; if so \
             many are intended, raise `Simulation::max_members`",
            run.members
        ));
    }
    let directory = &mut *population.directory.borrow_mut();
    let Some(key) = chosen_key.or(directory.used.next()) else {
        return Err("cannot add a member: the greatest key has been used".to_owned());
    };
    if directory.used.insert(key) {
        return Ok(key);
    }
    Err(match directory.locate(key) {
        Ok(_) => format!("cannot add a member with the key {key}: a living member has it"),
        Err(_) => format!("cannot add a member with the key {key}: an earlier member had it"),
    })
}

#[cold]
fn refuse_removal(key: usize, vacancy: Vacancy, path: &Path<'_>, run: &mut Run) {
    let reason = match vacancy {
        Vacancy::Gone => "it is already gone",
        _ => "no member has had that key yet",
    };
    run.fail(ErrorKind::Structure, *path, &format_args!("cannot remove member {key}: {reason}"));
}

/// Takes the models of a member that is removed out of the run's accounts.
struct Forget<'a>(&'a mut Run);

impl Visitor for Forget<'_> {
    fn visit(&mut self, path: Path<'_>, _: Clock, _: &dyn AnyAtomic) {
        self.0.rounding.close(path);
    }

    fn enters_population(&mut self, living: usize) -> bool {
        self.0.members -= living;
        true
    }
}
