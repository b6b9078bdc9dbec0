//! What a report says in words.

use std::fmt;

/// A sentence that a model added to a report with [`Reporter::remark`](super::Reporter::remark).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Remark {
    /// The model's path. The root goes by the name of its type.
    pub model: String,
    /// The sentence.
    pub text: String,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`: {}", self.model, self.text)
    }
}

/// The spells, such as waits, that had not ended when a report was made.
///
/// A tally of waits knows nothing of those who are still waiting. If they hold over a tenth of all
/// the waiting, the tally is *incomplete*: its figures are too good, and the results say so.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(Server::new(1, Dist::constant(100.0)));
/// sim.feed(0, |desk| ["Ada", "Ben"].into_iter().for_each(|name| desk.input.push(name)))?;
/// sim.run_until(50)?;
///
/// let report = sim.report();
/// assert_eq!(report.get("wait.mean"), Some(0.0));
/// let waits = &report.unfinished()[0];
/// assert_eq!((waits.count, waits.time), (1, 50.0));
/// assert!(waits.is_incomplete() && waits.affects("wait.mean"));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unfinished {
    /// The model's path. The root goes by the name of its type.
    pub model: String,
    /// The statistic that leaves these spells out, such as `desk.wait`.
    pub statistic: String,
    /// What is said of them, such as `still waiting`.
    pub state: String,
    /// How many they are.
    pub count: u64,
    /// Their lengths so far, added up. The warm-up does not count.
    pub time: f64,
    /// The same for all spells, ended or not.
    pub total_time: f64,
}

impl Unfinished {
    /// Whether these spells hold over a tenth of the time of all spells.
    #[must_use]
    pub fn is_incomplete(&self) -> bool {
        self.time > self.total_time / 10.0
    }

    /// Whether the value of this name leaves these spells out. That goes for every name that
    /// begins with `statistic`: for `desk.wait`, also `desk.waited.count` and `desk.wait_by_class[1].p90`.
    #[must_use]
    pub fn affects(&self, name: &str) -> bool {
        name.starts_with(&self.statistic)
    }
}

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { model, state, count, time, total_time, .. } = self;
        let percent = if *total_time > 0.0 { 100.0 * time / total_time } else { 0.0 };
        write!(f, "`{model}`: {count} {state}, with {percent:.0}% of all such time")
    }
}
