//! An event as text, which is what every format starts from.

use super::sorted_debug::push_sorted_debug;
use super::{Arrival, Endpoint, Kind, Outcome, Transition};
use crate::{Path, Time};
use std::fmt::{Debug, Display, Write};
use std::ops::Range;

/// A message with all its arrivals, or a transition. It is reused, so as not to allocate.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Event {
    pub time: Time,
    pub kind: Kind,
    /// Whether it is a message that was fed to an atomic root, and so has no port to start at.
    pub is_fed: bool,
    /// Holds every part, and the other fields point into it.
    text: String,
    origin: Spans,
    value: Range<usize>,
    arrivals: Vec<(Spans, Outcome)>,
    fields: Vec<(&'static str, Range<usize>)>,
    next: Range<usize>,
}

/// Where `path.port` starts, where its path ends, and where it ends.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Spans(usize, usize, usize);

/// A model, or one of its ports.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place<'a> {
    pub whole: &'a str,
    pub path: &'a str,
    pub port: &'a str,
}

/// Appends to a string, which cannot fail.
pub(super) fn push(text: &mut String, part: impl Display) {
    let _ = write!(text, "{part}");
}

impl Event {
    pub fn begin(&mut self, time: Time, kind: Kind, path: Path<'_>) {
        (self.time, self.kind, self.value, self.next) = (time, kind, 0..0, 0..0);
        self.is_fed = false;
        self.text.clear();
        self.arrivals.clear();
        self.fields.clear();
        push(&mut self.text, path);
        self.origin = Spans(0, self.text.len(), self.text.len());
    }

    pub fn begin_message(&mut self, time: Time, from: &Endpoint<'_>) {
        self.begin(time, Kind::Message, from.path);
        self.origin = self.push_port(0, from);
    }

    /// Follows the path that was pushed at `start`.
    fn push_port(&mut self, start: usize, endpoint: &Endpoint<'_>) -> Spans {
        let path_end = self.text.len();
        self.text.push('.');
        push(&mut self.text, endpoint.port_name());
        Spans(start, path_end, self.text.len())
    }

    pub fn add_arrival(&mut self, arrival: &Arrival<'_>) -> Place<'_> {
        let start = self.text.len();
        push(&mut self.text, arrival.at.path);
        let spans = self.push_port(start, &arrival.at);
        self.arrivals.push((spans, arrival.outcome));
        self.is_fed = arrival.outcome == Outcome::Received && arrival.at.path.is_root();
        if arrival.outcome == Outcome::Dropped {
            self.kind = Kind::Dropped;
        }
        self.place(spans)
    }

    pub fn set_value(&mut self, value: &dyn Debug) {
        let start = self.text.len();
        push_sorted_debug(&mut self.text, value);
        self.value = start..self.text.len();
    }

    pub fn set_state(&mut self, transition: &Transition<'_>) {
        let Self { text, fields, .. } = self;
        let start = text.len();
        transition.state.for_each(|name, value| {
            text.extend([if fields.is_empty() { "" } else { " " }, name, "="]);
            let start = text.len();
            push_sorted_debug(text, value);
            fields.push((name, start..text.len()));
        });
        self.value = start..text.len();
        match transition.settling {
            true => text.push_str("settle"),
            false => push(text, transition.next),
        }
        self.next = self.value.end..text.len();
    }

    fn place(&self, Spans(start, path_end, end): Spans) -> Place<'_> {
        let port = self.text.get(path_end + 1..end).unwrap_or("");
        Place { whole: &self.text[start..end], path: &self.text[start..path_end], port }
    }

    pub fn is_message(&self) -> bool {
        matches!(self.kind, Kind::Message | Kind::Dropped)
    }

    /// The sender's port, or the model that made the transition.
    pub fn origin(&self) -> Place<'_> {
        let place = self.place(self.origin);
        if self.is_fed { Place { whole: "outside", path: "outside", ..place } } else { place }
    }

    /// The message, or the state as `name=value name=value`.
    pub fn value(&self) -> &str {
        &self.text[self.value.clone()]
    }

    /// A time, `never` or `settle`. A message has none.
    pub fn next(&self) -> &str {
        &self.text[self.next.clone()]
    }

    pub fn arrivals(&self) -> impl Iterator<Item = (Place<'_>, Outcome)> {
        self.arrivals.iter().map(|&(spans, outcome)| (self.place(spans), outcome))
    }

    #[cfg(feature = "traces")]
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.fields.iter().map(|(name, span)| (*name, &self.text[span.clone()]))
    }

    /// Appends where a message went, as in `till.arrive, (dropped at shop.spare)`.
    pub fn push_receivers(&self, text: &mut String) {
        for (count, (at, outcome)) in self.arrivals().enumerate() {
            text.push_str(if count == 0 { "" } else { ", " });
            match (outcome, at.whole == self.origin().whole) {
                (Outcome::Dropped, true) => text.push_str("(dropped)"),
                (Outcome::Dropped, false) => text.extend(["(dropped at ", at.whole, ")"]),
                (Outcome::Left, true) => text.push_str("outside"),
                _ => text.push_str(at.whole),
            }
        }
    }
}
