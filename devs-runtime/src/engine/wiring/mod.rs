//! Builds and checks the wires of a coupled model, once, while its `new` runs.

mod address_list;
mod claims;
mod names;
mod plan;
mod size_limits;
mod table;
mod table_builder;
mod wire_end;

pub use names::KeyedMembers;
pub(crate) use names::Names;
pub use plan::{Plan, Wiring, lay_wires};
pub use table::{Listed, Table};
pub use wire_end::{Members, WireEnd};
