//! Wires: laid out once in `new`, then followed by every message.

mod checks;
mod claims;
mod draft;
mod end;
mod ends;
mod lookahead;
mod plan;
mod route;
mod site;
mod table;

pub use checks::*;
pub use end::{End, Members};
pub use lookahead::Lookahead;
pub use plan::{Plan, Wiring, lay_wires};
pub use route::{Delivery, Everyone, Hop, Own, Parcel, Receiver, Sender, route};
pub use table::Table;
