//! The share of the units on duty that are busy.

use super::{Level, Reporter, Statistic};
use crate::{Cx, Time};

/// A [`Level`] of busy units over units on duty, in a model whose capacity may vary.
///
/// Its `mean` is busy unit-time over unit-time on duty, and is missing if no unit was on duty. That
/// comes from the model's levels `busy` and `on_duty`, which must be declared before it. If a level
/// `overtime` is declared before it too, that counts as time on duty.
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
        self.set_at(busy, on_duty, cx.now());
    }

    /// As [`set`](Self::set), for code that has the time and no `Cx`. The times must not decrease.
    #[inline]
    pub fn set_at(&mut self, busy: usize, on_duty: usize, now: Time) {
        self.0.set_at(busy as f64 / on_duty.max(1) as f64, now);
    }
}

impl Statistic for Utilisation {
    fn reset(&mut self) {
        self.0.reset();
    }

    fn report(&self, name: &str, report: &mut Reporter<'_>) {
        let owner = name.trim_end_matches(|character| character != '.');
        let mean_of = |level| {
            let name = format!("{owner}{level}.mean");
            report.contains(&name).then(|| report.get(&name)).flatten()
        };
        let overtime = mean_of("overtime").unwrap_or(0.0);
        let on_duty = report.get(&format!("{owner}on_duty.mean")).map(|units| units + overtime);
        let busy = report.get(&format!("{owner}busy.mean"));
        let mean = busy.zip(on_duty.filter(|&units| units > 0.0)).map(|(busy, units)| busy / units);
        self.0.report_with(name, report, |level| mean.map(|mean| level.within_range(mean)));
    }
}
