//! How a population goes into a snapshot: a record of its own, then those of its living members.

use super::{Record, Restorer, Saver};
use crate::{Population, Time};
use serde::Serialize;
use serde::de::DeserializeOwned;

const MODEL: &str = "Population";

/// The message that a population's members are built from. `W` and `N` are as in `Part`.
pub trait BuildsMember<W, const N: usize>: Sized {
    fn save<M>(
        population: &Population<M, Self>,
        name: &str,
        saver: &mut Saver,
        save_member: fn(&M, &str, &mut Saver),
    );

    fn restore<M>(
        population: &mut Population<M, Self>,
        restorer: &mut Restorer<'_>,
        restore_member: fn(&mut M, &mut Restorer<'_>),
    );
}

impl<T: Clone + Serialize + DeserializeOwned, W, const N: usize> BuildsMember<W, N> for T {
    fn save<M>(
        population: &Population<M, T>,
        name: &str,
        saver: &mut Saver,
        save_member: fn(&M, &str, &mut Saver),
    ) {
        let members = (population.living())
            .map(|(place, origin)| (population.key(place), origin.time, origin.message.clone()));
        // With `wires` it is taken for a coupled model, which has no clock.
        let record = Record { model: MODEL.to_owned(), wires: Some(0), ..Record::default() };
        saver.model(name, record, |saver| {
            saver.state("members", &Vec::from_iter(members));
            saver.state("used_keys", &population.directory.borrow().used);
            saver.state("size", &population.size);
            saver.state("gone", &population.gone);
        });
        for (key, member) in population.iter() {
            save_member(member, &format!("{name}[{key}]"), saver);
        }
    }

    fn restore<M>(
        population: &mut Population<M, T>,
        restorer: &mut Restorer<'_>,
        restore_member: fn(&mut M, &mut Restorer<'_>),
    ) {
        restorer.enter_next_model();
        if !restorer.only_builds_members {
            restorer.state("used_keys", &mut population.directory.borrow_mut().used);
            restorer.state("size", &mut population.size);
            restorer.state("gone", &mut population.gone);
        } else if restorer.model == MODEL {
            let mut members = Vec::<(usize, Time, T)>::new();
            restorer.state("members", &mut members);
            members
                .into_iter()
                .for_each(|(key, time, message)| population.push(key, time, message));
        }
        let places = population.models.iter_mut().zip(&population.origins);
        for (member, _) in places.filter(|(_, origin)| origin.is_some()) {
            restore_member(member, restorer);
        }
    }
}
