//! A child declared as `a: Named<A>`: an array whose paths carry keys.

use super::{Array, Child, CollectMode, Collected, Inbox, OutputsOf};
use crate::base::path::Keys;
use crate::engine::agendas::Due;
use crate::engine::routing::Sender;
use crate::engine::wiring::Names;
use crate::engine::{Step, Visitor};
use crate::{Model, Observer, Path};
use std::fmt::{self, Debug, Display};
use std::ops::Index;
use std::sync::Arc;

/// An array of children whose members have names. Paths and random streams follow a member's key,
/// and not its place.
///
/// In [`coupled!`](crate::coupled) it is built from pairs of a key and a model. A key is anything
/// that is `Display`, and counts as its text.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// coupled! {
///     struct Belfry(peals: &[(&str, f64)]) {
///         #[output] sound: (),
///         bell: Named<SingleFire<()>> =
///             peals.iter().map(|&(name, time)| (name, SingleFire::new((), time))),
///     }
///     wires {
///         bell["tenor"].output -> self.sound;
///     }
/// }
///
/// let belfry = Belfry::new(&[("treble", 1.0), ("tenor", 2.0)]);
/// let mut sim = Simulation::new(belfry).observe(Trace::new());
/// sim.run()?;
/// assert!(sim.observer().to_string().contains("bell[tenor].output"));
/// assert!(sim.model().bell.get("bass").is_none());
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Named<M> {
    pub(crate) names: Arc<Names>,
    pub(crate) models: Box<[M]>,
}

impl<M> Named<M> {
    /// The member with this key. `named[key]` is the same, but panics if there is none.
    pub fn get(&self, key: impl Display) -> Option<&M> {
        self.names.place(&key.to_string()).map(|place| &self.models[place])
    }

    /// Each key with its member, in the order in which they were given.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, &M)> + ExactSizeIterator {
        self.names.keys.iter().map(|key| &**key).zip(&self.models)
    }

    /// How many members there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.models.len()
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.models.is_empty()
    }

    #[doc(hidden)]
    pub fn __models_mut(&mut self) -> &mut [M] {
        &mut self.models
    }
}

impl<M, K: Display> Index<K> for Named<M> {
    type Output = M;

    #[track_caller]
    fn index(&self, key: K) -> &M {
        let Some(member) = self.get(&key) else {
            panic!("{}", self.names.unknown("member", &key.to_string()));
        };
        member
    }
}

impl<M: Debug> Debug for Named<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

pub struct NamedArray<M: Model>(Array<M>);

impl<M: Model> Child for NamedArray<M> {
    type Field = Named<M>;
    type Model = M;
    type Mail = <Array<M> as Child>::Mail;

    fn new(field: &Named<M>) -> Self {
        Self(Array::new(&field.models))
    }

    #[inline(always)]
    fn mail<'a>(&'a mut self, _: Inbox<'a, Self>) -> &'a mut Self::Mail {
        self.0.mail(None)
    }

    #[inline(always)]
    fn next(&self) -> Due {
        self.0.next()
    }

    fn start<O: Observer>(&mut self, field: &mut Named<M>, path: &Path<'_>, step: &mut Step<O>) {
        let keyed = path.with_keys(Keys::Names(&field.names.keys));
        self.0.start(&mut field.models, &keyed.path(), step);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<O: Observer>(
        &mut self,
        field: &mut Named<M>,
        _: Inbox<'_, Self>,
        mode: CollectMode,
        path: &Path<'_>,
        step: &mut Step<O>,
        route: impl FnMut(Sender, &Path<'_>, &mut OutputsOf<M>, &mut Self::Mail, &mut Step<O>),
    ) -> Collected {
        let keyed = path.with_keys(Keys::Names(&field.names.keys));
        self.0.collect(&mut field.models, None, mode, &keyed.path(), step, route)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<O: Observer>(
        &mut self,
        field: &mut Named<M>,
        _: Inbox<'_, Self>,
        is_due: bool,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        let keyed = path.with_keys(Keys::Names(&field.names.keys));
        self.0.transition(&mut field.models, None, is_due, &keyed.path(), step);
    }

    fn reset_statistics(field: &mut Named<M>) {
        Array::reset_statistics(&mut field.models);
    }

    fn walk(&self, field: &Named<M>, path: &Path<'_>, visitor: &mut dyn Visitor) {
        let keyed = path.with_keys(Keys::Names(&field.names.keys));
        self.0.walk(&field.models, &keyed.path(), visitor);
    }
}
