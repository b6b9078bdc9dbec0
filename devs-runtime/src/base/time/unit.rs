//! What a time of 1 stands for.

use std::str::FromStr;

/// What a time of 1 means in the model. It parses from `ns`, `us`, `ms`, `s`, `min`, `h` or `d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// A second is 1,000,000,000.
    Nanoseconds,
    /// A second is 1,000,000.
    Microseconds,
    /// A second is 1,000.
    Milliseconds,
    /// `1:30` is 5400.
    Seconds,
    /// `1:30` is 90.
    Minutes,
    /// `1:30` is 1.5.
    Hours,
    /// `1:30` is 0.0625.
    Days,
}

impl Unit {
    /// The text that it parses from.
    #[cfg(feature = "study")]
    pub(crate) fn symbol(self) -> &'static str {
        ["ns", "us", "ms", "s", "min", "h", "d"][self as usize]
    }

    /// The length of the unit in nanoseconds, which is that of its tick in attoseconds.
    #[cfg(any(feature = "csv", feature = "traces"))]
    pub(crate) fn nanoseconds(self) -> i128 {
        const SECOND: i128 = 1_000_000_000;
        match self {
            Self::Nanoseconds => 1,
            Self::Microseconds => 1000,
            Self::Milliseconds => 1_000_000,
            Self::Seconds => SECOND,
            Self::Minutes => 60 * SECOND,
            Self::Hours => 3600 * SECOND,
            Self::Days => 86_400 * SECOND,
        }
    }
}

impl FromStr for Unit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(match text {
            "ns" => Self::Nanoseconds,
            "us" => Self::Microseconds,
            "ms" => Self::Milliseconds,
            "s" => Self::Seconds,
            "min" => Self::Minutes,
            "h" => Self::Hours,
            "d" => Self::Days,
            _ => {
                return Err(format!("`{text}` is no unit of time; use ns, us, ms, s, min, h or d"));
            }
        })
    }
}
