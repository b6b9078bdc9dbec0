//! Wires whose receiving members are chosen for each message: by an address, or by being alive.
//!
//! To a table, such a wire ends at the whole child. The choice is made within that child.

use super::{Everyone, Hop, Own, Receiver};
use crate::base::hint::unlikely;
use crate::engine::wiring::Listed;
use crate::engine::{Run, Step};
use crate::model::port::PortIndex;
use crate::{ErrorKind, Path};

/// Why no member has an address.
#[derive(Clone, Copy)]
pub enum Vacancy {
    OutsideArray { len: usize },
    NeverUsed,
    Gone,
}

/// A message's way to an address, as far as an error needs it.
#[derive(Clone, Copy)]
pub struct Addressed {
    pub port: &'static str,
    pub is_required: bool,
    pub child: &'static str,
    pub address: usize,
}

impl Addressed {
    #[cold]
    fn refuse(self, vacancy: Vacancy, sender: Path<'_>, run: &mut Run) {
        let Self { port, is_required, child, address } = self;
        let reason = match vacancy {
            Vacancy::OutsideArray { len } => format!("but `{child}` has length {len}"),
            Vacancy::NeverUsed => "but no member has had that key yet".to_owned(),
            Vacancy::Gone if is_required => "which is gone, and the port is required".to_owned(),
            Vacancy::Gone => return,
        };
        let cause = format!("sent on `{port}` to `{child}[{address}]`, {reason}");
        run.fail(ErrorKind::Structure, sender, &cause);
    }
}

/// Some of the members of an `R`.
pub trait Choice<R: Receiver>: Copy {
    /// Shows the ports of each, and whether it is the last. There must be at least one.
    fn each(self, receiver: &mut R, visit: impl FnMut(&mut R::Ports, bool));
}

/// The member at this place.
#[derive(Clone, Copy)]
pub struct At(usize);

impl<R: Receiver> Choice<R> for At {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each(self, receiver: &mut R, mut visit: impl FnMut(&mut R::Ports, bool)) {
        visit(receiver.member(self.0), true);
    }
}

/// The living members of a population.
#[derive(Clone, Copy)]
pub struct Living;

/// The receivers of one message: the chosen members, once for each of `wires`.
#[derive(Clone, Copy)]
pub struct Picked<W, C> {
    wires: W,
    choice: C,
    /// It is 0 if there is no wire.
    members: usize,
}

impl<W> Picked<W, At> {
    /// Fails the run if the message is wired to an address that it must not be sent to.
    #[inline(always)]
    pub fn by_address<O>(
        (wires, is_unwired): (W, bool),
        receiver: &impl Receiver,
        message: Addressed,
        sender: &Path<'_>,
        step: &mut Step<O>,
    ) -> Self {
        match (!is_unwired).then(|| receiver.locate(message.address)) {
            Some(Ok(place)) => return Self { wires, choice: At(place), members: 1 },
            Some(Err(vacancy)) => {
                unlikely();
                sender.rarely(move |sender| message.refuse(vacancy, sender, &mut step.run));
            }
            None => {}
        }
        Self { wires, choice: At(0), members: 0 }
    }
}

impl<W> Picked<W, Living> {
    #[inline(always)]
    pub fn living((wires, is_unwired): (W, bool), population: &impl Receiver) -> Self {
        Self { wires, choice: Living, members: if is_unwired { 0 } else { population.count() } }
    }
}

impl<W, C> Picked<W, C> {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.members == 0
    }

    #[inline(always)]
    pub fn may_take<T>(self, _: &T) -> bool {
        !self.is_empty()
    }
}

macro_rules! deliver_through {
    ($($wires:ty, [$($generics:tt)*] $index:ty;)*) => {$(
        impl<C> Picked<$wires, C> {
            /// Returns how many receivers there were.
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub fn deliver<R: Receiver, $($generics)*>(
                self,
                receiver: &mut R,
                mut put: impl FnMut(Hop<$index>, &mut R::Ports),
            ) -> usize
            where
                C: Choice<R>,
            {
                if self.members == 0 {
                    return 0;
                }
                let wires = self.wires.deliver(
                    &mut Own(receiver),
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |wire: Hop<$index>, receiver| {
                        self.choice.each(
                            receiver,
                            #[cfg_attr(not(debug_assertions), inline(always))]
                            |ports, last| put(Hop { last: wire.last && last, ..wire }, ports),
                        );
                    },
                );
                wires * self.members
            }
        }
    )*};
}
deliver_through! {
    Everyone, [] ();
    Listed<'_>, [I: PortIndex] I;
}

impl Hop<()> {
    /// Ends the hop at the index of a port array that an address names.
    #[inline(always)]
    pub fn at_address(self, index: usize) -> Hop<usize> {
        Hop { index, last: self.last }
    }
}
