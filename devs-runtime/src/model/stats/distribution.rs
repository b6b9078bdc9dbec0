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

/// Observations that are known only to lie from one value to another, both included.
pub(super) struct Cell {
    pub from: f64,
    pub to: f64,
    pub count: u64,
}

pub(super) struct Distribution {
    pub moments: Moments,
    /// In the order of their middles.
    cells: Vec<Cell>,
    /// Whether each cell that has a width holds whole numbers alone.
    cells_are_whole: bool,
}

impl Cell {
    pub fn middle(&self) -> f64 {
        self.from + (self.to - self.from) / 2.0
    }
}

impl Distribution {
    pub fn new(moments: Moments, mut cells: Vec<Cell>, cells_are_whole: bool) -> Self {
        cells.sort_unstable_by(|a, b| a.middle().total_cmp(&b.middle()));
        Self { moments, cells, cells_are_whole }
    }

    pub fn quantile(&self, share: f64) -> Option<f64> {
        let mut seen = 0;
        let reached = self.cells.iter().find(|cell| {
            seen += cell.count;
            seen as f64 / self.moments.count as f64 >= share
        });
        match share {
            0.0 => self.moments.least(),
            1.0 => self.moments.greatest(),
            _ => reached.map(|cell| match self.cells_are_whole && cell.from < cell.to {
                true => cell.middle().round(),
                false => cell.middle(),
            }),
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
        for cell in &self.cells {
            let mut index = bins[1..].partition_point(|bin| bin.from <= cell.from);
            let mut placed = 0;
            while index + 1 < count && bins[index].to <= cell.to {
                let below = self.count_below(bins[index].to, cell);
                bins[index].count += below - placed;
                (index, placed) = (index + 1, below);
            }
            bins[index].count += cell.count - placed;
        }
        bins
    }

    /// How many of a cell's observations lie below an edge within it, if they are evenly spread.
    fn count_below(&self, edge: f64, cell: &Cell) -> u64 {
        let share = match self.cells_are_whole {
            true => (edge.ceil() - cell.from) / (cell.to - cell.from + 1.0),
            false => (edge - cell.from) / (cell.to - cell.from),
        };
        ((share * cell.count as f64).round() as u64).min(cell.count)
    }
}
