//! Models written to trip the macros, in a crate that renames the library and denies every warning.
#![deny(warnings)]

pub mod clashing_names;
pub mod families;
pub mod generics;
pub mod never_saved;
pub mod no_prelude;
pub mod raw_identifiers;
pub mod through_macro_rules;
