//! What the two JSON formats share.

use super::Event;
use crate::observe::Outcome;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// `Debug` text. A number or a boolean goes in as it is, to the last digit; the rest is a string.
///
/// A number whose whole part needs over 64 bits is a string too, or pandas would refuse the file.
pub(super) struct Value<'a>(pub &'a str);

impl<'a> Value<'a> {
    pub fn fits_64_bits(&self) -> bool {
        const DIGITS_THAT_ALWAYS_FIT: usize = 18;
        self.0.len() <= DIGITS_THAT_ALWAYS_FIT || {
            let whole = self.0.split(['.', 'e', 'E']).next().unwrap_or_default();
            whole.parse::<u64>().is_ok() || whole.parse::<i64>().is_ok()
        }
    }

    pub fn number(&self) -> Option<&'a RawValue> {
        let is_digit = |character: char| character.is_ascii_digit();
        let unsigned = self.0.strip_prefix('-').unwrap_or(self.0);
        let likely = unsigned.starts_with(is_digit) && unsigned.ends_with(is_digit);
        likely.then(|| serde_json::from_str(self.0).ok())?
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.number(), self.0.parse()) {
            (Some(number), _) if self.fits_64_bits() => number.serialize(serializer),
            (_, Ok(flag)) => serializer.serialize_bool(flag),
            _ => serializer.serialize_str(self.0),
        }
    }
}

/// What a message or a transition has beyond its time and place.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Details<'a> {
    Message { port: &'a str, to: Arrivals<'a>, value: Value<'a> },
    Transition { state: State<'a>, next: Value<'a> },
}

impl<'a> Details<'a> {
    pub fn of(event: &'a Event) -> Self {
        if event.is_message() {
            let (port, value) = (event.origin().port, Value(event.value()));
            Self::Message { port, to: Arrivals(event), value }
        } else {
            Self::Transition { state: State(event), next: Value(event.next()) }
        }
    }
}

pub(super) struct State<'a>(&'a Event);

impl Serialize for State<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.fields().map(|(name, value)| (name, Value(value))))
    }
}

pub(super) struct Arrivals<'a>(&'a Event);

impl Serialize for Arrivals<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct End<'a> {
            path: &'a str,
            port: &'a str,
            outcome: &'a str,
        }

        let ends = self.0.arrivals();
        serializer.collect_seq(ends.map(|(at, how)| End {
            path: at.path,
            port: at.port,
            outcome: name(how),
        }))
    }
}

pub(super) fn name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Received => "received",
        Outcome::Left => "left",
        Outcome::Dropped => "dropped",
    }
}
