//! Wires: laid out once in `new`, then followed by every message.

mod address_list;
mod checks;
mod claims;
mod parcel;
mod plan;
mod prefetcher;
mod receiver;
mod route;
mod size_limits;
mod table;
mod table_builder;
mod wire_end;

pub use checks::*;
pub use parcel::{Delivery, Hop, Parcel};
pub use plan::{Plan, Wiring, lay_wires};
pub use prefetcher::Prefetcher;
pub use receiver::{Everyone, Own, Receiver};
pub use route::{Sender, route};
pub use table::Table;
pub use wire_end::{Members, WireEnd};
