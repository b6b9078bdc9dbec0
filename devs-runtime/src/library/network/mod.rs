//! Blocks for networks: a [`Switchboard`] rewires two-way ports while the model runs, and a
//! [`Channel`] delays and loses what passes between two of them.
//!
//! They are ordinary `#[atomic]` models, which the engine runs as it runs yours.

mod channel;
mod switchboard;

pub use channel::{Channel, ChannelDelay, ChannelEnd, LossReason, Lost};
pub use switchboard::{Obstacle, Rewire, Switchboard, WiringError};
