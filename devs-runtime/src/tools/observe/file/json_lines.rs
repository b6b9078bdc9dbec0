//! JSON Lines, with an object for each event.

use super::json::{Details, Value};
use super::{Event, Format, Output};
use crate::Time;
use crate::observe::event::push;
use serde::Serialize;
use std::io::{self, Write};

pub(super) struct JsonLines {
    output: Output,
    time: String,
}

#[derive(Serialize)]
struct Line<'a> {
    time: Value<'a>,
    kind: &'a str,
    path: &'a str,
    #[serde(flatten)]
    details: Details<'a>,
}

impl JsonLines {
    pub fn new(output: Output) -> Self {
        Self { output, time: String::new() }
    }
}

impl Format for JsonLines {
    fn write(&mut self, event: &Event) -> io::Result<()> {
        self.time.clear();
        push(&mut self.time, event.time);
        let (kind, path) = (event.kind.name(), event.origin().path);
        let line = Line { time: Value(&self.time), kind, path, details: Details::of(event) };
        serde_json::to_writer(&mut self.output, &line)?;
        self.output.write_all(b"\n")
    }

    fn complete(&mut self, _: Time) -> io::Result<()> {
        self.output.flush()
    }
}
