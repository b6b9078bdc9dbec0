//! Traces, diagrams, input tables and studies. This layer knows nothing of the engine's insides.

#[cfg(feature = "csv")]
pub mod data;
pub mod diagram;
pub mod observe;
#[cfg(feature = "traces")]
mod spreadsheet;
#[cfg(feature = "study")]
pub mod study;
