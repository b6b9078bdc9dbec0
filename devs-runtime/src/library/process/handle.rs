//! What the struct of a process model holds, and what its generated `impl Atomic` calls.

use super::runtime::{Executor, Facility};
use super::{Process, Resource, Signal, Stock, Store};
use crate::stats::{Reporter, Statistic};
use crate::{Cx, Standstill};
use std::any::Any;
use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::rc::Rc;

#[diagnostic::on_unimplemented(
    message = "`{Self}` implements `Process`, but its struct is not marked `#[process]`",
    label = "put `#[process]` on this type's struct"
)]
pub trait ProcessFields: Sized + 'static {
    fn __executor(&self) -> &Rc<Executor>;

    /// The same model, for a process to own.
    fn __share(&self) -> Self;
}

/// The fields `F` of a model. The simulation has one handle, and each process another.
pub struct Handle<F> {
    shared: Rc<(Rc<Executor>, F)>,
    is_owner: bool,
}

impl<F> Handle<F> {
    pub fn new(executor: Rc<Executor>, fields: F) -> Self {
        Self { shared: Rc::new((executor, fields)), is_owner: true }
    }

    #[inline]
    #[must_use]
    pub fn share(&self) -> Self {
        Self { shared: Rc::clone(&self.shared), is_owner: false }
    }

    #[inline]
    pub fn executor(&self) -> &Rc<Executor> {
        &self.shared.0
    }

    #[inline]
    pub fn fields(&self) -> &F {
        &self.shared.1
    }

    pub fn start<M: Process>(&self, model: &M, has_inputs: bool, cx: &mut Cx) {
        let (executor, model) = (self.executor(), model.__share());
        executor.start(!has_inputs, cx, || {
            let run = async move {
                model.run().await;
                Box::new(()) as Box<dyn Any>
            };
            super::Task::<()>::new(executor, executor.spawn(Box::pin(run), None)).named("run");
        });
    }

    #[inline]
    pub fn internal(&self, has_inputs: bool, cx: &mut Cx) {
        self.executor().transition(!has_inputs, cx, || false);
    }

    #[inline]
    pub fn external(&self, cx: &mut Cx, deliver: impl FnOnce(&F)) {
        self.executor().transition(false, cx, || {
            deliver(self.fields());
            true
        });
    }

    pub fn at_standstill(&self, standstill: &mut Standstill) {
        self.executor().at_standstill(standstill);
    }

    /// Shows what the processes did in the last transition, as one more field of the state.
    pub fn show_events(&self, view: &mut dyn FnMut(&'static str, &dyn Debug)) {
        if let Some(events) = self.executor().events() {
            view("did", &format_args!("[{events}]"));
        }
    }

    pub fn reset_statistics(&self) {
        self.executor().each_facility(|_, facility| facility.reset_statistics());
    }
}

impl<F> Drop for Handle<F> {
    #[inline]
    fn drop(&mut self) {
        if self.is_owner {
            self.executor().close();
        }
    }
}

/// The statistics of all of a model's facilities, each of which has its own name.
impl<F> Statistic for Handle<F> {
    fn reset(&mut self) {
        self.reset_statistics();
    }

    fn report(&self, _: &str, report: &mut Reporter<'_>) {
        self.executor().each_facility(|name, facility| facility.report(name, report));
        self.executor().report_leftovers(report);
    }
}

/// A facility, or a collection of them.
pub trait Facilities {
    fn attach(&self, executor: &Rc<Executor>, name: String);
}

macro_rules! facilities {
    ($([$($generics:tt)*] $facility:ty;)*) => {$(
        impl<$($generics)*> Facilities for $facility {
            fn attach(&self, executor: &Rc<Executor>, name: String) {
                executor.attach(name, Rc::clone(&self.0) as Rc<dyn Facility>);
            }
        }
    )*};
}
facilities! {
    [] Resource;
    [] Stock;
    [] Signal;
    [T: 'static] Store<T>;
}

impl<F: Facilities> Facilities for Vec<F> {
    fn attach(&self, executor: &Rc<Executor>, name: String) {
        attach_each(self.iter().enumerate(), executor, &name);
    }
}

impl<F: Facilities, const N: usize> Facilities for [F; N] {
    fn attach(&self, executor: &Rc<Executor>, name: String) {
        attach_each(self.iter().enumerate(), executor, &name);
    }
}

impl<K: Display, F: Facilities> Facilities for BTreeMap<K, F> {
    fn attach(&self, executor: &Rc<Executor>, name: String) {
        attach_each(self.iter(), executor, &name);
    }
}

impl<F: Facilities> Facilities for Option<F> {
    fn attach(&self, executor: &Rc<Executor>, name: String) {
        if let Some(facility) = self {
            facility.attach(executor, name);
        }
    }
}

fn attach_each<'a, F: Facilities + 'a>(
    members: impl Iterator<Item = (impl Display, &'a F)>,
    executor: &Rc<Executor>,
    name: &str,
) {
    members.for_each(|(key, member)| member.attach(executor, format!("{name}[{key}]")));
}

/// A field of any type. The compiler takes the inherent `attach` if the type holds facilities, and
/// otherwise that of [`AttachNothing`].
pub struct Attach<'a, T>(pub &'a T);

impl<T: Facilities> Attach<'_, T> {
    pub fn attach(&self, executor: &Rc<Executor>, name: &str) {
        self.0.attach(executor, name.to_owned());
    }
}

pub trait AttachNothing {
    fn attach(&self, _: &Rc<Executor>, _: &str) {}
}

impl<T> AttachNothing for Attach<'_, T> {}

#[diagnostic::on_unimplemented(
    message = "traces show `#[state]` fields, but `{Self}` is not `Debug`",
    label = "derive `Debug`, or write `#[state(hidden)]`",
    note = "a `Resource`, `Stock`, `Store` or `Signal` is not state: mark it `#[setting(value)]`, or leave it unmarked to make it an argument of `new`"
)]
pub trait ShownInProcess {
    fn shown(&self) -> &dyn Debug;
}

#[diagnostic::do_not_recommend]
impl<T: Debug> ShownInProcess for T {
    fn shown(&self) -> &dyn Debug {
        self
    }
}
