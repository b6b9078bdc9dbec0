//! Ports as the engine sees them.

use super::store::Store;
use super::{Bag, BagArray, Outbox, OutboxArray};
use std::fmt::Debug;

/// What tells the ports of an array apart: `usize`, or `()` for a plain port.
pub trait PortIndex: Copy + 'static {
    fn get(self) -> Option<usize>;

    /// Reads entry `position` of a wire table's indices, which is empty for a plain port.
    fn read(indices: &[usize], position: usize) -> Self;
}

impl PortIndex for () {
    #[inline(always)]
    fn get(self) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn read(_: &[usize], _: usize) {}
}

impl PortIndex for usize {
    #[inline(always)]
    fn get(self) -> Option<usize> {
        Some(self)
    }

    #[inline(always)]
    fn read(indices: &[usize], position: usize) -> usize {
        indices[position]
    }
}

/// All the inputs, or all the outputs, of one model.
pub trait PortSet {
    const ANY_REQUIRED: bool;

    fn empty() -> Self;

    fn is_empty(&self) -> bool;

    /// Whether a port has ever held two messages.
    fn has_grown(&self) -> bool;

    fn clear(&mut self);

    /// Starts to load the messages that are on the heap, and returns how many there are in all.
    fn prefetch(&self) -> usize;

    /// Shows every message that the ports hold. Only errors and observers need this.
    fn inspect(&self, look: &mut dyn FnMut(Waiting<'_>));

    fn declared(&self) -> Vec<Declared>;
}

/// A port, as a diagram shows it.
pub struct Declared {
    pub name: &'static str,
    pub message: &'static str,
    pub is_array: bool,
    pub is_required: bool,
}

/// A message that sits in a port.
pub struct Waiting<'a> {
    pub port: &'static str,
    pub index: Option<usize>,
    pub required: bool,
    pub address: usize,
    pub value: &'a dyn Debug,
}

/// What the four kinds of port have in common.
pub trait Port {
    type Index: PortIndex;
    type Item;

    fn new(required: bool) -> Self;

    fn required(&self) -> bool;

    /// Does nothing to an input.
    fn set_required(&mut self, required: bool);

    fn store(&self) -> &Store<(Self::Index, Self::Item)>;

    fn store_mut(&mut self) -> &mut Store<(Self::Index, Self::Item)>;

    fn declared(&self, name: &'static str, is_array: bool) -> Declared {
        Declared {
            name,
            message: std::any::type_name::<Self::Item>(),
            is_array,
            is_required: self.required(),
        }
    }

    fn inspect(&self, port: &'static str, look: &mut dyn FnMut(Waiting<'_>))
    where
        Self::Item: Debug,
    {
        let (required, address) = (self.required(), self.store().address());
        for (index, value) in self.store().as_slice() {
            look(Waiting { port, index: index.get(), required, address, value });
        }
    }
}

macro_rules! ports {
    ($($port:ident[$index:ty] $($required:ident = $field:tt)?;)*) => {$(
        impl<T> Port for $port<T> {
            type Index = $index;
            type Item = T;

            #[inline(always)]
            fn new(_required: bool) -> Self {
                $(let $required = _required;)?
                Self(Store::Empty $(, $required)?)
            }

            #[inline(always)]
            fn required(&self) -> bool {
                false $(|| self.$field)?
            }

            #[inline(always)]
            fn set_required(&mut self, _required: bool) {
                $(self.$field = _required;)?
            }

            #[inline(always)]
            fn store(&self) -> &Store<($index, T)> {
                &self.0
            }

            #[inline(always)]
            fn store_mut(&mut self) -> &mut Store<($index, T)> {
                &mut self.0
            }
        }
    )*};
}
ports! {
    Bag[()];
    BagArray[usize];
    Outbox[()] required = 1;
    OutboxArray[usize] required = 1;
}
