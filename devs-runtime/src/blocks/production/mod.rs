//! Production lines. Parts travel forward, and credit for free places travels back.

mod buffer;
mod machine;

pub use buffer::Buffer;
pub use machine::Machine;

use crate::Time;

/// Room for one part: what a [`Buffer`] or a [`Machine`] sends upstream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Credit;

/// What a [`Machine`] sends downstream. Asking first lets several machines share a [`Buffer`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Handover<T> {
    /// A part is finished, and waits for a [`Credit`].
    Ready,
    /// The part, in answer to the credit.
    Part(T),
}

/// A [`Machine`]'s call for a repair: the entity that a crew's [`Server`](super::Server) serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Breakdown {
    /// When the machine stopped.
    pub at: Time,
}
