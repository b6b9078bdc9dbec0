//! The traits by which the macros' output shows a model to a [`Saver`] or a [`Restorer`].
//!
//! The parameter `W` is always `()`. It makes a bound generic, so that the bound is checked only
//! where a model is saved and other models need no serde. `N` keeps apart two bounds that differ
//! in lifetimes alone.

use super::wires::wiring_checksum;
use super::{Record, Restorer, SaveFields, Saver};
use crate::Model;
use crate::base::saved::text::Describe;
use crate::engine::Driver;
use crate::engine::structure::Outline;
use std::fmt::Display;

/// A model whose state, timer keys and root inputs are all `Serialize` and `Deserialize`.
///
/// Every such model has this trait, without further code.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved, because it holds a `#[process]` model, or state that is not `Serialize` and `Deserialize`",
    label = "this model cannot go into a snapshot",
    note = "a suspended process cannot be saved, so write that part with blocks or as an `#[atomic]` model",
    note = "put `#[derive(serde::Serialize, serde::Deserialize)]` on the types of its `#[state]` fields, its timer keys, the entities in its blocks and the root's inputs, and use `String` for `&str`",
    note = "a field that the run never changes, such as a closure, can be a `#[setting]` instead"
)]
pub trait Saveable: Model {
    #[doc(hidden)]
    fn __save_model(&self, saver: &mut Saver);

    #[doc(hidden)]
    fn __restore_model(&mut self, restorer: &mut Restorer<'_>);

    #[doc(hidden)]
    fn __save_inputs(inputs: &Self::Inputs, saver: &mut Saver);

    #[doc(hidden)]
    fn __restore_inputs(inputs: &mut Self::Inputs, restorer: &mut Restorer<'_>);
}

#[diagnostic::do_not_recommend]
impl<M: Model<Inputs: Fields<()>> + Fields<()>> Saveable for M {
    fn __save_model(&self, saver: &mut Saver) {
        <M as Part<(), 0>>::save(self, "", saver);
    }

    fn __restore_model(&mut self, restorer: &mut Restorer<'_>) {
        <M as Part<(), 0>>::restore(self, restorer);
    }

    fn __save_inputs(inputs: &M::Inputs, saver: &mut Saver) {
        saver.model("", Record::default(), |saver| inputs.__save(saver));
    }

    fn __restore_inputs(inputs: &mut M::Inputs, restorer: &mut Restorer<'_>) {
        inputs.__restore(restorer);
    }
}

/// The fields of an atomic model, the children of a coupled one, or a set of inputs.
pub trait Fields<W> {
    fn __save(&self, saver: &mut Saver);

    fn __restore(&mut self, restorer: &mut Restorer<'_>);
}

/// A child of a coupled model.
pub trait Part<W, const N: usize> {
    fn save(&self, name: &str, saver: &mut Saver);

    fn restore(&mut self, restorer: &mut Restorer<'_>);

    /// Fills the record of an enum of models as its own.
    fn save_as_variant(&self, variant: &str, saver: &mut Saver);

    fn restore_as_variant(&mut self, restorer: &mut Restorer<'_>);

    fn save_members<'a>(
        members: impl Iterator<Item = (impl Display, &'a Self)>,
        name: &str,
        saver: &mut Saver,
    ) where
        Self: 'a,
    {
        for (key, member) in members {
            member.save(&format!("{name}[{key}]"), saver);
        }
    }
}

impl<M: Model + Fields<W>, W, const N: usize> Part<W, N> for M {
    fn save(&self, name: &str, saver: &mut Saver) {
        let wires = Outline::inside(self).as_ref().map(wiring_checksum);
        let (model, version) = (M::__NAME.to_owned(), M::__Driver::VERSION);
        let record = Record { model, version, wires, ..Record::default() };
        saver.model(name, record, |saver| self.__save(saver));
    }

    fn restore(&mut self, restorer: &mut Restorer<'_>) {
        restorer.enter_next_model();
        <M as Part<W, N>>::restore_as_variant(self, restorer);
    }

    fn save_as_variant(&self, variant: &str, saver: &mut Saver) {
        let record = saver.record();
        record.model += &format!("::{variant}({})", M::__NAME);
        record.version = M::__Driver::VERSION;
        self.__save(saver);
    }

    fn restore_as_variant(&mut self, restorer: &mut Restorer<'_>) {
        if restorer.only_builds_members {
            if M::__Driver::summary(self).height > 0 {
                self.__restore(restorer);
            }
            return;
        }
        self.__restore(restorer);
        restorer.upgrade_to(M::__Driver::VERSION, |earlier| M::__Driver::upgrade(self, earlier));
    }
}

/// A field of state.
pub trait Stored<W, const N: usize> {
    fn save(&self, name: &str, describe: Describe<Self>, saver: &mut Saver);

    fn restore(&mut self, name: &str, restorer: &mut Restorer<'_>);
}

impl<T: SaveFields, W, const N: usize> Stored<W, N> for T {
    fn save(&self, name: &str, describe: Describe<T>, saver: &mut Saver) {
        saver.__state(name, self, describe);
    }

    fn restore(&mut self, name: &str, restorer: &mut Restorer<'_>) {
        restorer.state(name, self);
    }
}
