//! Workloads, their models on each simulator, and the means to time and compare them.

pub mod contender;
pub mod duel;
pub mod footprint;
mod heap_loop;
pub mod measure;
pub mod models;
mod ours;
pub mod outcome;
#[cfg(feature = "peers")]
mod peers;
pub mod plot;
pub mod program;
pub mod random;
mod reference;
pub mod selection;
pub mod table;
pub mod workload;

use contender::Contender;

/// Every contender in this build, in the order of the table's columns.
pub const CONTENDERS: &[Contender] = &[
    ours::CONTENDER,
    #[cfg(feature = "peers")]
    peers::xdevs_no_std::CONTENDER,
    #[cfg(feature = "peers")]
    peers::xdevs::CONTENDER,
    #[cfg(feature = "peers")]
    peers::nexosim::CONTENDER,
    #[cfg(feature = "peers")]
    peers::odem::CONTENDER,
    #[cfg(feature = "peers")]
    peers::simcore::CONTENDER,
    heap_loop::CONTENDER,
];
