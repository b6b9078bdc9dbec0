//! The Trace Event Format, as a JSON array. Each model is a thread.

use super::json::{self, Details, Value};
use super::{Event, Format, Output, beyond_viewers};
use crate::observe::event::push;
use crate::{Time, Unit};
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use std::io::{self, Write};

/// Perfetto nests the slices of one thread and instant, and drops those deeper than 512.
const SLICES_PER_THREAD: usize = 500;

pub(super) struct Perfetto {
    records: Records,
    /// By the model's path.
    tracks: FxHashMap<String, Track>,
    threads: usize,
    /// What each counter shows, by its name.
    counters: FxHashMap<String, String>,
    counter: String,
    flows: u64,
    unit: Unit,
}

/// The threads of one model. It has more than one only if an instant has overfilled the first.
#[derive(Default)]
struct Track {
    threads: Vec<usize>,
    /// The latest instant with a slice, and how many slices it has.
    nanoseconds: f64,
    slices: usize,
}

/// The file, and the time at which it stands.
struct Records {
    output: Output,
    time: Time,
    microseconds: String,
    /// As Perfetto rounds it, so times that differ may be one instant here.
    nanoseconds: f64,
}

#[derive(Serialize)]
struct Record<'a, A> {
    name: &'a str,
    cat: &'a str,
    #[serde(flatten)]
    phase: Phase,
    ts: Value<'a>,
    pid: u8,
    tid: usize,
    args: A,
}

#[derive(Serialize)]
#[serde(tag = "ph")]
enum Phase {
    #[serde(rename = "M")]
    Metadata,
    #[serde(rename = "i")]
    Instant { s: char },
    #[serde(rename = "C")]
    Counter,
    /// An arrow needs a slice at each end, even one of no length.
    #[serde(rename = "X")]
    Slice { dur: u8, bind_id: u64, flow_out: bool, flow_in: bool },
}

/// An object with one entry.
struct One<V>(&'static str, V);

impl<V: Serialize> Serialize for One<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([(self.0, &self.1)])
    }
}

impl Records {
    fn advance(&mut self, time: Time, unit: Unit) -> io::Result<()> {
        const MICROSECOND: i128 = 1_000_000_000_000;
        if std::mem::replace(&mut self.time, time) == time {
            return Ok(());
        }
        let attoseconds = i128::from(time.ticks()) * unit.nanoseconds();
        let text = &mut self.microseconds;
        text.clear();
        match (attoseconds / MICROSECOND, attoseconds % MICROSECOND) {
            (whole, 0) => push(text, whole),
            (whole, rest) => {
                push(text, format_args!("{whole}.{rest:012}"));
                text.truncate(text.trim_end_matches("000").len());
            }
        }
        self.nanoseconds = (text.parse::<f64>().map_err(io::Error::other)? * 1000.0).round();
        if self.nanoseconds < i64::MAX as f64 { Ok(()) } else { Err(beyond_viewers(time)) }
    }

    fn add(
        &mut self,
        tid: usize,
        cat: &str,
        name: &str,
        phase: Phase,
        args: impl Serialize,
    ) -> io::Result<()> {
        // Every record but the process's name follows another.
        self.output.write_all(if tid == 0 { b"[\n" } else { b",\n" })?;
        let record = Record { name, cat, phase, ts: Value(&self.microseconds), pid: 1, tid, args };
        Ok(serde_json::to_writer(&mut self.output, &record)?)
    }

    fn name(&mut self, tid: usize, what: &str, name: &str) -> io::Result<()> {
        self.add(tid, "__metadata", what, Phase::Metadata, One("name", name))
    }
}

impl Perfetto {
    pub fn new(output: Output) -> io::Result<Self> {
        let mut records =
            Records { output, time: Time::ZERO, microseconds: "0".into(), nanoseconds: 0.0 };
        records.name(0, "process_name", "model")?;
        let (tracks, counters, counter) = Default::default();
        Ok(Self { records, tracks, threads: 0, counters, counter, flows: 0, unit: Unit::Seconds })
    }

    /// The thread that takes this model's next slice.
    fn thread(&mut self, path: &str) -> io::Result<usize> {
        let now = self.records.nanoseconds;
        let track = match self.tracks.get_mut(path) {
            Some(track) => track,
            None => self.tracks.entry(path.to_owned()).or_default(),
        };
        if track.nanoseconds != now {
            (track.nanoseconds, track.slices) = (now, 0);
        }
        let place = track.slices / SLICES_PER_THREAD;
        track.slices += 1;
        if place == track.threads.len() {
            self.threads += 1;
            // Viewers take the thread that is numbered like its process for the main one.
            let thread = self.threads + 1;
            track.threads.push(thread);
            let name = if place == 0 { path.to_owned() } else { format!("{path} ({})", place + 1) };
            self.records.name(thread, "thread_name", &name)?;
        }
        Ok(track.threads[place])
    }

    fn message(&mut self, thread: usize, event: &Event) -> io::Result<()> {
        self.flows += 1;
        let bind_id = self.flows;
        let slice = |flow_out: bool| Phase::Slice { dur: 0, bind_id, flow_out, flow_in: !flow_out };
        self.records.add(thread, "sent", event.origin().port, slice(true), Details::of(event))?;
        event.arrivals().try_for_each(|(at, outcome)| {
            let (thread, from) = (self.thread(at.path)?, One("from", event.origin().whole));
            self.records.add(thread, json::name(outcome), at.port, slice(false), from)
        })
    }

    fn transition(&mut self, thread: usize, event: &Event) -> io::Result<()> {
        let on_thread = Phase::Instant { s: 't' };
        self.records.add(thread, "transition", event.kind.name(), on_thread, Details::of(event))?;
        for (field, text) in event.fields() {
            let Some(number) = Value(text).number() else { continue };
            self.counter.clear();
            self.counter.extend([event.origin().path, ".", field]);
            match self.counters.get_mut(&self.counter) {
                Some(shown) if shown == text => continue,
                Some(shown) => text.clone_into(shown),
                None => drop(self.counters.insert(self.counter.clone(), text.to_owned())),
            }
            let (records, name) = (&mut self.records, &self.counter);
            if Value(text).fits_64_bits() {
                records.add(thread, "state", name, Phase::Counter, One("value", number))?;
            } else {
                let nearest = text.parse::<f64>().map_err(io::Error::other)?;
                records.add(thread, "state", name, Phase::Counter, One("value", nearest))?;
            }
        }
        Ok(())
    }
}

impl Format for Perfetto {
    fn set_unit(&mut self, unit: Unit) {
        self.unit = unit;
    }

    fn write(&mut self, event: &Event) -> io::Result<()> {
        self.records.advance(event.time, self.unit)?;
        let thread = self.thread(event.origin().path)?;
        if event.is_message() {
            self.message(thread, event)
        } else {
            self.transition(thread, event)
        }
    }

    fn complete(&mut self, _: Time) -> io::Result<()> {
        self.records.output.end_with("\n]\n")
    }
}
