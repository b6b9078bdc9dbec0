//! Reads numbers and times, and checks that the file as a whole leaves no doubt about them.

use super::cell::Place;
use super::error::{Fault, quoted};
use super::numbers::whole;
use super::source::{Record, Source};
use super::times::{Moment, clock, duration};
use super::{Csv, DecimalMark};
use crate::Time;
use jiff::SignedDuration;
use std::collections::BTreeMap;

const DOTTED_CLOCK: &str = "the file has decimal commas, so this may be a clock time; write a clock \
    time with a colon (7:30), or a number with a comma (7,5)";
const NUMBER_WITHOUT_DATES: &str = "an origin is stated, but the file has no dates; write dates \
    (2024-03-01 08:30), or state no origin";
const CLOCK_WITHOUT_DATES: &str = "a clock time counts from 0:00, and not from the origin; write \
    dates (2024-03-01 08:30), or state no origin for this file";

#[derive(Clone)]
pub(super) struct Notation<'csv> {
    csv: &'csv Csv,
    origin: Option<Moment>,
    /// By mark: whether a number could be read only with it.
    shown: [bool; 2],
    /// By mark: the first number read with it that might mean thousands.
    doubts: [Option<Fault>; 2],
    /// By column: the form of its first time, with that time.
    forms: BTreeMap<usize, (Form, String)>,
    /// The first time like `7.30`, which is an error if the file has decimal commas.
    dotted_clock: Option<Fault>,
    /// The first time that the origin may have been meant for, which is an error if no date uses it.
    undated: Option<Fault>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Number,
    Clock,
    Date,
}

impl<'csv> Notation<'csv> {
    pub fn new(csv: &'csv Csv) -> Result<Self, Fault> {
        let origin = csv.origin.as_deref().map(|text| {
            Moment::parse(text.trim(), None).filter(|origin| !origin.has_short_year()).ok_or_else(
                || {
                    let text = quoted(text);
                    Fault::new(format!(
                        "the origin is {text}: write it as 2024-03-01 or 2024-03-01 08:00"
                    ))
                },
            )
        });
        let origin = origin.transpose()?;
        let (shown, doubts, forms, dotted_clock, undated) = Default::default();
        Ok(Self { csv, origin, shown, doubts, forms, dotted_clock, undated })
    }

    /// `text` as Rust writes numbers.
    pub fn number(&mut self, text: &str, place: Place) -> Result<String, Fault> {
        self.try_number(text, place).ok_or_else(|| {
            let example =
                if self.csv.decimal_mark == Some(DecimalMark::Comma) { "2,5" } else { "2.5" };
            Fault::new(format!("write a plain number, such as 12 or {example}"))
        })
    }

    /// The same, as plain digits if it is whole. Other rows cannot settle `1.000` here, as a count
    /// is seldom written with three decimals.
    pub fn whole_number(&mut self, text: &str, place: Place) -> Result<String, Fault> {
        if let (None, [Some(point), Some(comma)]) =
            (self.csv.decimal_mark, DecimalMark::BOTH.map(|mark| mark.plain(text)))
            && point != comma
        {
            return Err(Fault::new(ambiguity(text)));
        }
        let plain = self.number(text, place)?;
        Ok(whole(&plain).unwrap_or(plain))
    }

    fn try_number(&mut self, text: &str, place: Place) -> Option<String> {
        if let Some(mark) = self.csv.decimal_mark {
            return mark.plain(text);
        }
        let (mark, plain) = match DecimalMark::BOTH.map(|mark| Some((mark, mark.plain(text)?))) {
            [Some(point), Some(comma)] if point.1 == comma.1 => return Some(point.1),
            [Some(point), Some(comma)] => {
                let fraction = if point.0.is_in(text) { point } else { comma };
                self.doubts[fraction.0 as usize]
                    .get_or_insert_with(|| place.fault(text, ambiguity(text)));
                return Some(fraction.1);
            }
            [point, comma] => point.or(comma)?,
        };
        self.shown[mark as usize] = true;
        Some(plain)
    }

    pub fn time(&mut self, text: &str, place: Place) -> Result<Time, Fault> {
        if text.parse() == Ok(Time::NEVER) {
            return Ok(Time::NEVER);
        }
        // With a second point it is no number, and may be a date: `01.03.24`.
        let is_dotted_clock =
            || text.matches('.').count() == 1 && clock(&text.replace('.', ":")).is_some();
        match self.csv.decimal_mark {
            Some(DecimalMark::Comma) if is_dotted_clock() => return Err(Fault::new(DOTTED_CLOCK)),
            None if self.dotted_clock.is_none() && is_dotted_clock() => {
                self.dotted_clock = Some(place.fault(text, DOTTED_CLOCK));
            }
            _ => {}
        }
        let (form, time) = match self.try_number(text, place) {
            Some(plain) => (Form::Number, plain.parse().map_err(Fault::new)?),
            None => self.clock_or_date(text, place)?,
        };
        if form == Form::Number && self.origin.is_some() {
            self.undated.get_or_insert_with(|| place.fault(text, NUMBER_WITHOUT_DATES));
        }
        // A spreadsheet shows a clock time or date that has lost its format as a number of days.
        let (first_form, first) =
            self.forms.entry(place.column).or_insert_with(|| (form, text.to_owned()));
        if *first_form != form {
            let first = quoted(first);
            return Err(Fault::new(format!(
                "the column starts with {first}; write only numbers, clock times or dates in it"
            )));
        }
        Ok(time)
    }

    fn clock_or_date(&mut self, text: &str, place: Place) -> Result<(Form, Time), Fault> {
        let (form, span) = match duration(text) {
            Some(span) => (Form::Clock, span),
            None => (Form::Date, self.since_origin(text)?),
        };
        let start = self.origin.map(Moment::time_of_day).filter(|start| !start.is_zero());
        if form == Form::Clock && start.is_some_and(|start| span >= start) {
            self.undated.get_or_insert_with(|| place.fault(text, CLOCK_WITHOUT_DATES));
        }
        let unit = self.csv.unit.ok_or("state the model's unit, as in .unit(Unit::Minutes)");
        let too_late = "this is beyond the range of time; use a larger unit";
        Ok((form, unit.and_then(|unit| unit.measure(span).ok_or(too_late)).map_err(Fault::new)?))
    }

    fn since_origin(&self, text: &str) -> Result<SignedDuration, Fault> {
        let format = self.csv.date_format.as_deref();
        let moment = Moment::parse(text, format).ok_or_else(|| {
            let other = match format {
                Some(format) => format!("a date that fits .date_format({format:?})"),
                None => "state the order of day and month, as in .date_format(\"%d/%m/%Y\")".into(),
            };
            Fault::new(format!(
                "write a number, a clock time (8:30) or an ISO date (2024-03-01 08:30), or {other}"
            ))
        })?;
        if moment.has_short_year() {
            return Err(Fault::new(
                "this has a two-digit year; write all four digits, or state a .date_format(..) \
                 with %y in place of %Y",
            ));
        }
        let no_origin = "state the date that is time 0, as in .origin(\"2024-03-01\")";
        self.origin.ok_or(no_origin).and_then(|origin| moment.since(origin)).map_err(Fault::new)
    }

    /// Raises the doubts that no other row has settled.
    pub fn finish(mut self, source: &Source, delimiter: u8) -> Result<(), Fault> {
        // Columns that are not read may be the only ones with fractions.
        let has_commas = || {
            self.shown[DecimalMark::Comma as usize]
                || delimiter != b',' && source.records(delimiter).any(|row| has_decimal_comma(&row))
        };
        if let Some(doubt) = self.dotted_clock.filter(|_| has_commas()) {
            return Err(doubt);
        }
        for mark in DecimalMark::BOTH {
            let implied = mark == DecimalMark::Point && delimiter == b',';
            let settled =
                (self.shown[mark as usize] || implied) && !self.shown[mark.other() as usize];
            if let Some(doubt) = self.doubts[mark as usize].take().filter(|_| !settled) {
                return Err(doubt);
            }
        }
        let has_dates = self.forms.values().any(|(form, _)| *form == Form::Date);
        self.undated.filter(|_| !has_dates).map_or(Ok(()), Err)
    }
}

fn has_decimal_comma(record: &Record) -> bool {
    record.filled().any(|(_, text)| {
        matches!(DecimalMark::BOTH.map(|mark| mark.plain(text)), [None, Some(_)])
            && DecimalMark::Comma.is_in(text)
    })
}

/// For `text` that is a different number with each mark.
fn ambiguity(text: &str) -> String {
    let [point, comma] = DecimalMark::BOTH.map(|mark| {
        format!(".decimal_mark(DecimalMark::{mark:?}) for {}", mark.plain(text).unwrap_or_default())
    });
    format!("this is ambiguous; state {point}, or {comma}")
}
