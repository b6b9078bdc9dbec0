//! What a short float loses when it becomes a whole number of ticks, and when that is too much.
//!
//! `docs/limits.md` states the rules.

use super::{SCALE, Time, TimeError};

/// Floats under this many ticks are checked. Rounding changes longer ones by 0.003% at most.
pub(super) const SHORT: f64 = 16_000.0;

/// The share of a delay that rounding may change.
const TOLERANCE: f64 = 1e-3;
/// A value that comes this often in a row is a constant, and no chance draw.
const REPEATS: u32 = 10;
/// How many short delays are judged together.
const BLOCK: u32 = 1_000;

/// The size of a short float that is no whole number of ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounding {
    units: f64,
}

impl Rounding {
    pub fn of(units: f64) -> Option<Self> {
        /// Above the error with which an `f32` holds a decimal.
        const NOISE: f64 = 1e-6;
        let rounding = Self { units: units.abs() };
        let ticks = rounding.ticks();
        (ticks > 0.0 && ticks < SHORT && rounding.error().abs() > NOISE * ticks).then_some(rounding)
    }

    /// For a deadline, what the delay from `now` loses.
    pub fn since(self, now: Time) -> Option<Self> {
        Self::of((self.units - now.as_f64()).max(0.0))
    }

    fn ticks(self) -> f64 {
        self.units * SCALE
    }

    /// The ticks that rounding adds.
    fn error(self) -> f64 {
        libm::round(self.ticks()).max(1.0) - self.ticks()
    }

    fn is_skewed(self) -> bool {
        self.error().abs() > TOLERANCE * self.ticks()
    }

    /// Under one tick, a value is more likely what is left of float arithmetic than a chosen delay.
    fn is_skewed_from_one_tick_up(self) -> bool {
        self.ticks() >= 1.0 && self.is_skewed()
    }

    /// Whether the ticks are a ratio of small whole numbers, as those of `5.12e-9` and `1.0 / 3e8`
    /// are. Those of a short draw are, 4 times in a billion.
    fn looks_written(self) -> bool {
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

/// Refuses a written constant that rounding would skew.
pub(super) fn check_constant(float: Option<f64>) -> Result<(), TimeError> {
    refuse_if(float, |rounding| rounding.is_skewed_from_one_tick_up() && rounding.looks_written())
}

/// Refuses any value that rounding would skew, since an interval is used again and again.
pub(super) fn check_interval(float: Option<f64>) -> Result<(), TimeError> {
    refuse_if(float, Rounding::is_skewed)
}

fn refuse_if(float: Option<f64>, is_bad: fn(Rounding) -> bool) -> Result<(), TimeError> {
    match float.and_then(Rounding::of) {
        Some(rounding) if is_bad(rounding) => Err(TimeError::Rounded(rounding.units)),
        _ => Ok(()),
    }
}

/// What rounding has lately done to the delays of one model. The field names are those in snapshots.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct Account {
    /// The short delays in the current block. At 0, the next one begins a new block.
    count: u32,
    began: Time,
    /// The sum of the block's delays, in ticks.
    asked: f64,
    /// The ticks that rounding has added to them.
    net_error: f64,
    last_skewed: f64,
    repeats: u32,
}

impl Account {
    /// Enters a short delay. `long_delays` is the sum of the long ones in the same transition.
    pub fn enter(&mut self, delay: Rounding, long_delays: f64, now: Time) -> Result<(), TimeError> {
        if delay.is_skewed_from_one_tick_up() {
            let earlier = if delay.units == self.last_skewed { self.repeats } else { 0 };
            (self.last_skewed, self.repeats) = (delay.units, earlier.saturating_add(1));
            if self.repeats >= REPEATS {
                return Err(TimeError::Rounded(delay.units));
            }
        }
        if self.count == 0 {
            (self.began, self.asked, self.net_error) = (now, 0.0, 0.0);
        }
        self.count = self.count.saturating_add(1);
        self.asked += delay.ticks();
        self.net_error += delay.error();
        if self.count < BLOCK {
            return Ok(());
        }
        self.count = 0;
        let share = self.share_of_error(long_delays, now);
        if share > TOLERANCE { Err(TimeError::Drifted(share)) } else { Ok(()) }
    }

    /// Whether the block is on its way to being refused. Only then do long delays need counting.
    pub fn is_in_doubt(&self, now: Time) -> bool {
        /// In ticks. The first few errors of a block say nothing yet.
        const LEAST_ERROR: f64 = 10.0;
        self.count > 0
            && self.net_error.abs() > LEAST_ERROR
            && self.share_of_error(0.0, now) > TOLERANCE / 2.0
    }

    pub fn add_long_delays(&mut self, units: f64) {
        self.asked += units * SCALE;
    }

    fn share_of_error(&self, long_delays: f64, now: Time) -> f64 {
        let passed = (now.as_f64() - self.began.as_f64()) * SCALE;
        self.net_error.abs() / passed.max(self.asked + long_delays * SCALE)
    }
}
