//! Reads what a model is made of and where its wires lead, without running it.

mod chosen;
mod circuit;
mod following;
mod outline;
mod survey;

pub use chosen::{Chosen, SharedPort};
pub(super) use circuit::{Circuit, Direction, NodeId, Terminal};
pub use outline::{Address, Field, Inside, ListField, ListedRoute, Outline};
pub(crate) use survey::Survey;
pub use survey::{Summary, Surroundings};
