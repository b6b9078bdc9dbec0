//! Watching a run.

mod columns;
mod event;
#[cfg(feature = "traces")]
mod file;
mod filter;
mod kind;
mod recorder;
mod sequence;
mod sorted_debug;
mod trace;

pub use crate::model::observer::{
    Arrival, Endpoint, Observer, ObserverError, Outcome, Sent, State, Transition, TransitionKind,
};
#[cfg(feature = "traces")]
pub use file::{TraceError, TraceFile};
pub use filter::Filter;
pub use kind::Kind;
pub use trace::Trace;
