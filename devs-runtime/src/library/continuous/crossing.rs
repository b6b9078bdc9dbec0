//! Finds the first tick of a step at which a value is on the other side of its threshold.
//!
//! Comparing the ends of the step, as solvers do, would miss a value that crosses and comes back.
//! So a stretch is sampled at five points, and is halved unless every sample is farther from its
//! threshold than the largest second difference. No polynomial of degree 4, which each variable
//! is during a step, strays that far from the straight lines between its samples.

use super::Thresholds;
use std::hash::Hash;

/// A value that is only rounding noise around its threshold would be halved down to single ticks.
/// After this many halvings for each threshold, the samples alone decide. A crossing takes under 64.
const HALVINGS_PER_THRESHOLD: usize = 512;

pub enum Search {
    /// The first tick on the other side.
    Crossing(i64),
    /// There is none. This is the longest stretch that needed no halving.
    Clear(i64),
}

/// `sample` gives the thresholds at so many ticks into a step of `length`.
pub fn search<Event: Clone + Eq + Hash>(
    start: &Thresholds<Event>,
    length: i64,
    sample: impl FnMut(f64) -> Thresholds<Event>,
) -> Search {
    let halvings_left = HALVINGS_PER_THRESHOLD * start.len().max(1);
    let mut searcher = Searcher { start, sample, halvings_left, longest_clear: 0.0 };
    let width = length as f64;
    let (middle, end) = ((searcher.sample)(width / 2.0), (searcher.sample)(width));
    let Some(ticks) = searcher.first_change(0.0, width, [start, &middle, &end]) else {
        return Search::Clear(searcher.longest_clear as i64);
    };
    let tick = (ticks.ceil() as i64).clamp(1, length);
    let is_late = tick > 1 && !(searcher.sample)((tick - 1) as f64).agrees_with(start);
    Search::Crossing(tick - i64::from(is_late))
}

struct Searcher<'a, Event, F> {
    start: &'a Thresholds<Event>,
    sample: F,
    halvings_left: usize,
    longest_clear: f64,
}

impl<Event: Clone + Eq + Hash, F: FnMut(f64) -> Thresholds<Event>> Searcher<'_, Event, F> {
    /// Is given the samples at the start, middle and end of the stretch.
    fn first_change(
        &mut self,
        from: f64,
        width: f64,
        [first, middle, last]: [&Thresholds<Event>; 3],
    ) -> Option<f64> {
        let position = |quarters: usize| from + width * quarters as f64 / 4.0;
        let (early, late) = ((self.sample)(position(1)), (self.sample)(position(3)));
        let samples = [first, &early, middle, &late, last];
        let changed = samples.iter().position(|sample| !sample.agrees_with(self.start));
        if changed.is_none() && (width <= 1.0 || self.halvings_left == 0 || is_clear(samples)) {
            self.longest_clear = self.longest_clear.max(width);
            return None;
        }
        if width <= 1.0 {
            return changed.map(position);
        }
        self.halvings_left = self.halvings_left.saturating_sub(1);
        self.first_change(from, width / 2.0, [first, &early, middle])
            .or_else(|| self.first_change(position(2), width / 2.0, [middle, &late, last]))
    }
}

fn is_clear<Event: Clone + Eq + Hash>(samples: [&Thresholds<Event>; 5]) -> bool {
    (0..samples[0].len()).all(|index| {
        let excess = samples.map(|sample| sample.excess(index));
        let bends = excess.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).abs());
        let margin = bends.fold(0.0, f64::max);
        excess.iter().all(|excess| excess.abs() >= margin)
    })
}
