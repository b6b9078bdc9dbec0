//! Checks that the compiler makes on a model's fields and wires, with errors worded for the modeller.

mod by_name;
mod fields;
mod wires;

pub use by_name::*;
pub use fields::*;
pub use wires::*;
