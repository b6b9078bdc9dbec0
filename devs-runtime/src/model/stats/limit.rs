//! Counting a tally's observations against a limit, for service levels.

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Limit {
    value: f64,
    /// How many of the observations that are no longer kept one by one were within it.
    earlier_within: u64,
}

impl Limit {
    pub fn new(value: f64) -> Self {
        Self { value, earlier_within: 0 }
    }

    pub fn value(&self) -> f64 {
        self.value
    }

    /// Counts observations that the tally is about to forget.
    pub fn absorb(&mut self, recent: &[f64]) {
        self.earlier_within = self.count(recent);
    }

    /// How many of the earlier observations, and of these, are at or below the limit.
    pub fn count(&self, recent: &[f64]) -> u64 {
        self.earlier_within + recent.iter().filter(|&&value| value <= self.value).count() as u64
    }
}
