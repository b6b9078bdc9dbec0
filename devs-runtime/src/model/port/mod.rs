//! Ports as a model sees them: bags to read and outboxes to send on.

mod bag;
mod drain;
mod outbox;
#[allow(missing_docs, unnameable_types, reason = "public for the macros alone")]
mod set;
#[allow(missing_docs, unnameable_types, reason = "public for the macros alone")]
pub(crate) mod store;

pub use bag::{Bag, BagArray};
pub use outbox::{Outbox, OutboxArray, Recorded};
pub use set::{Declared, Port, PortIndex, PortSet, Waiting};

use std::fmt::Debug;

/// What can travel on a wire: any `Clone + Debug + 'static` type.
///
/// A message is moved, and cloned only where its wires fan out.
pub trait Message: Clone + Debug + 'static {}

impl<T: Clone + Debug + 'static> Message for T {}
