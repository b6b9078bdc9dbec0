//! Moves messages along the wires during a step.

mod address;
mod filter;
mod parcel;
mod prefetcher;
mod receiver;
mod route;

pub use address::{Addressed, At, Choice, Living, Picked, Vacancy};
pub use filter::{passes, refuse_untaken};
pub use parcel::{Delivery, Hop, Parcel};
pub(super) use prefetcher::MOST_RECEIVERS;
pub use prefetcher::Prefetcher;
pub use receiver::{Everyone, Own, Receiver};
pub use route::{Sender, route};
