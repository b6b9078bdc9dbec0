//! The compiler's checks on a wire, worded for the modeller.
//!
//! Each check is a trait call whose result has an associated type. When one fails, that type is
//! unknown and the compiler stays silent about what follows: one mistake gives one error.

use crate::engine::Step;
use crate::engine::routing::Delivery;
use crate::engine::wiring::KeyedMembers;
use crate::model::port::Port;
use crate::{Bag, BagArray, Observer, Outbox, OutboxArray};
use std::fmt::Display;
use std::marker::PhantomData;

/// Stands for an input among a model's outputs.
pub struct AnInput;

/// Stands for an output among a model's inputs.
pub struct AnOutput;

macro_rules! port_checks {
    ($($check:ident for $($port:ident)|*: $message:literal, $label:literal, $note:literal;)*) => {$(
        #[diagnostic::on_unimplemented(message = $message, label = $label, note = $note)]
        pub trait $check {
            type Checked;

            fn check(&mut self) -> &mut Self::Checked;
        }

        $(
            #[diagnostic::do_not_recommend]
            impl<T> $check for $port<T> {
                type Checked = Self;

                #[inline(always)]
                fn check(&mut self) -> &mut Self {
                    self
                }
            }
        )*
    )*};
}

port_checks! {
    CanSend for Outbox | OutboxArray:
        "a wire cannot start at a child's input",
        "this port only receives",
        "a wire runs from an output to an input: `sender.output -> receiver.input`";
    CanReceive for Bag | BagArray:
        "a wire cannot end at a child's output",
        "this port only sends",
        "a wire runs from an output to an input: `sender.output -> receiver.input`";
    TwoWay for Bag | BagArray | Outbox | OutboxArray:
        "`<->` joins two-way ports, and this port is one-way",
        "this port is not `#[inout]`",
        "declare the port `#[inout]`, or wire it with `->`";
    SinglePort for Bag | Outbox:
        "this port is an array, so it needs an index",
        "say which of its ports, as in `port[0]`",
        "wire many of them in a `for` loop";
    PortArray for BagArray | OutboxArray:
        "this port is not an array, so it takes no index",
        "remove the index after this port",
        "a port array is declared with brackets, as in `#[input] jobs: [Job]`";
}

macro_rules! type_checks {
    ($($check:ident: $message:literal, $label:literal, $note:literal;)*) => {$(
        #[diagnostic::on_unimplemented(message = $message, label = $label, note = $note)]
        pub trait $check<To>: Sized {
            fn deliver<I, O: Observer>(delivery: Delivery<'_, Self, I, To>, step: &mut Step<O>);
        }

        #[diagnostic::do_not_recommend]
        impl<T: Clone> $check<T> for T {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn deliver<I, O: Observer>(delivery: Delivery<'_, T, I, T>, step: &mut Step<O>) {
                delivery.complete(step);
            }
        }
    )*};
}

type_checks! {
    SameMessage:
        "this wire carries `{Self}` to a port that takes `{To}`",
        "this port takes `{To}`",
        "make the two types the same, or convert on the wire: `a.y.map(|message| ...) -> b.x`";
    MapsTo:
        "this `map` returns `{Self}`, but the wire ends at a port that takes `{To}`",
        "this must return `{To}`",
        "a `map` is lent each message and returns what the receiving port takes";
}

/// One direction of a `<->`.
pub struct Direction<From, To>(PhantomData<(From, To)>);

impl<From, To> Direction<From, To> {
    pub fn new(_: &impl Port<Item = From>, _: &impl Port<Item = To>) -> Self {
        Self(PhantomData)
    }
}

#[diagnostic::on_unimplemented(
    message = "this `<->` carries `{Self}` to a port that takes `{To}`",
    label = "this port takes `{To}`",
    note = "each end must take what the other sends; \
            `#[inout(sends = S)] port: R` declares a port that sends one type and receives another"
)]
pub trait Joins<To>: Sized {
    type Checked;

    fn check(direction: Direction<Self, To>) -> Self::Checked;
}

#[diagnostic::do_not_recommend]
impl<T> Joins<T> for T {
    type Checked = ();

    fn check(_: Direction<T, T>) {}
}

#[diagnostic::on_unimplemented(
    message = "an array of children is built by a function of each member's index",
    label = "this must take a `usize` and return a `{M}`",
    note = "put `|_|` or `|i|` before the expression that builds one member"
)]
pub trait BuildsMembers<M> {
    type Checked: FnMut(usize) -> M;

    fn check(self) -> Self::Checked;
}

#[diagnostic::do_not_recommend]
impl<M, F: FnMut(usize) -> M> BuildsMembers<M> for F {
    type Checked = F;

    fn check(self) -> F {
        self
    }
}

/// Names the type of an expression without running it.
pub struct TypeOf<T>(PhantomData<T>);

impl<T> TypeOf<T> {
    #[inline(always)]
    pub fn value(_: &T) -> Self {
        Self(PhantomData)
    }

    #[inline(always)]
    pub fn result<A, B, C, D>(_: impl FnOnce(&mut A, &mut B, &mut C, &mut D) -> Self) -> Self {
        Self(PhantomData)
    }

    /// `value`, with a type that stays unknown for as long as `T` is.
    #[inline(always)]
    pub fn gate<V>(self, value: V) -> T::Open
    where
        T: Gate<V>,
    {
        T::open(value)
    }
}

/// Holds a value's type back until `Self` is known.
pub trait Gate<T> {
    type Open;

    fn open(value: T) -> Self::Open;
}

impl<Checked, T> Gate<T> for Checked {
    type Open = T;

    #[inline(always)]
    fn open(value: T) -> T {
        value
    }
}

#[diagnostic::on_unimplemented(
    message = "a `Named` child is built from pairs of a key and a `{M}`",
    label = "this must be a collection or an iterator of `(key, model)`, with keys that are `Display`",
    note = "for example `cities.iter().map(|city| (city, Node::new()))`"
)]
pub trait NamesMembers<M> {
    fn check(self, room: usize) -> KeyedMembers<M>;
}

#[diagnostic::do_not_recommend]
impl<M, I: IntoIterator<Item: KeyAnd<M>>> NamesMembers<M> for I {
    fn check(self, room: usize) -> KeyedMembers<M> {
        KeyedMembers::take(self.into_iter().map(KeyAnd::split), room)
    }
}

/// A bound of its own, so that a wrong item fails [`NamesMembers`] in its words.
pub trait KeyAnd<M> {
    fn split(self) -> (impl Display, M);
}

impl<K: Display, M> KeyAnd<M> for (K, M) {
    fn split(self) -> (impl Display, M) {
        self
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a member's key, because it is not `Display`",
    label = "a key counts as its text",
    note = "make text of it, as with `format!`"
)]
pub trait IsKey {
    fn text(&self) -> String;
}

#[diagnostic::do_not_recommend]
impl<K: Display + ?Sized> IsKey for K {
    fn text(&self) -> String {
        self.to_string()
    }
}
