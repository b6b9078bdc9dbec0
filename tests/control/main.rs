//! Steering a run from outside: real time, and saving and restoring.

mod continuing;
mod files;
mod futures;
mod gauge;
mod groups;
mod real_time;
mod refusals;
mod rota;
mod rounding;
mod settings;
mod support;
mod values;
mod versions;
mod works;
