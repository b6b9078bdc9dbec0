//! The quantiles and the histogram of a tally's observations.

use super::Moments;

const BINS: usize = 20;

/// One bar of a [histogram](super::Report::histogram).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bin {
    /// The lower edge, which belongs to this bin.
    pub from: f64,
    /// The upper edge, which belongs to the next bin if there is one.
    pub to: f64,
    /// The observations between the edges.
    pub count: u64,
}

pub(super) struct Distribution {
    pub moments: Moments,
    /// Values in rising order, with how often each was seen.
    pub cells: Vec<(f64, u64)>,
}

impl Distribution {
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let mut seen = 0;
        let reached = self.cells.iter().find(|(_, count)| {
            seen += count;
            seen as f64 / self.moments.count as f64 >= share
        });
        match share {
            0.0 => self.moments.least(),
            1.0 => self.moments.greatest(),
            _ => reached.map(|&(value, _)| value),
        }
    }

    pub fn histogram(&self) -> Vec<Bin> {
        let Some((least, greatest)) = self.moments.least().zip(self.moments.greatest()) else {
            return Vec::new();
        };
        let count = if least == greatest { 1 } else { BINS };
        let edge = |index| match index == count {
            true => greatest,
            false => least + (greatest - least) * index as f64 / count as f64,
        };
        let bin = |index| Bin { from: edge(index), to: edge(index + 1), count: 0 };
        let mut bins: Vec<_> = (0..count).map(bin).collect();
        for &(value, count) in &self.cells {
            let index = bins[1..].partition_point(|bin| bin.from <= value);
            bins[index].count += count;
        }
        bins
    }
}
