//! Steering a run from outside: real time, and saving and restoring.

mod continuing;
mod files;
mod futures;
mod real_time;
mod refusals;
mod rounding;
mod settings;
mod support;
mod works;
