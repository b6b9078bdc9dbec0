//! Ready-made parts of queueing and production models.
//!
//! Entities are your own type `T`, and blocks read them through closures. Outputs that carry
//! entities onward are `required`, so a forgotten wire is an error and loses nothing. Each block
//! keeps its own statistics. A bad parameter is an error before the first event.
//!
//! The blocks are ordinary `#[atomic]` models, which the engine runs as it runs yours.

mod arrivals;
mod assign;
mod batch;
mod branch;
mod breakdowns;
mod class;
mod collector;
mod delay;
mod gate;
mod pool;
mod production;
mod server;
mod sink;
mod split;

pub use crate::library::queueing::Timetable;
pub use arrivals::Arrivals;
pub use assign::Assign;
pub use batch::Batch;
pub use branch::Branch;
pub use breakdowns::Breakdown;
pub use class::Class;
pub use collector::Collector;
pub use delay::Delay;
pub use gate::Gate;
pub use pool::Pool;
pub use production::{Buffer, Credit, Handover, Machine};
pub use server::{Preemption, Server, Stage};
pub use sink::Sink;
pub use split::Split;
