//! The share of the units on duty that are busy.

use super::{Level, Report, Statistic};
use crate::Cx;

/// A [`Level`] of busy units over units on duty, in a model whose capacity may vary.
///
/// Its `mean` is busy unit-time over unit-time on duty, and is missing if no unit was on duty. That
/// comes from the model's levels `busy` and `on_duty`, which must be declared before it.
///
/// ```
/// use devs_runtime::prelude::*;
/// use devs_runtime::stats::Utilisation;
///
/// #[atomic]
/// struct Crew {
///     #[input] roll_call: (usize, usize),
///     #[stat] busy: Level,
///     #[stat] on_duty: Level,
///     #[stat] utilisation: Utilisation,
/// }
///
/// impl Atomic for Crew {
///     fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
///         for (busy, on_duty) in input.roll_call.drain() {
///             self.busy.set(busy, cx);
///             self.on_duty.set(on_duty, cx);
///             self.utilisation.set(busy, on_duty, cx);
///         }
///     }
/// }
///
/// let mut sim = Simulation::new(Crew::new());
/// sim.feed(0, |input| input.roll_call.push((1, 1)))?;
/// sim.feed(5, |input| input.roll_call.push((0, 3)))?;
/// sim.run_until(10)?;
/// // 5 units of work in 20 on duty.
/// assert_eq!(sim.report().get("utilisation.mean"), Some(0.25));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Utilisation(Level);

impl Utilisation {
    /// Holds these numbers from now on.
    #[inline]
    pub fn set(&mut self, busy: usize, on_duty: usize, cx: &Cx) {
        self.0.set(busy as f64 / on_duty.max(1) as f64, cx);
    }
}

impl Statistic for Utilisation {
    fn reset(&mut self) {
        self.0.reset();
    }

    fn report(&self, name: String, report: &mut Report) {
        let model = &name[..name.rfind('.').map_or(0, |dot| dot + 1)];
        let [busy, on_duty] =
            ["busy", "on_duty"].map(|level| report.get(&format!("{model}{level}.mean")));
        let mean = busy.zip(on_duty.filter(|&units| units > 0.0)).map(|(busy, units)| busy / units);
        self.0.report_with(name, report, |level| mean.map(|mean| level.within_range(mean)));
    }
}
