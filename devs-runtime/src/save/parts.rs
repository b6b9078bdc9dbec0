//! The traits by which the macros' output shows a model to an [`Archive`].
//!
//! `W` stands for nothing. A bound that mentions it is checked only where a model is saved, so
//! other models need no serde. `N` keeps apart two bounds that differ in lifetimes alone.

use super::Archive;
use super::wires::wiring_checksum;
use crate::engine::{Driver, Outline};
use crate::port::Port;
use crate::{Bag, BagArray, Model};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A model whose state, timer keys and root inputs are all `Serialize` and `Deserialize`.
///
/// Every such model has this trait, without further code.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved, because it holds state that is not `Serialize` and `Deserialize`",
    label = "this model cannot go into a snapshot",
    note = "put `#[derive(serde::Serialize, serde::Deserialize)]` on the types of its `#[state]` fields, its timer keys, the entities in its blocks and the root's inputs, and use `String` for `&str`",
    note = "a field that the run never changes, such as a closure, can be a `#[setting]` instead"
)]
pub trait Saveable: Model {
    #[doc(hidden)]
    fn __keep_model(&mut self, archive: &mut Archive<'_>);

    #[doc(hidden)]
    fn __keep_inputs(inputs: &mut Self::Inputs, archive: &mut Archive<'_>);
}

#[diagnostic::do_not_recommend]
impl<M: Model<Inputs: Fields<()>> + Fields<()>> Saveable for M {
    fn __keep_model(&mut self, archive: &mut Archive<'_>) {
        <M as Part<(), 0>>::single(self, "", archive);
    }

    fn __keep_inputs(inputs: &mut M::Inputs, archive: &mut Archive<'_>) {
        archive.model("", (M::__NAME, 0), None, |archive| inputs.__keep(archive));
    }
}

/// The fields of an atomic model, the children of a coupled one, or a set of inputs.
pub trait Fields<W> {
    fn __keep(&mut self, archive: &mut Archive<'_>);
}

/// A child, in each of its shapes.
pub trait Part<W, const N: usize>: Sized {
    fn single(model: &mut Self, name: &str, archive: &mut Archive<'_>);

    fn optional(model: &mut Option<Box<Self>>, name: &str, archive: &mut Archive<'_>) {
        if let Some(model) = model {
            Self::single(model, name, archive);
        }
    }

    fn array(models: &mut [Self], name: &str, archive: &mut Archive<'_>) {
        for (member, model) in models.iter_mut().enumerate() {
            Self::single(model, &format!("{name}[{member}]"), archive);
        }
    }
}

impl<M: Model + Fields<W>, W, const N: usize> Part<W, N> for M {
    fn single(model: &mut M, name: &str, archive: &mut Archive<'_>) {
        let wires = Outline::inside(model).as_ref().map(wiring_checksum);
        let version = M::__Driver::VERSION;
        archive.model(name, (M::__NAME, version), wires, |archive| {
            model.__keep(archive);
            archive.upgrade_to(version, |earlier| M::__Driver::upgrade(model, earlier));
        });
    }
}

/// A field of state.
pub trait Stored<W, const N: usize> {
    fn keep(&mut self, name: &str, archive: &mut Archive<'_>);
}

impl<T: Persist, W, const N: usize> Stored<W, N> for T {
    fn keep(&mut self, name: &str, archive: &mut Archive<'_>) {
        self.persist(name, archive);
    }
}

pub trait Data: Serialize + DeserializeOwned {}

impl<T: Serialize + DeserializeOwned> Data for T {}

/// Plain data, or one of the library's types that mix state with parameters.
pub trait Persist {
    fn persist(&mut self, name: &str, archive: &mut Archive<'_>);
}

impl<T: Data> Persist for T {
    fn persist(&mut self, name: &str, archive: &mut Archive<'_>) {
        archive.state(name, self);
    }
}

impl<T: Data> Persist for Bag<T> {
    fn persist(&mut self, name: &str, archive: &mut Archive<'_>) {
        let mut messages: Vec<_> = self.drain().collect();
        archive.state(name, &mut messages);
        messages.into_iter().for_each(|message| self.push(message));
    }
}

impl<T: Data> Persist for BagArray<T> {
    fn persist(&mut self, name: &str, archive: &mut Archive<'_>) {
        let mut messages: Vec<_> = self.drain().collect();
        archive.state(name, &mut messages);
        messages.into_iter().for_each(|message| self.store_mut().push(message));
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
                let Self { $($state,)* $($parameter,)* $($($derived: _,)*)? } = self;
                let name = |field| format!("{name}.{field}");
                $($crate::save::Persist::persist($state, &name(stringify!($state)), archive);)*
                $($crate::save::Probe::new(&*$parameter).show(&name(stringify!($parameter)), archive);)*
            }
        }
    };
}
pub(crate) use persist_by_field;
