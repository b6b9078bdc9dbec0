//! What a modeller writes: the rates and the thresholds.

use rustc_hash::FxHashSet;
use std::fmt::Debug;
use std::hash::Hash;

/// Ordinary differential equations in the variables `x`. The type holds their parameters and modes.
///
/// Both methods are called at trial values too, so they must depend on `self` and `x` alone.
/// Equations that need the time have a variable for it, whose rate is 1.
pub trait Equations {
    /// Says which threshold was crossed. It is `()` if there is at most one.
    type Event: Clone + Eq + Hash + Debug;

    /// Gives the rate of change of each variable. `rates` begins as zeros.
    fn rates(&self, x: &[f64], rates: &mut [f64]);

    /// Names the thresholds to watch. By default there are none.
    #[allow(unused_variables)]
    fn thresholds(&self, x: &[f64], when: &mut Thresholds<Self::Event>) {}
}

/// The conditions of [`Equations::thresholds`]. An event happens each time its condition becomes
/// true, or is true when it is first watched.
#[derive(Clone, Debug)]
pub struct Thresholds<Event> {
    /// How far each value is past its threshold. It is negative on the near side.
    excesses: Vec<(Event, f64)>,
}

impl<Event> Thresholds<Event> {
    /// Makes `event` happen when `value > threshold` becomes true.
    #[inline]
    pub fn above(&mut self, value: f64, threshold: f64, event: Event) {
        self.excesses.push((event, value - threshold));
    }

    /// Makes `event` happen when `value < threshold` becomes true.
    #[inline]
    pub fn below(&mut self, value: f64, threshold: f64, event: Event) {
        self.excesses.push((event, threshold - value));
    }
}

impl<Event: Clone + Eq + Hash> Thresholds<Event> {
    pub(super) fn at(x: &[f64], equations: &impl Equations<Event = Event>) -> Self {
        let mut thresholds = Self { excesses: Vec::new() };
        equations.thresholds(x, &mut thresholds);
        thresholds
    }

    pub(super) fn len(&self) -> usize {
        self.excesses.len()
    }

    pub(super) fn excess(&self, index: usize) -> f64 {
        self.excesses[index].1
    }

    /// The first event whose value or threshold is NaN.
    pub(super) fn undefined(&self) -> Option<&Event> {
        self.excesses.iter().find(|(_, excess)| excess.is_nan()).map(|(event, _)| event)
    }

    /// Whether both have the same thresholds, each on the same side.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let side = |excess: f64| (excess > 0.0, excess.is_nan());
        let mut pairs = self.excesses.iter().zip(&other.excesses);
        self.len() == other.len() && pairs.all(|(a, b)| a.0 == b.0 && side(a.1) == side(b.1))
    }

    /// The events whose conditions hold, each once and in order, without those in `known`.
    pub(super) fn passed(&self, known: &[Event]) -> Vec<Event> {
        let mut seen = FxHashSet::from_iter(known);
        let new =
            self.excesses.iter().filter(|(event, excess)| *excess > 0.0 && seen.insert(event));
        new.map(|(event, _)| event.clone()).collect()
    }
}
