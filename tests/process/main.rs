//! Process models, through the public API.

mod against_blocks;
mod cases;
mod conservation;
mod examples;
mod many_timers;
mod mistakes;
mod ports;
mod reference;
mod resources;
mod stores;
mod support;
mod textbook;
mod traces;
mod waiting;
