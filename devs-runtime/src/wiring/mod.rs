//! Wires: laid out once in `new`, then followed by every message.

mod checks;
mod claims;
mod draft;
mod end;
mod ends;
mod lookahead;
mod parcel;
mod plan;
mod receiver;
mod route;
mod size_limits;
mod table;

pub use checks::*;
pub use end::{End, Members};
pub use lookahead::Lookahead;
pub use parcel::{Delivery, Hop, Parcel};
pub use plan::{Plan, Wiring, lay_wires};
pub use receiver::{Everyone, Own, Receiver};
pub use route::{Sender, route};
pub use table::Table;
