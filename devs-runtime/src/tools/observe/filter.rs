//! Which events a trace keeps.

use super::Kind;
use crate::{IntoTime, Time};
use wildmatch::WildMatch;

/// Chooses the events of a trace. The values of the others are never formatted.
///
/// An event must meet every sort of condition that is set. Several paths, ports or kinds are
/// alternatives.
///
/// ```
/// use devs_runtime::observe::{Filter, Kind};
/// use devs_runtime::prelude::*;
///
/// coupled! {
///     struct Belfry {
///         #[output] sound: usize,
///         bell: [ConstantGenerator<usize>; 3] = |i| ConstantGenerator::new(i, 10),
///     }
///     wires {
///         bell[_].output -> self.sound;
///     }
/// }
///
/// let filter = Filter::new().path("bell[2]").kind(Kind::Message).from(15).until(25);
/// let mut sim = Simulation::new(Belfry::new()).observe(Trace::filtered(filter));
/// sim.run_until(100)?;
/// assert_eq!(sim.observer().to_string(), "20  bell[2].output  -> Belfry.sound  2\n");
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Filter {
    pub(super) paths: Vec<WildMatch>,
    pub(super) ports: Vec<WildMatch>,
    kinds: Vec<Kind>,
    from: Time,
    pub(super) until: Time,
    pub(super) last: Option<usize>,
}

impl Default for Filter {
    fn default() -> Self {
        let (paths, ports, kinds) = Default::default();
        Self { paths, ports, kinds, from: Time::ZERO, until: Time::NEVER, last: None }
    }
}

impl Filter {
    /// Keeps everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps the transitions of the models at or below a path, and the messages that they send
    /// or receive. In the pattern, `*` is any text and `?` is any one character.
    pub fn path(mut self, pattern: &str) -> Self {
        self.paths.push(WildMatch::new(pattern));
        self
    }

    /// Keeps the messages that start or end at a port, such as `done`, `lane` or `lane[2]`. The
    /// pattern is as for a path. Transitions are then left out, unless [`kind`](Self::kind) asks
    /// for them.
    pub fn port(mut self, pattern: &str) -> Self {
        self.ports.push(WildMatch::new(pattern));
        self
    }

    /// Keeps one kind of event.
    pub fn kind(mut self, kind: Kind) -> Self {
        self.kinds.push(kind);
        self
    }

    /// Keeps the events at and after `time`.
    ///
    /// # Panics
    ///
    /// If `time` is not a time.
    #[track_caller]
    pub fn from(self, time: impl IntoTime) -> Self {
        Self { from: Time::new(time), ..self }
    }

    /// Keeps the events up to and including those at `time`.
    ///
    /// # Panics
    ///
    /// If `time` is not a time.
    #[track_caller]
    pub fn until(self, time: impl IntoTime) -> Self {
        Self { until: Time::new(time), ..self }
    }

    /// Keeps only the last `count` of the events that meet the other conditions. Which those are
    /// is known only at the end, so each is formatted, and `count` of them stay in memory.
    pub fn last(self, count: usize) -> Self {
        Self { last: Some(count), ..self }
    }

    pub(super) fn admits(&self, time: Time, kind: Kind) -> bool {
        let by_default = self.ports.is_empty() || matches!(kind, Kind::Message | Kind::Dropped);
        (self.from..=self.until).contains(&time)
            && if self.kinds.is_empty() { by_default } else { self.kinds.contains(&kind) }
    }

    pub(super) fn admits_path(&self, path: &str) -> bool {
        covers(&self.paths, path)
    }

    pub(super) fn admits_port(&self, port: &str) -> bool {
        covers(&self.ports, port)
    }
}

/// Whether there is no pattern, or one matches the name or something that encloses it.
pub(super) fn covers(patterns: &[WildMatch], name: &str) -> bool {
    patterns.is_empty()
        || name
            .match_indices(['.', '['])
            .map(|(end, _)| &name[..end])
            .chain([name])
            .any(|name| patterns.iter().any(|pattern| pattern.matches(name)))
}
