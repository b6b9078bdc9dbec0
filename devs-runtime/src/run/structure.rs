//! All that tools may know of how a model is built: its children, ports and wires, to read only.

pub(crate) use crate::engine::structure::{Address, Field, Inside, ListedRoute, Outline};
