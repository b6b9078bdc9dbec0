//! Levels that change linearly, and differential equations. Expected values come from closed forms.

mod ball;
mod circuit;
mod crossings;
mod failures;
mod ramps;
mod support;
