//! Exact simulated time.

mod convert;
#[allow(missing_docs, reason = "public for the macros alone")]
mod due;
mod ops;
mod rounding;
#[cfg(any(feature = "csv", feature = "serde"))]
pub(crate) mod serialise;
mod text;
mod unit;

pub(crate) use convert::never_if_too_late;
pub use convert::{IntoTime, TimeError};
pub use due::Due;
pub(crate) use rounding::{Account, Rounding};
pub use unit::Unit;

use rounding::check_constant;

const DECIMALS: usize = 9;
const TICKS_PER_UNIT: i64 = 10_i64.pow(DECIMALS as u32);
const SCALE: f64 = TICKS_PER_UNIT as f64;

/// A point or span of simulated time, counted exactly in ticks of 1e-9 of your unit.
///
/// The range is about ±9.2 billion units. Arithmetic that leaves it panics, and never wraps.
///
/// ```
/// use devs_runtime::Time;
///
/// let tenth = Time::new(0.1);
/// assert_eq!(tenth * 10, Time::new(1));
/// assert_eq!((tenth + 0.2).to_string(), "0.3");
/// assert_eq!(Time::NEVER + 5, Time::NEVER);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i64);

impl Time {
    /// The start of every run.
    pub const ZERO: Self = Self(0);

    /// Later than every other time: the deadline of a passive model. It absorbs additions.
    pub const NEVER: Self = Self(i64::MAX);

    /// Converts an integer or a float, as [`IntoTime`] describes.
    ///
    /// # Panics
    ///
    /// If `value` is NaN or beyond the range, or is a written constant of a few ticks that rounding
    /// would skew, such as `5.12e-9`. [`try_into_time`](IntoTime::try_into_time) accepts any rounding.
    #[inline(always)]
    #[track_caller]
    pub fn new(value: impl IntoTime) -> Self {
        #[cold]
        #[inline(never)]
        #[track_caller]
        fn convert(value: impl IntoTime) -> Time {
            match check_constant(value.as_float()).and(value.try_into_time()) {
                Ok(time) => time,
                Err(error) => panic!("invalid time: {error}"),
            }
        }
        match value.quick_delay() {
            Some(time) => time,
            None => convert(value),
        }
    }

    /// This time in units. [`Time::NEVER`] gives infinity.
    #[inline]
    #[must_use]
    pub fn as_f64(self) -> f64 {
        const EXACT_IN_F64: u64 = 1 << f64::MANTISSA_DIGITS;
        if self.0.unsigned_abs() <= EXACT_IN_F64 {
            self.0 as f64 / SCALE
        } else {
            self.large_as_f64()
        }
    }

    fn large_as_f64(self) -> f64 {
        if self == Self::NEVER {
            f64::INFINITY
        } else {
            // Converting all the ticks at once would round away the low digits.
            (self.0 / TICKS_PER_UNIT) as f64 + (self.0 % TICKS_PER_UNIT) as f64 / SCALE
        }
    }

    /// The sum, or `None` where `+` would panic because it is beyond the range.
    #[inline]
    #[must_use]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        if self == Self::NEVER || other == Self::NEVER {
            return Some(Self::NEVER);
        }
        Self::finite(self.0.saturating_add(other.0).into())
    }

    /// The sum, or [`Time::NEVER`] if that is past the end of the range. This is how to find when
    /// a delay ends, since what ends so late is not in this run.
    ///
    /// ```
    /// # use devs_runtime::Time;
    /// assert_eq!(Time::new(9e9).saturating_add(Time::new(9e9)), Time::NEVER);
    /// ```
    #[inline]
    #[must_use]
    pub fn saturating_add(self, other: Self) -> Self {
        if self == Self::NEVER || other == Self::NEVER {
            return Self::NEVER;
        }
        Self(self.0.saturating_add(other.0).max(1 - i64::MAX))
    }

    /// The time at which each of `gaps` ends, if they follow one another from 0.
    ///
    /// A total is an error if its gap is not a delay, if it is beyond the range, or if rounding the
    /// gaps to ticks has skewed it by the rules that apply to a model's delays. Stop at the first error.
    ///
    /// ```
    /// # use devs_runtime::Time;
    /// let totals: Result<Vec<_>, _> = Time::running_totals([2.0, 0.5]).collect();
    /// assert_eq!(totals, Ok(vec![Time::new(2), Time::new(2.5)]));
    /// assert!(Time::running_totals([1.5e-9; 100]).any(|total| total.is_err()));
    /// ```
    pub fn running_totals(
        gaps: impl IntoIterator<Item = impl IntoTime>,
    ) -> impl Iterator<Item = Result<Self, TimeError>> {
        let (mut total, mut account) = (Self::ZERO, Account::default());
        gaps.into_iter().map(move |gap| {
            if let Some(rounding) = gap.as_float().and_then(Rounding::of) {
                account.enter(rounding, 0.0, total)?;
            }
            total = total.try_add(gap.nearest_delay()?)?;
            Ok(total)
        })
    }

    /// As [`checked_add`](Self::checked_add), with the error that a run reports.
    #[inline]
    pub(crate) fn try_add(self, other: Self) -> Result<Self, TimeError> {
        self.checked_add(other).ok_or_else(|| TimeError::OutOfRange(self.as_f64() + other.as_f64()))
    }

    #[inline(always)]
    pub(crate) const fn from_ticks(ticks: i64) -> Self {
        Self(ticks)
    }

    /// This time as an exact count of billionths of a unit. [`Time::NEVER`] gives `i64::MAX`.
    #[inline(always)]
    #[must_use]
    pub const fn ticks(self) -> i64 {
        self.0
    }

    /// The range is symmetric and excludes `NEVER`, so negation cannot overflow.
    #[inline]
    fn finite(ticks: i128) -> Option<Self> {
        (ticks.unsigned_abs() < i64::MAX as u128).then_some(Self(ticks as i64))
    }
}
