//! Times as exact decimals.

use super::rounding::SHORT;
use super::{DECIMALS, Time, TimeError, check_constant};
use crate::base::wording::debug_as_display;
use std::fmt;
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

/// Prints the shortest exact decimal, or `never`. A precision (`{:.2}`) rounds as for a float.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NEVER {
            return f.pad_integral(true, "", "never");
        }
        if f.precision().is_some() {
            return fmt::Display::fmt(&self.as_f64(), f);
        }
        // On the stack, since a trace prints a time or two for each event.
        let (mut ticks, mut text) = (self.0.abs(), [b'.'; 20]);
        let point = text.len() - 1 - DECIMALS;
        let mut first = text.len();
        while ticks > 0 || first >= point {
            first -= 1;
            if first != point {
                (text[first], ticks) = (b'0' + (ticks % 10) as u8, ticks / 10);
            }
        }
        let digits = str::from_utf8(&text[first..]).expect("digits are ASCII");
        f.pad_integral(self.0 >= 0, "", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

debug_as_display!(Time);

/// Reads `2.5`, `-1e3`, `never` or `inf`, to the nearest tick; a positive value never gives zero.
///
/// Rounding for which [`Time::new`] would panic is an error.
impl FromStr for Time {
    type Err = TimeError;

    fn from_str(text: &str) -> Result<Self, TimeError> {
        let text = text.trim();
        let time = Self::nearest_to(text)?;
        if time.0.abs() < SHORT as i64 {
            check_constant(text.parse().ok())?;
        }
        Ok(time)
    }
}

impl Time {
    pub(super) fn nearest_to(text: &str) -> Result<Self, TimeError> {
        if ["never", "inf", "infinity"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
            return Ok(Self::NEVER);
        }
        let negative = text.starts_with('-');
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = whole.bytes().chain(fraction.bytes());
        if whole.len() + fraction.len() == 0 || !digits.clone().all(|byte| byte.is_ascii_digit()) {
            return Err(TimeError::Malformed);
        }
        let tick_digits = (whole.len() + DECIMALS) as i64 + saturating_exponent(exponent)?;
        let ticks = round_to_digits(digits.clone().map(|byte| byte - b'0'), tick_digits);
        let ticks = match negative {
            true => -ticks,
            false => ticks.max(digits.clone().any(|byte| byte != b'0').into()),
        };
        Self::finite(ticks).ok_or_else(|| TimeError::OutOfRange(text.parse().unwrap_or(f64::NAN)))
    }
}

fn saturating_exponent(text: &str) -> Result<i64, TimeError> {
    let exponent = text.parse().or_else(|error: ParseIntError| match error.kind() {
        // `parse` reports an overflow without reading the rest.
        _ if text.bytes().skip(1).any(|byte| !byte.is_ascii_digit()) => Err(TimeError::Malformed),
        IntErrorKind::PosOverflow => Ok(i32::MAX),
        IntErrorKind::NegOverflow => Ok(i32::MIN),
        _ => Err(TimeError::Malformed),
    });
    exponent.map(i64::from)
}

/// The number formed by the first `count` digits, padded with zeros; a half rounds up.
fn round_to_digits(mut digits: impl Iterator<Item = u8>, count: i64) -> i128 {
    let mut number: i128 = 0;
    for _ in 0..count {
        match digits.next() {
            None if number == 0 => return 0,
            digit => number = number * 10 + i128::from(digit.unwrap_or(0)),
        }
        if number > i64::MAX.into() {
            return number;
        }
    }
    number + i128::from(count >= 0 && digits.next().is_some_and(|digit| digit >= 5))
}
