//! Confidence intervals over replications.

use crate::base::wording::rounded;
use crate::stats::Moments;
use special::{Beta, Error};
use std::fmt;
use std::sync::OnceLock;

/// The mean of independent values, with its Student-t interval. It prints as `3 ± 1.96324`, and
/// with `{:.2}` as `3.00 ± 1.96`.
///
/// ```
/// use devs_runtime::study::Estimate;
///
/// assert_eq!(Estimate::of([1.0, 2.0, 3.0, 4.0, 5.0]).to_string(), "3 ± 1.96324");
/// assert_eq!(Estimate::of([1.0]).half_width(), None);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Estimate(Moments);

impl Estimate {
    /// The estimate from one value for each replication.
    #[must_use]
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        Self(Moments::of(&Vec::from_iter(values)))
    }

    /// The number of replications that gave a value.
    #[must_use]
    pub fn replications(&self) -> u64 {
        self.0.count
    }

    /// The mean, if there is a value.
    #[must_use]
    pub fn mean(&self) -> Option<f64> {
        self.0.mean()
    }

    /// The sample standard deviation, if there are two values.
    #[must_use]
    pub fn deviation(&self) -> Option<f64> {
        self.0.deviation()
    }

    /// Half the width of the 95% interval, if there are two values.
    #[must_use]
    pub fn half_width(&self) -> Option<f64> {
        // A large study asks for millions of intervals, and nearly all have the same few counts.
        static QUANTILES: [OnceLock<f64>; 1000] = [const { OnceLock::new() }; 1000];
        let Some(quantile) = QUANTILES.get(self.replications() as usize) else {
            return self.half_width_at(0.95);
        };
        let (deviation, count) = (self.deviation()?, self.replications() as f64);
        Some(quantile.get_or_init(|| student_t(0.95, count - 1.0)) * deviation / libm::sqrt(count))
    }

    /// Half the width of the interval at another confidence, such as 0.99.
    ///
    /// # Panics
    ///
    /// Unless `confidence` is between 0 and 1.
    #[must_use]
    #[track_caller]
    pub fn half_width_at(&self, confidence: f64) -> Option<f64> {
        assert!(confidence > 0.0 && confidence < 1.0, "{confidence} is not between 0 and 1");
        let (deviation, count) = (self.deviation()?, self.replications() as f64);
        Some(student_t(confidence, count - 1.0) * deviation / libm::sqrt(count))
    }
}

/// The bound that |t| stays within at this confidence: `freedom / (freedom + t²)` is a beta variate.
fn student_t(confidence: f64, freedom: f64) -> f64 {
    if freedom > 1000.0 {
        // The inverse beta function loses its digits here, where Fisher's expansion around the
        // normal quantile has gained them (Abramowitz and Stegun, 26.7.5).
        let z = std::f64::consts::SQRT_2 * confidence.inv_error();
        let square = z * z;
        let first = (square + 1.0) / 4.0;
        let second = ((5.0 * square + 16.0) * square + 3.0) / 96.0;
        let third = (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0;
        return z * (1.0 + (first + (second + third / freedom) / freedom) / freedom);
    }
    let shape = freedom / 2.0;
    let beta = (1.0 - confidence).inv_inc_beta(shape, 0.5, shape.ln_beta(0.5));
    libm::sqrt(freedom * (1.0 - beta) / beta)
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |value| match (value, f.precision()) {
            (Some(value), Some(decimals)) => format!("{value:.decimals$}"),
            _ => rounded(value),
        };
        let text = match self.half_width() {
            None => number(self.mean()),
            half_width => format!("{} ± {}", number(self.mean()), number(half_width)),
        };
        // `Formatter::pad` would cut the text to the precision.
        let width = f.width().unwrap_or(0);
        match f.align() {
            Some(fmt::Alignment::Right) => write!(f, "{text:>width$}"),
            Some(fmt::Alignment::Center) => write!(f, "{text:^width$}"),
            _ => write!(f, "{text:<width$}"),
        }
    }
}
