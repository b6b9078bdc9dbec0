//! Differential equations inside a model, with events where they cross thresholds.
//!
//! Describe them by implementing [`Equations`], and keep an [`Ode`] in a `#[state]` field.
//!
//! ```
//! use devs_runtime::continuous::{Equations, Ode, Thresholds};
//! use devs_runtime::prelude::*;
//!
//! #[derive(Debug)]
//! struct Cooling;
//!
//! impl Equations for Cooling {
//!     type Event = &'static str;
//!
//!     fn rates(&self, x: &[f64], rates: &mut [f64]) {
//!         rates[0] = -0.1 * (x[0] - 20.0);
//!     }
//!
//!     fn thresholds(&self, x: &[f64], when: &mut Thresholds<&'static str>) {
//!         when.below(x[0], 60.0, "drinkable");
//!     }
//! }
//!
//! #[atomic]
//! struct Tea {
//!     #[output] news: &'static str,
//!     #[state(init = Ode::new(Cooling, [100.0]))] heat: Ode<Cooling>,
//! }
//!
//! impl Atomic for Tea {
//!     fn start(&mut self, cx: &mut Cx) {
//!         self.heat.start(cx);
//!     }
//!
//!     fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
//!         out.news.extend(self.heat.events(cx.now()).iter().copied());
//!     }
//!
//!     fn internal(&mut self, cx: &mut Cx) {
//!         self.heat.advance(cx);
//!     }
//! }
//!
//! let mut sim = Simulation::new(Tea::new()).record_outputs();
//! sim.run_until(30)?;
//! let (time, _) = sim.outputs(|out| &out.news)[0];
//! assert!((time.as_f64() - 10.0 * 2_f64.ln()).abs() < 1e-6);
//! # Ok::<(), devs_runtime::Error>(())
//! ```

mod crossing;
mod equations;
mod error;
mod ode;
mod solver;

pub use equations::{Equations, Thresholds};
pub use error::SolveError;
pub use ode::Ode;
