//! From numbers to times.

use super::rounding::{SHORT, check_constant, check_interval};
use super::{SCALE, TICKS_PER_UNIT, Time};
use crate::base::wording::debug_as_display;
use std::fmt::{self, LowerExp};
use std::io::{Cursor, Write};

/// A value that can stand for a time: a [`Time`], an integer or a float.
///
/// A float means the decimal that it prints as, to the nearest tick. A positive float never
/// rounds to zero, and infinity is [`Time::NEVER`].
///
/// ```
/// use devs_runtime::{IntoTime, Time, TimeError};
///
/// assert_eq!(0.25.try_into_time(), Ok(Time::new(1) / 4));
/// assert_eq!(f64::INFINITY.try_into_time(), Ok(Time::NEVER));
/// assert_eq!((-2).try_into_delay(), Err(TimeError::Negative(-2.0)));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a simulated time",
    label = "expected a `Time`, an integer or a float",
    note = "time is a number in your own unit, so convert a `Duration` to it, as with `as_secs_f64()`"
)]
pub trait IntoTime: Sized {
    /// Converts without panicking, and accepts any rounding.
    ///
    /// # Errors
    ///
    /// If the value is NaN or beyond the range of [`Time`].
    fn try_into_time(self) -> Result<Time, TimeError>;

    /// Converts a value that must not be negative, however slightly.
    ///
    /// # Errors
    ///
    /// If the value is negative, or [`Time::new`] would panic.
    #[inline]
    fn try_into_delay(self) -> Result<Time, TimeError> {
        if let Some(delay) = self.quick_delay() {
            return Ok(delay);
        }
        let float = self.as_float();
        let delay = self.nearest_delay()?;
        check_constant(float).map(|()| delay)
    }

    /// As [`try_into_delay`](Self::try_into_delay), for a caller that judges the rounding itself.
    #[doc(hidden)]
    #[inline]
    fn nearest_delay(self) -> Result<Time, TimeError> {
        match self.try_into_time()? {
            time if time.0 < 0 => Err(TimeError::Negative(time.as_f64())),
            time => Ok(time),
        }
    }

    /// Converts a delay that will be used again and again, such as a period. One that is beyond
    /// the range is [`Time::NEVER`].
    ///
    /// # Errors
    ///
    /// If the value is NaN or negative, or rounding changes it by more than 0.1%.
    #[inline]
    fn try_into_interval(self) -> Result<Time, TimeError> {
        let float = self.as_float();
        let delay = never_if_too_late(self.nearest_delay())?;
        check_interval(float).map(|()| delay)
    }

    /// The value, if it is a float and so may be rounded.
    #[inline(always)]
    fn as_float(&self) -> Option<f64> {
        None
    }

    /// What [`try_into_delay`](Self::try_into_delay) gives, where a few instructions can tell.
    #[doc(hidden)]
    #[inline(always)]
    fn quick_delay(&self) -> Option<Time> {
        None
    }
}

/// What comes after the end of the range is not in this run, which is no mistake.
pub(crate) fn never_if_too_late(time: Result<Time, TimeError>) -> Result<Time, TimeError> {
    match time {
        Err(TimeError::OutOfRange(units)) if units > 0.0 => Ok(Time::NEVER),
        other => other,
    }
}

/// Why a value is not a usable time.
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum TimeError {
    /// The float was NaN.
    NaN,
    /// The value is beyond the range of [`Time`].
    OutOfRange(f64),
    /// A delay was negative.
    Negative(f64),
    /// A constant was so near one tick that rounding would skew it.
    Rounded(f64),
    /// Rounding has changed many short delays by this share of their sum, or of the time that passed.
    Drifted(f64),
    /// The text was not a decimal number.
    Malformed,
}

impl fmt::Display for TimeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NaN => f.write_str("NaN is not a number"),
            Self::OutOfRange(value) => write!(
                f,
                "{value:e} is beyond the range of time (about 9.2e9 units); use a larger unit"
            ),
            Self::Negative(value) => write!(f, "{value} is negative"),
            Self::Rounded(value) => write!(
                f,
                "rounding {value:e} to ticks of 1e-9 changes it by more than 0.1%; use a smaller unit of time"
            ),
            Self::Drifted(share) => write!(
                f,
                "rounding to ticks of 1e-9 has changed the latest delays by {:.2}% in all; \
                 use a smaller unit of time, unless the model's events crowd towards one time, \
                 like those of a ball that bounces for ever",
                100.0 * share
            ),
            Self::Malformed => f.write_str("expected a decimal number such as 2.5, or `never`"),
        }
    }
}

debug_as_display!(TimeError);

impl std::error::Error for TimeError {}

impl IntoTime for Time {
    #[inline(always)]
    fn try_into_time(self) -> Result<Time, TimeError> {
        Ok(self)
    }

    #[inline(always)]
    fn quick_delay(&self) -> Option<Time> {
        if self.0 >= 0 { Some(*self) } else { None }
    }
}

impl<T: IntoTime + Copy> IntoTime for &T {
    #[inline]
    fn try_into_time(self) -> Result<Time, TimeError> {
        (*self).try_into_time()
    }

    #[inline]
    fn nearest_delay(self) -> Result<Time, TimeError> {
        (*self).nearest_delay()
    }

    #[inline(always)]
    fn quick_delay(&self) -> Option<Time> {
        (**self).quick_delay()
    }

    #[inline(always)]
    fn as_float(&self) -> Option<f64> {
        (**self).as_float()
    }
}

macro_rules! integers_are_times {
    ($($integer:ty)*) => {$(
        impl IntoTime for $integer {
            #[inline]
            fn try_into_time(self) -> Result<Time, TimeError> {
                match i64::try_from(self).ok().and_then(|units| units.checked_mul(TICKS_PER_UNIT)) {
                    Some(ticks) => Ok(Time(ticks)),
                    None => Err(TimeError::OutOfRange(self as f64)),
                }
            }

            #[inline(always)]
            fn quick_delay(&self) -> Option<Time> {
                self.try_into_time().ok()?.quick_delay()
            }
        }
    )*};
}
integers_are_times!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! floats_are_times {
    ($($float:ty)*) => {$(
        impl IntoTime for $float {
            #[inline]
            fn try_into_time(self) -> Result<Time, TimeError> {
                match certain_ticks(self.into(), <$float>::EPSILON.into(), 1.0) {
                    Some(time) => Ok(time),
                    None => from_printed(self),
                }
            }

            #[inline]
            fn nearest_delay(self) -> Result<Time, TimeError> {
                if self < 0.0 { Err(TimeError::Negative(self.into())) } else { self.try_into_time() }
            }

            #[inline(always)]
            fn quick_delay(&self) -> Option<Time> {
                certain_ticks((*self).into(), <$float>::EPSILON.into(), SHORT)
            }

            #[inline(always)]
            fn as_float(&self) -> Option<f64> {
                Some((*self).into())
            }
        }
    )*};
}
floats_are_times!(f32 f64);

/// Rounds a float that is not negative by arithmetic, when that provably agrees with rounding its decimal.
#[inline(always)]
fn certain_ticks(units: f64, epsilon: f64, least_ticks: f64) -> Option<Time> {
    // Adding 2^52 leaves the nearest integer in the low bits, with no call to `round`.
    const SHIFT: f64 = (1_u64 << 52) as f64;
    let scaled = units * SCALE;
    let shifted = scaled + SHIFT;
    let doubt = (scaled - (shifted - SHIFT)).abs() + scaled * epsilon;
    if doubt < 0.5 && (scaled >= least_ticks || scaled == 0.0) {
        // A mask, unlike a subtraction, tells the compiler that the time is far from `NEVER`.
        Some(Time((shifted.to_bits() & ((1 << 52) - 1)) as i64))
    } else {
        None
    }
}

#[cold]
fn from_printed<F: LowerExp + Into<f64> + Copy>(float: F) -> Result<Time, TimeError> {
    let units: f64 = float.into();
    if units.is_nan() {
        return Err(TimeError::NaN);
    }
    if units == f64::NEG_INFINITY {
        return Err(TimeError::OutOfRange(units));
    }
    let mut buffer = Cursor::new([0; 32]);
    write!(buffer, "{float:e}").expect("a float prints in 24 bytes");
    let printed = &buffer.get_ref()[..buffer.position() as usize];
    Time::nearest_to(str::from_utf8(printed).expect("a float prints in ASCII"))
}
