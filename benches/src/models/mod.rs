//! Model logic that is the same on every simulator.

pub mod devstone;
pub mod gpt;
pub mod life;
pub mod machines;
pub mod phold;
pub mod process;
pub mod tandem;
