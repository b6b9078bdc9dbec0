//! Moves messages along wires.

use super::Lookahead;
use crate::engine::{Blame, Step};
use crate::hint::unlikely;
use crate::observe::Endpoint;
use crate::port::store::Store;
use crate::port::{Port, PortIndex, PortSet};
use crate::simulation::{FLOOD, message_work};
use crate::{Observer, Path, Ports};
use std::fmt::Debug;
use std::ops::Range;

/// Empties `port` through `deliver`, which returns how many receivers a message had.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn route<P: Port<Item: Clone + Debug>, O: Observer>(
    port: &mut P,
    name: &'static str,
    sender: Sender,
    path: &Path<'_>,
    step: &mut Step<O>,
    mut deliver: impl FnMut(P::Index, P::Item, &mut Step<O>) -> usize,
) {
    /// A lone message with fewer receivers is covered by the work of its sender's transition.
    const WIDE: usize = 16;

    let required = sender.has_required_port && port.required();
    let exit = Exit { path: *path, name, required, address: port.store().address() };
    let store = port.store_mut();
    if let Some((index, message)) = store.take_one() {
        let copies = exit.send(index, message, step, &mut deliver);
        if copies > WIDE {
            unlikely();
            step.run.budget -= message_work::<P::Item>(copies);
        }
    } else if store.has_grown() && !store.is_empty() {
        store.lend(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |messages| exit.send_all(messages, step, deliver),
        );
    }
}

/// A port that messages leave.
#[derive(Clone, Copy)]
struct Exit<'a> {
    path: Path<'a>,
    name: &'static str,
    required: bool,
    address: usize,
}

impl Exit<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn send<I: PortIndex, T: Clone + Debug, O: Observer>(
        self,
        index: I,
        message: T,
        step: &mut Step<O>,
        deliver: &mut impl FnMut(I, T, &mut Step<O>) -> usize,
    ) -> usize {
        let from = Endpoint { path: self.path, port: self.name, index: index.get() };
        step.tracker.depart(step.run.now, from, self.address, &message);
        let spare = step.tracker.spare(&message);
        let copies = deliver(index, message, step);
        if copies == 0 {
            step.drop_message(from, self.required, spare.as_ref().map(|spare| spare as _));
        }
        copies
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn send_all<I: PortIndex, T: Clone + Debug, O: Observer>(
        self,
        messages: &mut Vec<(I, T)>,
        step: &mut Step<O>,
        mut deliver: impl FnMut(I, T, &mut Step<O>) -> usize,
    ) {
        let bag = messages.len();
        for (index, message) in messages.drain(..) {
            // Messages can multiply enough to fill the memory within one step.
            if step.run.budget < 0 {
                return step.run.fail(self.path, &FLOOD);
            }
            let copies = self.send(index, message, step, &mut deliver);
            step.run.budget -= message_work::<T>(copies);
            step.run.watch_memory::<T>(&self.path, self.name, bag, copies);
        }
    }
}

/// The member of a field whose output is being routed. The rest is constant wherever routing is
/// compiled, so that each copy holds only the code that it needs.
#[derive(Clone, Copy)]
pub struct Sender {
    pub(crate) member: usize,
    pub(crate) has_required_port: bool,
    /// It is the one member of its array that is due.
    pub(crate) alone: bool,
    /// No table lists two receivers for it.
    pub(crate) plain: bool,
}

impl Sender {
    /// A coupled model, as it passes its input on.
    pub const OWN: Self = Self { member: 0, has_required_port: false, alone: false, plain: false };

    #[inline(always)]
    pub(crate) fn of<M: Ports>(member: usize) -> Self {
        Self { member, has_required_port: M::Outputs::ANY_REQUIRED, ..Self::OWN }
    }
}

/// The models at which a wire can end: one field of a coupled model, or the model itself.
pub trait Receiver {
    type Ports;

    fn count(&self) -> usize;

    #[inline(always)]
    fn lookahead(&mut self) -> Option<&mut Lookahead> {
        None
    }

    /// Whether an inbox has had to allocate.
    #[inline(always)]
    fn has_grown(&self) -> bool {
        false
    }

    /// The ports of a member that is about to be sent a message.
    fn member(&mut self, member: usize) -> &mut Self::Ports;

    /// As [`member`](Self::member) for each in turn, with its place among `members`.
    /// Only an array has more members than its last.
    #[inline(always)]
    fn each_member(&mut self, _members: Range<usize>, _visit: impl FnMut(usize, &mut Self::Ports)) {
    }
}

/// A coupled model's own outputs.
pub struct Own<'a, P>(pub &'a mut P);

impl<P> Receiver for Own<'_, P> {
    type Ports = P;

    #[inline(always)]
    fn count(&self) -> usize {
        1
    }

    #[inline(always)]
    fn member(&mut self, _: usize) -> &mut P {
        self.0
    }
}

/// The receivers of a wire that needs no table: all the members of a [`Receiver`].
#[derive(Clone, Copy)]
pub struct Everyone(usize);

impl Everyone {
    #[inline(always)]
    pub fn of(receiver: &impl Receiver) -> Self {
        Self(receiver.count())
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn may_take<T>(self, _: &T) -> bool {
        !self.is_empty()
    }

    /// Returns how many receivers there were.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn deliver<R: Receiver>(
        self,
        receiver: &mut R,
        mut put: impl FnMut(Hop<()>, &mut R::Ports),
    ) -> usize {
        if let Some(last) = self.0.checked_sub(1) {
            receiver.each_member(
                0..last,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |_, ports| put(Hop { index: (), last: false }, ports),
            );
            put(Hop { index: (), last: true }, receiver.member(last));
        }
        self.0
    }
}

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
    pub(super) fn complete<O: Observer>(self, step: &mut Step<O>) {
        let Self { parcel: Parcel { message, routes_left }, hop, store, sender } = self;
        *routes_left -= usize::from(hop.last);
        let blame = Blame::wire(sender.0, sender.1);
        let copy = if hop.last && *routes_left == 0 { message.take() } else { message.clone() };
        blame.lift();
        if let Some(copy) = copy {
            store.push((hop.index, copy));
        }
        step.tracker.arrive(store.address());
    }
}
