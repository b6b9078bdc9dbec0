//! Clock times and dates.

use crate::{Time, Unit};
use jiff::SignedDuration;
use jiff::civil::{self, DateTime};
use jiff::fmt::{strtime, temporal::Pieces};
use jiff::tz::Offset;

impl Unit {
    /// To the nearest tick, or `None` beyond the range of time. `span` is not negative.
    pub(super) fn measure(self, span: SignedDuration) -> Option<Time> {
        let (scaled, unit) =
            (span.as_nanos() * i128::from(Time::new(1).ticks()), self.nanoseconds());
        let ticks = i64::try_from((scaled + unit / 2) / unit).ok()?;
        Some(Time::from_ticks(ticks)).filter(|&time| time != Time::NEVER)
    }
}

/// A clock time, perhaps after a number of days, as pandas writes a duration: `1 days 02:30:00`.
pub(super) fn duration(text: &str) -> Option<SignedDuration> {
    let Some((days, rest)) = text.split_once(" day") else { return clock(text) };
    let days = SignedDuration::from_hours(24 * i64::from(days.parse::<u32>().ok()?));
    match rest.trim_start_matches(['s', ',', ' ']) {
        "" => Some(days),
        rest => Some(days + clock(rest)?),
    }
}

/// The span from midnight to `8:30`, `08:30:15.5`, `8:30 pm` or `7AM`. Hours may pass 24.
pub(super) fn clock(text: &str) -> Option<SignedDuration> {
    let text = text.to_ascii_lowercase();
    let half_day = [("am", 0), ("a.m.", 0), ("pm", 12), ("p.m.", 12)]
        .into_iter()
        .find_map(|(suffix, start)| Some((text.strip_suffix(suffix)?.trim_end(), start)));
    let (hours, rest) = match half_day {
        Some((text, _)) => text.split_once(':').unwrap_or((text, "00")),
        None => text.split_once(':')?,
    };
    let hours = match (hours.parse::<u32>().ok()?, half_day) {
        (hours, None) => hours,
        (hours @ 1..=12, Some((_, start))) => start + hours % 12,
        _ => return None,
    };
    // jiff would accept an offset or a zone here, and drop it.
    if !rest.bytes().all(|byte| byte.is_ascii_digit() || b":.,".contains(&byte)) {
        return None;
    }
    let past_the_hour: civil::Time = format!("00:{rest}").parse().ok()?;
    let past_the_hour = past_the_hour.duration_since(civil::Time::midnight());
    Some(SignedDuration::from_hours(hours.into()) + past_the_hour)
}

/// A date and a time of day, with their offset from UTC if one was written.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    local: DateTime,
    offset: Option<Offset>,
}

impl Moment {
    /// A stated format comes first, as `%Y-%d-%m` would otherwise be read as ISO where it can be.
    pub fn parse(text: &str, date_format: Option<&str>) -> Option<Self> {
        let stated = match date_format {
            Some(format) => Self::formatted(text, format),
            // Only a year of four digits shows that the year comes first.
            None => Self::formatted(text, "%Y/%m/%d").filter(|moment| !moment.has_short_year()),
        };
        stated.or_else(|| Self::iso(text)).or_else(|| Self::formatted(text, "%Y-%m-%d"))
    }

    fn iso(text: &str) -> Option<Self> {
        let pieces = Pieces::parse(text).ok()?;
        let local = pieces.date().to_datetime(pieces.time().unwrap_or_default());
        let offset = pieces.to_numeric_offset();
        (offset.is_some() || pieces.time_zone_annotation().is_none())
            .then_some(Self { local, offset })
    }

    fn formatted(text: &str, format: &str) -> Option<Self> {
        let (fields, length) = strtime::BrokenDownTime::parse_prefix(format, text).ok()?;
        let start = fields.to_datetime().ok()?;
        let time_of_day = match text.get(length..)? {
            "" => SignedDuration::ZERO,
            rest => clock(rest.strip_prefix(char::is_whitespace)?.trim_start())?,
        };
        Some(Self { local: start.checked_add(time_of_day).ok()?, offset: fields.offset() })
    }

    /// `%Y` takes `24` for the year 24, which no file means.
    pub fn has_short_year(self) -> bool {
        self.local.year() < 100
    }

    pub fn time_of_day(self) -> SignedDuration {
        self.local.time().duration_since(civil::Time::midnight())
    }

    pub fn since(self, origin: Self) -> Result<SignedDuration, &'static str> {
        let shift = match (self.offset, origin.offset) {
            (Some(offset), Some(of_origin)) => offset.duration_since(of_origin),
            (None, None) => SignedDuration::ZERO,
            _ => return Err("give both it and the origin a UTC offset (Z or +01:00), or neither"),
        };
        let span = self.local.duration_since(origin.local) - shift;
        if span.is_negative() {
            return Err("this is before the origin; correct it, or state an earlier origin");
        }
        Ok(span)
    }
}
