//! Compares or saves a field by the best means that its type offers, without requiring any trait.
//!
//! Each probe has a method for the types that it can handle, and dereferences to the next probe.
//! The compiler takes the first method that applies.

use super::{Restorer, SaveFields, Saver};
use crate::base::saved::text::Describe;
use serde::Serialize;
use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

/// Shows a parameter, so that a change to it is noticed.
pub struct Probe<'a, T>(IfFunctionPointer<'a, T>);
pub struct IfFunctionPointer<'a, T>(IfDebug<'a, T>);
pub struct IfDebug<'a, T>(IfFunction<'a, T>);
pub struct IfFunction<'a, T>(IfPointer<'a, T>);
pub struct IfPointer<'a, T>(Opaque<'a, T>);
pub struct Opaque<'a, T>(&'a T);

/// Finds what a state field's type can do, where that cannot be asked for by a bound.
pub struct StateProbe<'a, T>(Unable<'a, T>);
pub struct Unable<'a, T>(PhantomData<&'a T>);

macro_rules! falls_back {
    ($($probe:ident => $next:ident,)*) => {$(
        impl<'a, T> Deref for $probe<'a, T> {
            type Target = $next<'a, T>;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }
    )*};
}
falls_back! {
    Probe => IfFunctionPointer,
    IfFunctionPointer => IfDebug,
    IfDebug => IfFunction,
    IfFunction => IfPointer,
    IfPointer => Opaque,
    StateProbe => Unable,
}

impl<'a, T> Probe<'a, T> {
    pub fn new(value: &'a T) -> Self {
        Self(IfFunctionPointer(IfDebug(IfFunction(IfPointer(Opaque(value))))))
    }
}

impl<T: Serialize> Probe<'_, T> {
    pub fn show(&self, name: &str, saver: &mut Saver) {
        saver.parameter(name, self.value());
    }
}

/// This is a trait because an inherent method cannot apply to functions of any `Signature`.
pub trait ShowFunction<Signature> {
    fn show(&self, name: &str, saver: &mut Saver);
}

/// Its `Debug` text is its address, which differs between processes.
impl<T: Function<S> + Debug, S> ShowFunction<S> for IfFunctionPointer<'_, T> {
    fn show(&self, name: &str, saver: &mut Saver) {
        saver.unseen(name);
    }
}

impl<T: Debug> IfDebug<'_, T> {
    pub fn show(&self, name: &str, saver: &mut Saver) {
        saver.described(name, self.value());
    }
}

impl<T: Function<S>, S> ShowFunction<S> for IfFunction<'_, T> {
    fn show(&self, name: &str, saver: &mut Saver) {
        match self.value().is_present() {
            true => saver.unseen(name),
            false => saver.described(name, &None::<()>),
        }
    }
}

impl<T: Pointer> IfPointer<'_, T> {
    pub fn show(&self, name: &str, saver: &mut Saver) {
        match self.value().target() {
            Some(target) => saver.closure(name, target),
            None => saver.described(name, &None::<()>),
        }
    }
}

impl<T> Opaque<'_, T> {
    fn value(&self) -> &T {
        self.0
    }

    pub fn show(&self, name: &str, saver: &mut Saver) {
        saver.closure(name, self.0);
    }
}

/// An `Fn`, which does not change itself. It may be shared or optional.
pub trait Function<Signature> {
    fn is_present(&self) -> bool {
        true
    }
}

macro_rules! functions {
    ($($first:ident $($rest:ident)*)?) => {
        impl<F, R, $($first, $($rest),*)?> Function<fn($($first, $($rest),*)?) -> R> for F
        where
            F: Fn($($first, $($rest),*)?) -> R + ?Sized,
        {
        }
        $(functions!($($rest)*);)?
    };
}
functions!(A1 A2 A3 A4 A5 A6 A7 A8 A9 A10 A11 A12);

impl<F: Function<S> + ?Sized, S> Function<Rc<S>> for Rc<F> {}

impl<F: Function<S> + ?Sized, S> Function<Arc<S>> for Arc<F> {}

impl<F: Function<S>, S> Function<Option<S>> for Option<F> {
    fn is_present(&self) -> bool {
        self.is_some()
    }
}

/// What an `FnMut` is kept in.
pub trait Pointer {
    type Target: ?Sized;

    fn target(&self) -> Option<&Self::Target>;
}

impl<T: ?Sized> Pointer for Box<T> {
    type Target = T;

    fn target(&self) -> Option<&T> {
        Some(self)
    }
}

impl<T: ?Sized> Pointer for Rc<T> {
    type Target = T;

    fn target(&self) -> Option<&T> {
        Some(self)
    }
}

impl<P: Pointer> Pointer for Option<P> {
    type Target = P::Target;

    fn target(&self) -> Option<&P::Target> {
        self.as_ref()?.target()
    }
}

impl<T> StateProbe<'_, T> {
    pub fn new(_: &T) -> Self {
        Self(Unable(PhantomData))
    }
}

impl<T: Debug> StateProbe<'_, T> {
    pub fn describe(&self) -> Describe<T> {
        Some(|value| format!("{value:?}"))
    }
}

/// These serve a field under a `#[cfg]`, whose type cannot be named in a bound.
impl<T: SaveFields> StateProbe<'_, T> {
    pub fn save(&self, value: &T, name: &str, describe: Describe<T>, saver: &mut Saver) {
        saver.__state(name, value, describe);
    }

    pub fn restore(&self, value: &mut T, name: &str, restorer: &mut Restorer<'_>) {
        restorer.state(name, value);
    }
}

impl<T> Unable<'_, T> {
    pub fn describe(&self) -> Describe<T> {
        None
    }

    pub fn save(&self, _: &T, name: &str, _: Describe<T>, saver: &mut Saver) {
        saver.refuse(name, "its type is not `Serialize` and `Deserialize`");
    }

    /// Never reached: restoring first saves the fresh model, to compare it.
    pub fn restore(&self, _: &mut T, _: &str, _: &mut Restorer<'_>) {}
}
