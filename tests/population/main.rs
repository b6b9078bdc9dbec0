//! Populations, and wires by address.

mod addresses;
mod blocks;
mod factory;
mod members;
mod mistakes;
mod models;
mod snapshots;
mod statistics;
