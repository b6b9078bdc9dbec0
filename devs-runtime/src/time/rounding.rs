//! What a short float loses when it becomes a whole number of ticks.

use super::{SCALE, Time, TimeError};

/// Floats under this many ticks are watched. Rounding changes longer ones by 0.003% at most.
pub(super) const SHORT: f64 = 16_000.0;

/// The share of a delay that rounding may change.
const TOLERANCE: f64 = 1e-3;
/// A value that comes this often in a row is a constant, and no chance draw.
const REPEATS: u32 = 10;
/// The net error, in ticks, that a streak of tiny draws may cause by chance.
const ALLOWANCE: f64 = 100.0;

/// The size of a short float that is no whole number of ticks.
#[derive(Clone, Copy, Debug)]
pub struct Rounding {
    pub(crate) units: f64,
}

impl Rounding {
    pub(super) fn of(units: f64) -> Option<Self> {
        /// Above the error with which an `f32` holds a decimal.
        const NOISE: f64 = 1e-6;
        let rounding = Self { units: units.abs() };
        let ticks = rounding.ticks();
        (ticks > 0.0 && ticks < SHORT && rounding.error().abs() > NOISE * ticks).then_some(rounding)
    }

    /// For a deadline, what the delay from `now` loses.
    pub(crate) fn since(self, now: Time) -> Option<Self> {
        Self::of((self.units - now.as_f64()).max(0.0))
    }

    fn ticks(self) -> f64 {
        self.units * SCALE
    }

    /// The ticks that rounding adds.
    fn error(self) -> f64 {
        libm::round(self.ticks()).max(1.0) - self.ticks()
    }

    pub(crate) fn is_skewed(self) -> bool {
        self.error().abs() > TOLERANCE * self.ticks()
    }

    /// Whether the ticks are a ratio of small whole numbers, as those of `5.12e-9` and `1.0 / 3e8`
    /// are. Those of a draw are, 4 times in a billion.
    pub(super) fn is_simple(self) -> bool {
        const LARGEST_PRODUCT: f64 = 1e7;
        let ticks = self.ticks();
        // Each convergent of the continued fraction, as a numerator and a denominator.
        let (mut earlier, mut ratio, mut rest) = ((0.0, 1.0), (1.0, 0.0), ticks);
        loop {
            let whole = libm::floor(rest);
            (earlier, ratio) = (ratio, (whole * ratio.0 + earlier.0, whole * ratio.1 + earlier.1));
            if whole.is_infinite() || ratio.0 * ratio.1 > LARGEST_PRODUCT {
                return false;
            }
            if (ratio.0 / ratio.1 - ticks).abs() <= 3.0 * f64::EPSILON * ticks {
                return true;
            }
            rest = 1.0 / (rest - whole);
        }
    }
}

/// Judges short delays together. The tail of a distribution spreads over their whole range, where
/// its longer draws outweigh the errors of its tiny ones.
#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Account {
    asked: f64,
    net_error: f64,
    last_skewed: f64,
    repeats: u32,
}

impl Account {
    /// Enters a delay of the one model that has this account.
    pub fn enter(&mut self, delay: Rounding) -> Result<(), String> {
        self.enter_allowing(REPEATS, delay).map_err(|error| error.to_string())
    }

    /// Takes a value that comes `repeats` times in a row for a constant.
    pub(super) fn enter_allowing(
        &mut self,
        repeats: u32,
        delay: Rounding,
    ) -> Result<(), TimeError> {
        if delay.units == self.last_skewed {
            // One draw that is used again must not add up to a net error.
            self.repeats = self.repeats.saturating_add(1);
            return if self.repeats < repeats {
                Ok(())
            } else {
                Err(TimeError::Rounded(delay.units))
            };
        }
        if delay.is_skewed() {
            (self.last_skewed, self.repeats) = (delay.units, 1);
        }
        self.asked += delay.ticks();
        self.net_error += delay.error();
        if self.net_error.abs() <= ALLOWANCE + TOLERANCE * self.asked {
            return Ok(());
        }
        Err(TimeError::Drifted(self.net_error.abs() / self.asked))
    }
}
