//! Wires: laid out once in `new`, then followed by every message.

mod checks;
mod lookahead;
mod plan;
mod route;
mod site;
mod table;

pub use checks::*;
pub use lookahead::Lookahead;
pub use plan::{End, Members, Plan, Wiring, lay_wires};
pub use route::{Delivery, Everyone, Hop, Own, Parcel, Receiver, Sender, route};
pub use table::Table;
