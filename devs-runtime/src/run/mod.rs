//! Running a model: `Simulation`, snapshots and real time. This layer knows no ready-made model.

pub mod realtime;
#[cfg(feature = "serde")]
pub mod save;
pub mod simulation;
pub mod structure;
