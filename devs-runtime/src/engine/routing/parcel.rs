//! Gives each receiver its copy of a message.

use crate::engine::Step;
use crate::engine::guards::Blame;
use crate::model::port::Port;
use crate::model::port::store::Store;
use crate::{Observer, Path};

/// A message on its way along a known number of routes. The last receiver gets the original.
pub struct Parcel<T> {
    message: Option<T>,
    routes_left: usize,
}

impl<T> Parcel<T> {
    /// `routes` counts at least those that have a receiver.
    #[inline(always)]
    pub fn new(routes: usize, message: T) -> Self {
        Self { message: Some(message), routes_left: routes }
    }

    /// Applies a wire's `map`, if anyone is there to receive the result.
    #[inline(always)]
    pub fn mapped<S>(source: &S, unheard: bool, map: impl FnOnce(&S) -> T) -> Self {
        Self { message: (!unheard).then(|| map(source)), routes_left: 1 }
    }
}

/// One receiver on a route.
pub struct Hop<Index> {
    pub(crate) index: Index,
    /// Known where each call is compiled, so that only the last has to count.
    pub(crate) last: bool,
}

/// One copy of a parcel, and the port that it is for.
pub struct Delivery<'a, From, Index, To> {
    parcel: &'a mut Parcel<From>,
    hop: Hop<Index>,
    store: &'a mut Store<(Index, To)>,
    sender: (&'a Path<'a>, &'static str),
}

impl<'a, From, Index, To> Delivery<'a, From, Index, To> {
    #[inline(always)]
    pub fn new<P>(
        parcel: &'a mut Parcel<From>,
        port: &'a mut P,
        hop: Hop<P::Index>,
        sender: (&'a Path<'a>, &'static str),
    ) -> Self
    where
        P: Port<Index = Index, Item = To>,
    {
        Self { parcel, hop, store: port.store_mut(), sender }
    }
}

impl<T: Clone, Index> Delivery<'_, T, Index, T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn complete<O: Observer>(self, step: &mut Step<O>) {
        let Self { parcel: Parcel { message, routes_left }, hop, store, sender } = self;
        *routes_left -= usize::from(hop.last);
        let blame = Blame::wire(sender.0, sender.1, step);
        let copy = if hop.last && *routes_left == 0 { message.take() } else { message.clone() };
        blame.disarm();
        if let Some(copy) = copy {
            store.push((hop.index, copy));
        }
        step.tracker.arrive(store.address());
    }
}
