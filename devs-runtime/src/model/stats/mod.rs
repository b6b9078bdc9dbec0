//! Statistics that the engine finds by itself.
//!
//! Mark a field `#[stat]` and record into it. The engine clears it when the
//! [warm-up](crate::Simulation::warm_up) ends, and [reports](crate::Simulation::report) it under
//! its model's path. A `BTreeMap` or `Vec` of statistics is reported as `name[class]`.
//!
//! ```
//! use devs_runtime::prelude::*;
//!
//! #[atomic]
//! struct Tank {
//!     #[input] pour: f64,
//!     #[stat] pours: Tally,
//!     #[stat] volume: Level,
//! }
//!
//! impl Atomic for Tank {
//!     fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
//!         for &litres in input.pour.iter() {
//!             self.pours.record(litres);
//!             self.volume.set(self.volume.value() + litres, cx);
//!         }
//!     }
//! }
//!
//! let mut sim = Simulation::new(Tank::new());
//! sim.feed(2, |input| input.pour.push(5.0))?;
//! sim.run_until(10)?;
//! assert_eq!(sim.report().get("volume.mean"), Some(4.0));
//! assert_eq!(sim.report().get("pours.deviation"), None);
//! # Ok::<(), devs_runtime::Error>(())
//! ```

#[cfg(feature = "study")]
mod absent;
mod counter;
mod digest;
mod distribution;
#[allow(missing_docs, reason = "public for the macros alone")]
mod field;
#[cfg(feature = "study")]
mod for_study;
mod level;
mod limit;
mod moments;
mod order;
mod pooled;
mod quantity;
mod remark;
mod report;
mod reporter;
mod sketch;
mod tally;
mod utilisation;

#[cfg(feature = "study")]
pub(crate) use absent::AbsentClasses;
pub use counter::Counter;
pub use distribution::Bin;
pub use field::Statistic;
#[doc(hidden)]
pub use field::{IsStatistic, StatisticView};
#[cfg(feature = "study")]
pub(crate) use for_study::EVERY_NAME;
pub use level::Level;
pub(crate) use moments::Moments;
pub(crate) use order::natural_order;
pub(crate) use pooled::Pooled;
pub use quantity::Quantity;
pub use remark::{Remark, Unfinished};
pub(crate) use report::Period;
pub use report::Report;
pub use reporter::Reporter;
pub use tally::Tally;
pub use utilisation::Utilisation;
