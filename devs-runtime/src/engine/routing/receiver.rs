//! Where wires end.

use super::{Hop, Prefetcher, Vacancy};
use std::ops::Range;

/// The models at which a wire can end: one field of a coupled model, or the model itself.
pub trait Receiver {
    type Ports;

    fn count(&self) -> usize;

    /// The member that has an address.
    #[inline(always)]
    fn locate(&self, address: usize) -> Result<usize, Vacancy> {
        let len = self.count();
        if address < len { Ok(address) } else { Err(Vacancy::OutsideArray { len }) }
    }

    #[inline(always)]
    fn prefetcher(&mut self) -> Option<&mut Prefetcher> {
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
    /// They never include the last, so only an array has any.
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
    /// One wire to a child as a whole.
    pub const ONE: Self = Self(1);

    #[inline(always)]
    pub fn of(receiver: &impl Receiver) -> Self {
        Self(receiver.count())
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn only_if(self, passes_filter: bool) -> Self {
        if passes_filter { self } else { Self(0) }
    }

    /// Whether a [`Parcel`](super::Parcel) should count this route.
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
