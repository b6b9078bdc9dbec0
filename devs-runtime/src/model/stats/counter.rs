//! Counting events.

use super::{Reporter, Statistic};

/// Counts events. It reports `count`, and `rate` per unit of time.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// #[atomic]
/// struct Turnstile {
///     #[input] visitor: (),
///     #[stat] visits: Counter,
/// }
///
/// impl Atomic for Turnstile {
///     fn external(&mut self, input: &mut Self::Inputs, _: &mut Cx) {
///         self.visits.add(input.visitor.len() as u64);
///     }
/// }
///
/// let mut sim = Simulation::new(Turnstile::new());
/// sim.feed(1, |input| input.visitor.push(()))?;
/// sim.run_until(4)?;
/// assert_eq!(sim.report().get("visits.rate"), Some(0.25));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Counter(u64);

impl Counter {
    /// Counts one event.
    #[inline]
    pub fn increment(&mut self) {
        self.add(1);
    }

    /// Counts several events.
    #[inline]
    pub fn add(&mut self, events: u64) {
        self.0 += events;
    }

    /// The number of events. It returns to 0 when the warm-up ends.
    #[inline]
    #[must_use]
    pub fn count(&self) -> u64 {
        self.0
    }
}

impl Statistic for Counter {
    fn reset(&mut self) {
        self.0 = 0;
    }

    fn report(&self, name: &str, report: &mut Reporter<'_>) {
        let count = self.0 as f64;
        let rate = report.measured_time().map(|length| count / length.as_f64());
        report.set(name, [("count", Some(count)), ("rate", rate)]);
    }
}
