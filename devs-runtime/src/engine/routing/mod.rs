//! Moves messages along the wires during a step.

mod parcel;
mod prefetcher;
mod receiver;
mod route;

pub use parcel::{Delivery, Hop, Parcel};
pub(super) use prefetcher::MOST_RECEIVERS;
pub use prefetcher::Prefetcher;
pub use receiver::{Everyone, Own, Receiver};
pub use route::{Sender, route};
