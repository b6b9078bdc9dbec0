//! Distributions over a list of values. Lists are sorted, so that quantiles rise with `u`.

use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Empirical {
    pub observations: Arc<[f64]>,
}

impl Empirical {
    pub fn new(mut observations: Vec<f64>) -> Self {
        observations.sort_by(f64::total_cmp);
        Self { observations: observations.into() }
    }

    pub fn quantile(&self, u: f64) -> f64 {
        let count = self.observations.len() as f64;
        let index = (u * count) as usize;
        // A `u` exactly on a step belongs to the value below it.
        let on_step = index as f64 / count >= u;
        self.observations[index - usize::from(on_step)]
    }
}

#[derive(Clone)]
pub(super) struct Weighted {
    pub rows: Arc<[Row]>,
}

pub(super) struct Row {
    pub value: f64,
    pub weight: f64,
    /// The probability of this row and those before it: exactly 1 in the last.
    cumulative: f64,
}

impl Weighted {
    /// Fails with the sum of the weights unless it is positive and finite.
    pub fn new(mut pairs: Vec<(f64, f64)>) -> Result<Self, f64> {
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let total = pairs.iter().fold(0.0, |sum, (_, weight)| sum + weight);
        if total == 0.0 || total == f64::INFINITY {
            return Err(total);
        }
        let mut sum = 0.0;
        let rows = pairs.into_iter().map(|(value, weight)| {
            sum += weight;
            Row { value, weight, cumulative: sum / total }
        });
        Ok(Self { rows: rows.collect() })
    }

    pub fn quantile(&self, u: f64) -> f64 {
        self.rows[self.rows.partition_point(|row| row.cumulative < u)].value
    }
}
