//! The simulators on crates.io.

pub mod nexosim;
pub mod odem;
pub mod simcore;
mod tally;
pub mod xdevs;
pub mod xdevs_no_std;
