//! Count, mean, spread and range, gathered a batch at a time.

/// Independent running values, so that a pass over a batch is not one chain of dependent steps.
const LANES: usize = 4;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Moments {
    pub count: u64,
    mean: f64,
    /// The sum of squared distances from the mean.
    squares: f64,
    least: f64,
    greatest: f64,
}

impl Moments {
    pub const EMPTY: Self = Self {
        count: 0,
        mean: 0.0,
        squares: 0.0,
        least: f64::INFINITY,
        greatest: f64::NEG_INFINITY,
    };

    pub fn of(values: &[f64]) -> Self {
        let Some(&first) = values.first() else { return Self::EMPTY };
        // Summing distances from one of the values makes the mean of equal values exact.
        let mean = first + sum(values, |value| value - first) / values.len() as f64;
        Self {
            count: values.len() as u64,
            mean,
            squares: sum(values, |value| (value - mean) * (value - mean)),
            least: fold(values, first, |value| value, lesser),
            greatest: fold(values, first, |value| value, greater),
        }
    }

    /// Chan, Golub and LeVeque's update, which keeps a small spread around a large mean.
    pub fn merged(self, other: Self) -> Self {
        if self.count == 0 || other.count == 0 {
            return if self.count == 0 { other } else { self };
        }
        let count = self.count + other.count;
        let (gap, share) = (other.mean - self.mean, other.count as f64 / count as f64);
        Self {
            count,
            mean: self.mean + gap * share,
            squares: self.squares + other.squares + gap * gap * share * self.count as f64,
            least: lesser(self.least, other.least),
            greatest: greater(self.greatest, other.greatest),
        }
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    pub fn deviation(&self) -> Option<f64> {
        (self.count > 1).then(|| libm::sqrt(self.squares / (self.count - 1) as f64))
    }

    pub fn least(&self) -> Option<f64> {
        (self.count > 0).then_some(self.least)
    }

    pub fn greatest(&self) -> Option<f64> {
        (self.count > 0).then_some(self.greatest)
    }
}

/// One instruction, where `f64::min` takes several to allow for NaN.
#[inline]
pub(super) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
pub(super) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

fn sum(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    fold(values, 0.0, term, |a, b| a + b)
}

fn fold(
    values: &[f64],
    neutral: f64,
    term: impl Fn(f64) -> f64,
    join: impl Fn(f64, f64) -> f64,
) -> f64 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let lanes = chunks.iter().fold([neutral; LANES], |lanes, chunk| {
        std::array::from_fn(|lane| join(lanes[lane], term(chunk[lane])))
    });
    lanes.into_iter().chain(rest.iter().map(|&value| term(value))).fold(neutral, join)
}
