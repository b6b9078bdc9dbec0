//! Ready-made sources of messages. All send on the port `output`.
//!
//! They are ordinary `#[atomic]` models, which the engine runs as it runs yours. A bad parameter is
//! an error before the first event, and a bad input is an error when it arrives.

mod bulk;
mod cadence;
mod constant;
mod function;
mod random_delay;
mod random_number;
mod sampler;
mod single_fire;
mod table;

pub use bulk::BulkGenerator;
pub use constant::ConstantGenerator;
pub use function::FunctionGenerator;
pub use random_delay::RandomDelayGenerator;
pub use random_number::RandomNumberGenerator;
pub use single_fire::SingleFire;
pub use table::TableGenerator;
