//! Checks that the compiler makes on a model's fields and wires, with errors worded for the modeller.

mod fields;
mod wires;

pub use fields::*;
pub use wires::*;
