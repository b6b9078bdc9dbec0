//! Arithmetic on times. It panics where it would wrap.

use super::{IntoTime, Time};
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, Sub, SubAssign};

const OVERFLOW: &str = "time overflow: the range is about 9.2e9 units; use a larger unit";

impl<T: IntoTime> Add<T> for Time {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn add(self, other: T) -> Self {
        let other = Self::new(other);
        if self.is_modest_with(other) { Self(self.0 + other.0) } else { self.extreme_sum(other) }
    }
}

impl<T: IntoTime> Sub<T> for Time {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn sub(self, other: T) -> Self {
        let other = Self::new(other);
        if self.is_modest_with(other) { Self(self.0 - other.0) } else { self.extreme_sum(-other) }
    }
}

impl Neg for Time {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn neg(self) -> Self {
        assert!(self != Self::NEVER, "`Time::NEVER` cannot be negated or subtracted");
        Self(-self.0)
    }
}

/// How many times the divisor fits.
impl Div for Time {
    type Output = f64;

    #[inline]
    fn div(self, divisor: Self) -> f64 {
        if self == Self::NEVER || divisor == Self::NEVER {
            return self.as_f64() / divisor.as_f64();
        }
        self.0 as f64 / divisor.0 as f64
    }
}

/// The position within a cycle, as in `now % 24`. It is never negative.
impl<T: IntoTime> Rem<T> for Time {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn rem(self, period: T) -> Self {
        assert!(self != Self::NEVER, "`Time::NEVER` has no position in a cycle");
        Self(self.0.rem_euclid(Self::new(period).0))
    }
}

impl Time {
    /// Whether both are in the lower half of the positive range, where no sum or difference overflows.
    #[inline(always)]
    fn is_modest_with(self, other: Self) -> bool {
        (self.0 | other.0) >> 62 == 0
    }

    #[cold]
    #[track_caller]
    fn extreme_sum(self, other: Self) -> Self {
        self.checked_add(other).expect(OVERFLOW)
    }

    /// Scales by `numerator / denominator` to the nearest tick; a positive result stays positive.
    #[inline]
    #[track_caller]
    fn scaled(self, numerator: i128, denominator: i128) -> Self {
        assert!(denominator != 0, "a time cannot be divided by zero");
        let sign = numerator.signum() * denominator.signum();
        if self == Self::NEVER {
            assert!(sign > 0, "`Time::NEVER` can only be scaled by a positive number");
            return self;
        }
        let sign = sign * i128::from(self.0.signum());
        let product = i128::from(self.0).saturating_mul(numerator).saturating_abs();
        let ticks = product.saturating_add(denominator.abs() / 2) / denominator.abs();
        Self::finite(if sign > 0 { ticks.max(1) } else { -ticks }).expect(OVERFLOW)
    }
}

/// A factor as the exact fraction that it prints as, so that `time * 0.1` equals `time / 10`.
#[track_caller]
fn decimal_fraction(factor: f64) -> (i128, i128) {
    assert!(factor.is_finite(), "a time cannot be scaled by {factor}");
    // Beyond these bounds every product or quotient overflows or is under one tick.
    let magnitude = factor.abs().clamp(1e-20, 1e20);
    let sign = i128::from(factor > 0.0) - i128::from(factor < 0.0);
    let mut denominator: i128 = 1;
    while denominator < 10_i128.pow(36) {
        let numerator = libm::round(magnitude * denominator as f64);
        if numerator / denominator as f64 == magnitude || numerator >= 1e17 {
            break;
        }
        denominator *= 10;
    }
    (sign * libm::round(magnitude * denominator as f64) as i128, denominator)
}

macro_rules! scale_by {
    ($fraction:expr => $($factor:ty)*) => {$(
        impl Mul<$factor> for Time {
            type Output = Self;

            #[inline]
            #[track_caller]
            fn mul(self, factor: $factor) -> Self {
                let (numerator, denominator) = $fraction(factor);
                self.scaled(numerator, denominator)
            }
        }

        impl Mul<Time> for $factor {
            type Output = Time;

            #[inline]
            #[track_caller]
            fn mul(self, time: Time) -> Time {
                time * self
            }
        }

        impl Div<$factor> for Time {
            type Output = Self;

            #[inline]
            #[track_caller]
            fn div(self, divisor: $factor) -> Self {
                let (numerator, denominator) = $fraction(divisor);
                self.scaled(denominator, numerator)
            }
        }
    )*};
}
scale_by!(|factor| (factor as i128, 1) => i32 i64 u32 u64 usize);
scale_by!(decimal_fraction => f64);

macro_rules! assign_with {
    ($($assign:ident::$assign_method:ident = $operator:ident::$method:ident;)*) => {$(
        impl<T> $assign<T> for Time
        where
            Self: $operator<T, Output = Self>,
        {
            #[inline]
            #[track_caller]
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    )*};
}
assign_with! {
    AddAssign::add_assign = Add::add;
    SubAssign::sub_assign = Sub::sub;
    MulAssign::mul_assign = Mul::mul;
    DivAssign::div_assign = Div::div;
}

impl<T: IntoTime> Sum<T> for Time {
    fn sum<I: Iterator<Item = T>>(times: I) -> Self {
        times.fold(Self::ZERO, Add::add)
    }
}
