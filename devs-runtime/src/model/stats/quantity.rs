//! The values that statistics take.

use crate::Time;

/// What a [`Tally`](super::Tally) or [`Level`](super::Level) takes: a float, an integer, a
/// [`Time`], or a `bool` as 0 or 1.
pub trait Quantity {
    /// The value as a float.
    fn into_f64(self) -> f64;
}

impl Quantity for Time {
    #[inline]
    fn into_f64(self) -> f64 {
        self.as_f64()
    }
}

impl Quantity for bool {
    #[inline]
    fn into_f64(self) -> f64 {
        self.into()
    }
}

macro_rules! numbers_are_quantities {
    ($($number:ty)*) => {$(
        impl Quantity for $number {
            #[inline]
            fn into_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}
numbers_are_quantities!(f32 f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

/// Refuses a value that would spoil every measure, at the line that produced it.
#[inline]
#[track_caller]
pub(super) fn finite(quantity: impl Quantity) -> f64 {
    let value = quantity.into_f64();
    if !value.is_finite() {
        refuse(value);
    }
    value
}

#[cold]
#[track_caller]
fn refuse(value: f64) -> ! {
    panic!("a statistic takes finite values, and was given {value}");
}
