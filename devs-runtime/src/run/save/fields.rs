//! How the type of a state field goes into a snapshot.

use super::{Restorer, Saver};
use crate::base::saved::text::Describe;
use crate::model::port::Port;
use crate::{Bag, BagArray};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A type that can be a model's state in a snapshot.
///
/// Every type that is `Serialize` and `Deserialize` has this trait. One that mixes state with
/// parameters or closures gets it by [`#[derive(SaveFields)]`](crate::SaveFields), or by hand:
///
/// ```
/// use devs_runtime::save::{Restorer, SaveFields, Saver};
///
/// enum Rule {
///     InTurn { ways: usize, next: usize },
///     By(Box<dyn FnMut(u64) -> usize>),
/// }
///
/// impl SaveFields for Rule {
///     fn save(&self, saver: &mut Saver) {
///         match self {
///             Self::InTurn { ways, next } => {
///                 saver.parameter("ways", ways);
///                 saver.state("next", next);
///             }
///             Self::By(choose) => saver.closure("by", &**choose),
///         }
///     }
///
///     fn restore(&mut self, restorer: &mut Restorer<'_>) {
///         if let Self::InTurn { next, .. } = self {
///             restorer.state("next", next);
///         }
///     }
/// }
/// ```
pub trait SaveFields {
    /// Shows `saver` each part that a restored run depends on.
    fn save(&self, saver: &mut Saver);

    /// Reads back each part that `save` gave as state. `self` belongs to a model that has just
    /// started, whose parameters were found equal to the saved ones.
    fn restore(&mut self, restorer: &mut Restorer<'_>);

    #[doc(hidden)]
    fn __save_described(&self, saver: &mut Saver, _: Describe<Self>) {
        self.save(saver);
    }
}

impl<T: Serialize + DeserializeOwned> SaveFields for T {
    fn save(&self, saver: &mut Saver) {
        saver.value(self, None);
    }

    fn restore(&mut self, restorer: &mut Restorer<'_>) {
        restorer.value(self);
    }

    fn __save_described(&self, saver: &mut Saver, describe: Describe<T>) {
        saver.value(self, describe);
    }
}

impl<T: Serialize + DeserializeOwned + crate::Message> SaveFields for Bag<T> {
    fn save(&self, saver: &mut Saver) {
        saver.value(&self.iter().cloned().collect::<Vec<_>>(), Some(|all| format!("{all:?}")));
    }

    fn restore(&mut self, restorer: &mut Restorer<'_>) {
        let mut messages = Vec::new();
        restorer.value(&mut messages);
        messages.into_iter().for_each(|message| self.push(message));
    }
}

impl<T: Serialize + DeserializeOwned + crate::Message> SaveFields for BagArray<T> {
    fn save(&self, saver: &mut Saver) {
        let messages = self.iter().map(|(index, message)| (index, message.clone()));
        saver.value(&messages.collect::<Vec<_>>(), Some(|all| format!("{all:?}")));
    }

    fn restore(&mut self, restorer: &mut Restorer<'_>) {
        let mut messages = Vec::new();
        restorer.value(&mut messages);
        messages.into_iter().for_each(|message| self.store_mut().push(message));
    }
}
