//! The compiler's checks on a model's fields, worded for the modeller.

use crate::{Atomic, Message, Model, RandomStream, Time, Timers, Wires};
use std::fmt::Debug;
use std::hash::Hash;

/// `T`, unless the constant fails to compile. The type is then unknown, and the compiler reports
/// that one failure and none of its consequences.
pub type Checked<T, const PROOF: usize> = <Proof<PROOF> as Yields<T>>::Type;

pub struct Proof<const PROOF: usize>;

pub trait Yields<T> {
    type Type;
}

impl<T, const PROOF: usize> Yields<T> for Proof<PROOF> {
    type Type = T;
}

// Naming the type twice keeps the compiler from advising `&T` where that would pass.
macro_rules! proofs {
    ($($proof:ident for $bound:ident: $message:literal, $label:literal, $note:literal;)*) => {$(
        #[diagnostic::on_unimplemented(message = $message, label = $label, note = $note)]
        pub trait $proof<Same> {
            const PROOF: usize = 0;
        }

        #[diagnostic::do_not_recommend]
        impl<T: $bound> $proof<T> for T {}
    )*};
}

proofs! {
    IsMessage for Message:
        "`{Self}` cannot be a message, because it is not both `Clone` and `Debug`",
        "wires copy messages, and traces print them",
        "put `#[derive(Clone, Debug)]` on `{Self}`";
    IsAtomic for Atomic:
        "`{Self}` is marked `#[atomic]` but has no behaviour",
        "this model needs an `impl Atomic`",
        "add `impl Atomic for {Self} {{ ... }}`, with the methods that it needs";
    IsVariant for Model:
        "`{Self}` is not a model, so a variant cannot hold it",
        "expected a struct marked `#[atomic]` or declared in `coupled!`",
        "for several models in one variant, put them in a coupled model";
    IsModel for Model:
        "`{Self}` is not a model, so it cannot be a child",
        "expected a struct marked `#[atomic]` or declared in `coupled!`",
        "several children are `[Child; length]`, and an optional one is `Option<Box<Child>>`";
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `Default`, so this field has no starting value",
    label = "this field starts at its type's `Default`",
    note = "give it a value with `#[state(init = value)]` or `#[setting(value)]`, or derive `Default` for `{Self}`"
)]
pub trait HasDefault {
    fn initial() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> HasDefault for T {
    #[inline]
    fn initial() -> T {
        T::default()
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `Debug`, so traces cannot show this state",
    label = "state is shown in traces",
    note = "derive `Debug` for `{Self}`, or keep it out of traces with `#[state(hidden)]`"
)]
pub trait Shown {
    fn shown(&self) -> &dyn Debug;
}

#[diagnostic::do_not_recommend]
impl<T: Debug> Shown for T {
    fn shown(&self) -> &dyn Debug {
        self
    }
}

#[diagnostic::on_unimplemented(
    message = "the keys of `{Self}` have no `Debug`, so traces cannot show these timers",
    label = "pending timers are shown in traces",
    note = "derive `Debug` for the key, or keep the timers out of traces with `#[timers(hidden)]`"
)]
pub trait ShownTimers {
    fn shown(&self) -> &dyn Debug;
}

#[diagnostic::do_not_recommend]
impl<T: Debug> ShownTimers for T {
    fn shown(&self) -> &dyn Debug {
        self
    }
}

#[diagnostic::on_unimplemented(
    message = "a `#[random]` field must be a `RandomStream`, and this is `{Self}`",
    label = "change this to `RandomStream`"
)]
pub trait IsRandomStream {
    fn initial() -> Self;

    fn keyed(key: &dyn Debug) -> Self;

    fn stream(&mut self) -> &mut RandomStream;
}

#[diagnostic::do_not_recommend]
impl IsRandomStream for RandomStream {
    #[inline]
    fn initial() -> Self {
        Self::default()
    }

    fn keyed(key: &dyn Debug) -> Self {
        Self::keyed(key)
    }

    #[inline]
    fn stream(&mut self) -> &mut Self {
        self
    }
}

#[diagnostic::on_unimplemented(
    message = "a `#[timers]` field must be a `Timers<K>` with `K: Clone + Eq + Hash`, and this is `{Self}`",
    label = "timers are set and cancelled by key",
    note = "add `#[derive(Clone, PartialEq, Eq, Hash)]` to the key's type"
)]
pub trait IsTimers {
    fn initial() -> Self;

    fn fire(&mut self, now: Time);

    fn close(&mut self, earliest: Time) -> Time;
}

#[diagnostic::do_not_recommend]
impl<K: Clone + Eq + Hash> IsTimers for Timers<K> {
    fn initial() -> Self {
        Self::default()
    }

    #[inline]
    fn fire(&mut self, now: Time) {
        self.fire(now);
    }

    #[inline]
    fn close(&mut self, earliest: Time) -> Time {
        self.close(earliest)
    }
}

#[diagnostic::on_unimplemented(
    message = "a `#[wires]` field must be a `Wires`, and this is `{Self}`",
    label = "change this to `devs_runtime::Wires`"
)]
pub trait IsWires {
    fn filled(wires: &Wires) -> Self;
}

#[diagnostic::do_not_recommend]
impl IsWires for Wires {
    fn filled(wires: &Wires) -> Self {
        wires.clone()
    }
}
