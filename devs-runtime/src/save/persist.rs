//! How the blocks save their groups of fields. Everything else uses [`SaveFields`].

use super::text::Describe;
use super::{Record, Restorer, SaveFields, Saver};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::ops::{Deref, DerefMut};

pub trait Data: Serialize + DeserializeOwned {}

impl<T: Serialize + DeserializeOwned> Data for T {}

/// Saves or restores. While it restores, the parameters that it is shown go nowhere.
pub struct Archive<'a> {
    saver: &'a mut Saver,
    restorer: Option<&'a mut dyn RestoreState>,
}

impl Archive<'_> {
    pub(crate) fn state(&mut self, name: &str, value: &mut impl SaveFields) {
        value.persist(name, self);
    }
}

/// Hides a [`Restorer`]'s lifetime.
trait RestoreState {
    fn lend(&mut self, restore: &mut dyn FnMut(&mut Restorer<'_>));
}

impl RestoreState for Restorer<'_> {
    fn lend(&mut self, restore: &mut dyn FnMut(&mut Restorer<'_>)) {
        restore(self);
    }
}

impl Deref for Archive<'_> {
    type Target = Saver;

    fn deref(&self) -> &Saver {
        self.saver
    }
}

impl DerefMut for Archive<'_> {
    fn deref_mut(&mut self) -> &mut Saver {
        self.saver
    }
}

pub trait Persist: Sized {
    fn persist(&mut self, name: &str, archive: &mut Archive<'_>);

    fn save_as(&mut self, name: &str, _: Describe<Self>, saver: &mut Saver) {
        self.persist(name, &mut Archive { saver, restorer: None });
    }

    fn restore_from(&mut self, name: &str, restorer: &mut Restorer<'_>) {
        Saver::new(&[]).model("", Record::default(), |saver| {
            self.persist(name, &mut Archive { saver, restorer: Some(restorer) });
        });
    }
}

impl<T: SaveFields> Persist for T {
    fn persist(&mut self, name: &str, archive: &mut Archive<'_>) {
        match &mut archive.restorer {
            Some(restorer) => restorer.lend(&mut |restorer| restorer.state(name, self)),
            None => archive.saver.state(name, self),
        }
    }

    fn save_as(&mut self, name: &str, describe: Describe<T>, saver: &mut Saver) {
        saver.__state(name, self, describe);
    }

    fn restore_from(&mut self, name: &str, restorer: &mut Restorer<'_>) {
        restorer.state(name, self);
    }
}

/// Implements [`Persist`] for a struct. Every field must be listed, so that none is forgotten.
/// The `derived` ones are those that `start` works out from the parameters.
macro_rules! persist_by_field {
    (
        impl[$($generics:tt)*] $struct:ty;
        state: $($state:ident),*;
        parameters: $($parameter:ident),*;
        $(derived: $($derived:ident),*;)?
    ) => {
        impl<$($generics)*> $crate::save::Persist for $struct {
            fn persist(&mut self, name: &str, archive: &mut $crate::save::Archive<'_>) {
                #[allow(unused_imports)]
                use $crate::save::glue::ShowFunction as _;
                let Self { $($state,)* $($parameter,)* $($($derived: _,)*)? } = self;
                let name = |field| format!("{name}.{field}");
                $($crate::save::Persist::persist($state, &name(stringify!($state)), archive);)*
                $($crate::save::Probe::new(&*$parameter).show(&name(stringify!($parameter)), archive);)*
            }
        }
    };
}
pub(crate) use persist_by_field;
