//! Ready-made models. This layer uses only what any user of the crate can use.

pub mod blocks;
#[cfg(feature = "continuous")]
pub mod continuous;
pub mod generators;
pub mod network;
mod next_output;
mod parameter;
pub mod process;
mod queueing;
mod source;
