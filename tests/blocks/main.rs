//! The flow blocks, through the public API.

mod arrivals;
mod closed_forms;
mod combined;
mod conservation;
mod flow;
mod idle_settings;
mod instants;
mod leftovers;
mod mistakes;
mod oracle;
mod pool;
mod production;
mod scale;
mod server;
mod statistics;
mod support;
mod traces;
mod waits;
