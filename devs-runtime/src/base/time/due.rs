//! The key by which steps are ordered.

use crate::Time;

/// A time, and whether the model waits for the rest of that instant.
///
/// Deadlines are never negative, which frees the low bit: settling sorts after every ordinary
/// step of the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Due(u64);

impl Due {
    pub const NEVER: Self = Self::at(Time::NEVER);

    /// Later than every deadline, and equal to none.
    pub const VACANT: Self = Self(u64::MAX);

    #[inline(always)]
    pub const fn at(time: Time) -> Self {
        Self((time.ticks() as u64) << 1)
    }

    #[inline(always)]
    pub const fn settling(time: Time) -> Self {
        Self(Self::at(time).0 | 1)
    }

    /// Whether this deadline, which is not in the past, is at the time of `now`.
    #[inline(always)]
    pub const fn is_at_time_of(self, now: Self) -> bool {
        self.0 <= now.0 | 1
    }

    #[inline(always)]
    pub const fn time(self) -> Time {
        Time::from_ticks((self.0 >> 1) as i64)
    }

    #[inline(always)]
    pub const fn is_settling(self) -> bool {
        self.0 & 1 == 1
    }

    /// As `Ord::min`, which is three calls in a debug build.
    #[inline(always)]
    pub const fn earlier(self, other: Self) -> Self {
        if other.0 < self.0 { other } else { self }
    }
}
