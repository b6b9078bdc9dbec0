//! Runaways, panics, rounding and limits: a run is right, or says why not.
//!
//! The ignored tests use the default limits at full size. docs/limits.md gives their cost.

mod bursts;
mod conversions;
mod float_models;
mod kinds;
mod nesting;
mod panics;
mod range;
mod rounding;
mod runaways;
mod sizes;
#[allow(dead_code, reason = "shared with the tests of the core")]
#[path = "../core/support.rs"]
mod support;
