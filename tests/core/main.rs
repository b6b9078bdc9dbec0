//! The behaviour of the core, through the public API. Expected values are worked out by hand.

mod bag_order;
mod bags;
mod cases;
mod children;
mod conformance;
mod cx;
mod driving;
mod fields;
mod generators;
mod loops;
mod no_children;
mod program;
mod random;
mod running;
mod scheduling;
mod support;
mod time;
mod timers;
mod trace;
mod wires;
mod wiring_errors;
