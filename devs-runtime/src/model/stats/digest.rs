//! What a tally keeps of observations that are too many to keep one by one.
//!
//! A sketch is precise to a share of each value's size, which is too coarse for values that lie
//! close together and far from 0. So there are two sketches, one of distances from 0 and one of
//! distances from an origin near the data. Each value is counted once, from whichever is nearer.

use super::Moments;
use super::distribution::Cell;
use super::sketch::Sketch;

/// How far the origin lies from the first values' median, towards 0, in interquartile ranges.
///
/// Then most values lie on one side of it, which is quick to count, and none is further from it
/// than 2.5 times their range. A sketch's 0.4% of that is 1% of the range.
const ORIGIN_FROM_MEDIAN: f64 = 1.5;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Digest {
    pub moments: Moments,
    #[cfg_attr(feature = "serde", serde(rename = "sketch"))]
    from_zero: Sketch,
    // The first snapshots have only the fields above.
    #[cfg_attr(feature = "serde", serde(default))]
    from_origin: Sketch,
    /// Chosen from the first values that come.
    #[cfg_attr(feature = "serde", serde(default))]
    origin: Option<f64>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub all_are_whole: bool,
}

impl Default for Digest {
    fn default() -> Self {
        let (from_zero, from_origin) = Default::default();
        Self { moments: Moments::EMPTY, from_zero, from_origin, origin: None, all_are_whole: true }
    }
}

impl Digest {
    /// Counts `values`, of which there is at least one, and overwrites them.
    pub fn absorb(&mut self, values: &mut [f64]) {
        self.moments = self.moments.merged(Moments::of(values));
        self.all_are_whole = self.all_are_whole && values.iter().all(|&value| is_whole(value));
        let origin = *self.origin.get_or_insert_with(|| origin_for(values, self.all_are_whole));
        let mut near_origin = 0;
        if origin != 0.0 {
            for index in 0..values.len() {
                let distance = values[index] - origin;
                if distance.abs() < values[index].abs() {
                    values[index] = values[near_origin];
                    values[near_origin] = distance;
                    near_origin += 1;
                }
            }
        }
        let (distances, rest) = values.split_at_mut(near_origin);
        self.from_origin.absorb(distances);
        self.from_zero.absorb(rest);
    }

    /// Each cell of the other counts as its middle, so its values may move by one more cell's width.
    pub fn merge(&mut self, other: &Self) {
        self.moments = self.moments.merged(other.moments);
        self.all_are_whole &= other.all_are_whole;
        let origin = *self.origin.get_or_insert(0.0);
        for cell in other.cells() {
            let value = if self.all_are_whole { cell.middle().round() } else { cell.middle() };
            match (value - origin).abs() < value.abs() {
                true => self.from_origin.add(value - origin, cell.count),
                false => self.from_zero.add(value, cell.count),
            }
        }
    }

    /// In no order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let (least, greatest) =
            self.moments.least().zip(self.moments.greatest()).unwrap_or_default();
        let sketches = [(0.0, &self.from_zero), (self.origin.unwrap_or(0.0), &self.from_origin)];
        sketches.into_iter().flat_map(move |(origin, sketch)| {
            sketch.cells().map(move |(inner, outer, count)| {
                // The outer edge belongs to the next cell, so the last whole number is before it.
                let outer = match self.all_are_whole {
                    true => (outer.abs().ceil() - 1.0).max(inner.abs()).copysign(outer),
                    false => outer,
                };
                let [from, to] = [inner.min(outer), inner.max(outer)]
                    .map(|distance| (origin + distance).max(least).min(greatest));
                Cell { from, to, count }
            })
        })
    }
}

#[inline]
fn is_whole(value: f64) -> bool {
    // `fract` is a call into the maths library on most processors.
    value as i64 as f64 == value || value.abs() >= i64::MAX as f64
}

/// It is 0 if the values lie near 0 for their spread, and whole if they are.
fn origin_for(values: &mut [f64], all_are_whole: bool) -> f64 {
    let [lower, median, upper] = [1, 2, 3].map(|quarters| {
        *values.select_nth_unstable_by(values.len() * quarters / 4, f64::total_cmp).1
    });
    let origin = (median.abs() - ORIGIN_FROM_MEDIAN * (upper - lower)).max(0.0).copysign(median);
    if all_are_whole { origin.round() } else { origin }
}
