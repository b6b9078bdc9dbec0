//! A value change dump. Each model is a scope.
//!
//! The header must declare every signal, and a signal is known only when it first changes. So the
//! changes gather in a temporary file, and go in behind the header when the run returns.

use super::{Event, Format, Output, beyond_viewers};
use crate::observe::event::push;
use crate::{Time, Unit};
use rustc_hash::FxHashMap;
use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom};
use std::path::Path;
use vcd::{IdCode, TimescaleUnit, VarType, Writer};

pub(super) struct Waveform {
    output: Output,
    changes: Writer<BufWriter<File>>,
    /// How many signals and how many bytes of changes the output has, once it has a header.
    copied: Option<(usize, u64)>,
    unit: Unit,
    stamp: Option<u64>,
    signals: Vec<Signal>,
    /// The place in `signals` of each `path name`.
    places: FxHashMap<String, usize>,
    key: String,
    escaped: String,
}

struct Signal {
    path: String,
    name: String,
    sort: VarType,
    shown: String,
    count: u64,
}

/// `Debug` text, as the sort of signal that suits it.
#[derive(Clone, Copy)]
enum Level {
    Flag(bool),
    Number(f64),
    Text,
}

impl Level {
    fn of(text: &str) -> Self {
        let digits = text.strip_prefix('-').unwrap_or(text);
        match text {
            "true" | "false" => Self::Flag(text == "true"),
            "never" => Self::Number(f64::INFINITY),
            _ if matches!(digits.as_bytes(), [b'0'..=b'9', ..] | b"inf" | b"NaN") => {
                text.parse().map_or(Self::Text, Self::Number)
            }
            _ => Self::Text,
        }
    }

    fn sort(self) -> VarType {
        match self {
            Self::Flag(_) => VarType::Wire,
            Self::Number(_) => VarType::Real,
            Self::Text => VarType::String,
        }
    }
}

fn code(place: usize) -> IdCode {
    IdCode::from(place as u64)
}

impl Waveform {
    pub fn new(output: Output, path: &Path) -> io::Result<Self> {
        // Beside the trace, since the system's temporary folder may be held in memory.
        let folder = path.parent().filter(|folder| folder != &Path::new(""));
        let spool = tempfile::tempfile_in(folder.unwrap_or(Path::new(".")))?;
        let changes = Writer::new(BufWriter::with_capacity(1 << 16, spool));
        let (signals, places, key, escaped) = Default::default();
        Ok(Self {
            output,
            changes,
            copied: None,
            unit: Unit::Seconds,
            stamp: None,
            signals,
            places,
            key,
            escaped,
        })
    }

    /// The file's step of time, and its length in attoseconds. The format has none below 1 fs.
    fn timescale(&self) -> (TimescaleUnit, i128) {
        match self.unit {
            Unit::Nanoseconds | Unit::Microseconds => (TimescaleUnit::FS, 1000),
            Unit::Milliseconds => (TimescaleUnit::PS, 1_000_000),
            _ => (TimescaleUnit::NS, 1_000_000_000),
        }
    }

    /// Viewers read a timestamp into a signed 64-bit number.
    fn stamp_of(&self, time: Time) -> io::Result<u64> {
        let steps = i128::from(time.ticks().max(0)) * self.unit.nanoseconds() / self.timescale().1;
        i64::try_from(steps).map(i64::unsigned_abs).map_err(|_| beyond_viewers(time))
    }

    /// The signal with this name and suffix, which is made of `sort` if it is new.
    fn signal(&mut self, path: &str, name: [&str; 2], sort: VarType) -> usize {
        self.key.clear();
        self.key.extend([path, " ", name[0], name[1]]);
        self.places.get(&self.key).copied().unwrap_or_else(|| {
            // To a viewer, square brackets after a signal's name select bits.
            let name = name.concat().replace('[', "(").replace(']', ")");
            self.places.insert(self.key.clone(), self.signals.len());
            self.signals.push(Signal {
                path: path.into(),
                name,
                sort,
                shown: String::new(),
                count: 0,
            });
            self.signals.len() - 1
        })
    }

    fn show(&mut self, path: &str, name: &str, text: &str) -> io::Result<()> {
        let mut level = Level::of(text);
        let mut place = self.signal(path, [name, ""], level.sort());
        if self.signals[place].sort != level.sort() {
            // A hand-written `Debug` may print a number at one time and a word at another.
            level = Level::Text;
            match self.signals[place].sort {
                VarType::Real => self.changes.change_real(code(place), f64::NAN)?,
                VarType::Wire => self.changes.change_scalar(code(place), vcd::Value::X)?,
                _ => return self.change(place, level, text),
            }
            self.signals[place].count = 0;
            place = self.signal(path, [name, "(text)"], level.sort());
        }
        self.change(place, level, text)
    }

    fn change(&mut self, place: usize, level: Level, text: &str) -> io::Result<()> {
        let signal = &mut self.signals[place];
        if signal.count > 0 && signal.shown == text {
            return Ok(());
        }
        signal.count += 1;
        text.clone_into(&mut signal.shown);
        match level {
            Level::Flag(flag) => self.changes.change_scalar(code(place), flag),
            Level::Number(number) => self.changes.change_real(code(place), number),
            Level::Text => self.changes.change_string(code(place), escape(&mut self.escaped, text)),
        }
    }

    /// Makes a message visible even if it equals the one before.
    fn count(&mut self, path: &str, port: &str) -> io::Result<()> {
        let place = self.signal(path, [port, "(count)"], VarType::Real);
        self.signals[place].count += 1;
        self.changes.change_real(code(place), self.signals[place].count as f64)
    }

    fn write_header(&mut self) -> io::Result<()> {
        let (step, _) = self.timescale();
        let mut header = Writer::new(&mut self.output);
        header.timescale(1, step)?;
        header.add_module("model")?;
        let mut signals: Vec<_> = self.signals.iter().enumerate().collect();
        signals.sort_by(|(_, a), (_, b)| scopes(&a.path).cmp(scopes(&b.path)));
        let mut open = Vec::new();
        for (place, Signal { path, name, sort, .. }) in signals {
            let shared = open.iter().zip(scopes(path)).take_while(|&(&a, b)| a == b).count();
            open.drain(shared..).try_for_each(|_| header.upscope())?;
            for scope in scopes(path).skip(shared) {
                // A member's key may have spaces, and a scope is one word.
                header.add_module(&scope.replace(char::is_whitespace, "_"))?;
                open.push(scope);
            }
            let width = if *sort == VarType::Real { 64 } else { 1 };
            header.var_def(*sort, width, code(place), name, None)?;
        }
        (0..=open.len()).try_for_each(|_| header.upscope())?;
        header.enddefinitions()
    }
}

/// The models along a path. A dot between brackets is part of a member's key.
fn scopes(path: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    path.split(move |letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        letter == '.' && depth == 0
    })
}

/// A string must be one word of ASCII. GTKWave reads the escapes of C.
fn escape<'a>(escaped: &'a mut String, text: &str) -> &'a str {
    escaped.clear();
    for byte in text.bytes() {
        match byte {
            b'\\' => escaped.push_str("\\\\"),
            b' ' => escaped.push_str("\\040"),
            b'!'..=b'~' => escaped.push(byte.into()),
            _ => push(escaped, format_args!("\\{byte:03o}")),
        }
    }
    if text.is_empty() { "\\040" } else { escaped }
}

impl Format for Waveform {
    fn set_unit(&mut self, unit: Unit) {
        self.unit = unit;
    }

    fn write(&mut self, event: &Event) -> io::Result<()> {
        let stamp = self.stamp_of(event.time)?;
        if self.stamp.replace(stamp) != Some(stamp) {
            self.changes.timestamp(stamp)?;
        }
        let origin = event.origin();
        if event.is_message() {
            self.show(origin.path, origin.port, event.value())?;
            self.count(origin.path, origin.port)?;
        }
        event.fields().try_for_each(|(name, text)| self.show(origin.path, name, text))
    }

    fn complete(&mut self, now: Time) -> io::Result<()> {
        let start = match self.copied {
            Some((signals, bytes)) if signals == self.signals.len() => bytes,
            stale => {
                stale.map_or(Ok(()), |_| self.output.start_again())?;
                self.write_header().map(|()| 0)?
            }
        };
        self.changes.flush()?;
        let spool = self.changes.writer().get_mut();
        spool.seek(SeekFrom::Start(start))?;
        self.copied = Some((self.signals.len(), start + io::copy(spool, &mut self.output)?));
        // A last timestamp draws the final values up to the end of the run.
        let mut ending = Vec::new();
        let last = self.stamp_of(now)?;
        if self.stamp < Some(last) {
            Writer::new(&mut ending).timestamp(last)?;
        }
        self.output.end_with(&String::from_utf8_lossy(&ending))
    }
}
