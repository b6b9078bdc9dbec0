//! Takes each kind of model, and each kind of child of a coupled model, through a step.

mod array;
mod atomic;
mod child;
mod child_scheduler;
mod coordinator;
mod coupled;
mod members;
mod named;
mod optional;
mod population;
mod solo;
mod variants;
mod visit;

pub use array::Array;
pub use atomic::{AnyAtomic, AtomicDriver, Clock};
pub use child::{Child, CollectMode, Collected, Inbox, InputsOf, OutputsOf, Single, Slot};
pub use child_scheduler::{ChildScheduler, Few, Many, NoteReceivers};
pub use coordinator::Coordinator;
pub use coupled::Coupled;
pub use named::{Named, NamedArray};
pub use optional::Optional;
pub(crate) use population::Reporting;
pub use population::{Population, PopulationRunner};
pub use solo::WithInboxes;
pub use variants::{Action, VariantDriver, Variants, swap_ports, variant_changed};
pub use visit::VisitChild;
