//! Traces that are written as the run goes.

mod json;
mod json_lines;
mod output;
mod perfetto;
mod table;
mod text;
mod unmatched;
mod waveform;

use super::event::Event;
use super::recorder::Recorder;
use super::{Arrival, Filter, Observer, ObserverError, Sent, Transition};
use crate::base::wording::debug_as_display;
use crate::{Time, Unit};
use output::Output;
use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use unmatched::Unmatched;

/// One kind of file.
trait Format: Send {
    /// Only the viewers' formats have a unit of their own.
    fn set_unit(&mut self, _: Unit) {}

    fn write(&mut self, event: &Event) -> io::Result<()>;

    /// Leaves the file whole and valid as of `now`. More events may follow.
    fn complete(&mut self, now: Time) -> io::Result<()>;
}

/// GTKWave and Perfetto count nanoseconds in a signed 64-bit number.
fn beyond_viewers(time: Time) -> io::Error {
    io::Error::other(format!(
        "time {time} is past the 292 years that the format's viewers hold; state a smaller unit \
         for the trace, or write a .csv or .jsonl file"
    ))
}

type Open = fn(Output, &Path) -> io::Result<Box<dyn Format>>;

const FORMATS: [(&str, Open); 6] = [
    ("txt", |output, _| Ok(Box::new(text::Lines::new(output)))),
    ("csv", |output, _| Ok(Box::new(table::Table::new(output)?))),
    ("jsonl", |output, _| Ok(Box::new(json_lines::JsonLines::new(output)))),
    ("vcd", |output, path| Ok(Box::new(waveform::Waveform::new(output, path)?))),
    ("json", |output, _| Ok(Box::new(perfetto::Perfetto::new(output)?))),
    ("mmd", |output, _| Ok(Box::new(text::Diagram::new(output)))),
];

/// Streams a trace to a file, in memory that does not grow with the length of the run.
///
/// | Extension | Format |
/// |---|---|
/// | `.txt` | The lines of a [`Trace`](crate::Trace) |
/// | `.csv` | A row for each event |
/// | `.jsonl` | A JSON object for each event |
/// | `.vcd` | A value change dump, for waveform viewers |
/// | `.json` | Trace-event JSON, for Perfetto |
/// | `.mmd` | A short Mermaid sequence diagram |
///
/// The file is complete whenever a call that runs the simulation has returned, with or without a
/// model's error. If it cannot be written, that call returns an error that names it.
///
/// ```
/// use devs_runtime::observe::TraceFile;
/// use devs_runtime::prelude::*;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("run.csv");
/// Simulation::new(SingleFire::new(-7, 2.5)).observe(TraceFile::create(&path)?).run()?;
/// assert!(std::fs::read_to_string(&path)?.contains("2.5,message,SingleFire,output,outside,-7,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TraceFile {
    path: PathBuf,
    file: File,
    open: Open,
    format: Box<dyn Format>,
    unit: Unit,
    unmatched: Unmatched,
    recorder: Recorder,
    /// The events that wait for the end of the run, under [`Filter::last`].
    latest: VecDeque<Event>,
    events: u64,
    /// Whether events have come since the file was last completed.
    unfinished: bool,
    /// The latest time at which it was completed.
    clock: Time,
    failure: Option<TraceError>,
}

impl TraceFile {
    /// Creates or empties the file, to hold every event.
    ///
    /// # Errors
    ///
    /// If the extension is none of the above, or the file cannot be created.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, TraceError> {
        Self::filtered(path, Filter::new())
    }

    /// Creates or empties the file, to hold the events that `filter` chooses.
    ///
    /// # Errors
    ///
    /// As [`create`](Self::create).
    pub fn filtered(path: impl AsRef<Path>, filter: Filter) -> Result<Self, TraceError> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default();
        let Some(&(_, open)) =
            FORMATS.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name))
        else {
            let known = FORMATS.map(|(name, _)| name).join(", .");
            return Err(TraceError::new(path, format!("its name must end in one of .{known}")));
        };
        let opened =
            File::create(path).and_then(|file| Ok((open(Output::to(&file)?, path)?, file)));
        let (format, file) = opened.map_err(|error| TraceError::new(path, error))?;
        Ok(Self {
            path: path.to_owned(),
            file,
            open,
            format,
            unit: Unit::Seconds,
            unmatched: Unmatched::new(&filter),
            recorder: Recorder::new(filter),
            latest: VecDeque::new(),
            events: 0,
            unfinished: true,
            clock: Time::ZERO,
            failure: None,
        })
    }

    /// States what a time of 1 is, so that the viewers of `.vcd` and `.json` files show true
    /// times. The default is a second. Call it before the run.
    #[must_use]
    pub fn unit(mut self, unit: Unit) -> Self {
        self.unit = unit;
        self.format.set_unit(unit);
        self
    }

    /// Finds a misspelt pattern. Call it after the run.
    ///
    /// ```
    /// # use devs_runtime::observe::{Filter, TraceFile};
    /// # use devs_runtime::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("run.csv");
    /// let file = TraceFile::filtered(&path, Filter::new().port("outptu"))?;
    /// let mut sim = Simulation::new(SingleFire::new(7, 1)).observe(file);
    /// sim.run()?;
    /// let error = sim.observer().check_patterns().unwrap_err();
    /// assert_eq!(error.to_string(), "in the whole run, the port `outptu` matched no message");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If one of the filter's paths or ports has matched nothing, at any time or in any event.
    pub fn check_patterns(&self) -> Result<(), TraceError> {
        self.unmatched.complaint().map_or(Ok(()), |complaint| Err(TraceError(complaint)))
    }

    /// How many messages and transitions the filter has kept.
    #[must_use]
    pub fn events(&self) -> u64 {
        self.events
    }

    /// Nothing is written after a failure, so that the file never has a gap.
    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> io::Result<()>) {
        if self.failure.is_none() {
            self.failure = action(self).err().map(|error| TraceError::new(&self.path, error));
        }
    }

    fn health(&self) -> Result<(), ObserverError> {
        self.failure.as_ref().map_or(Ok(()), |failure| Err(failure.clone().into()))
    }

    fn pass_on_events(&mut self) -> io::Result<()> {
        self.unfinished |= self.recorder.waiting().next().is_some();
        if self.recorder.filter.last.is_some() {
            self.recorder.append_to(&mut self.latest);
            return Ok(());
        }
        self.recorder.take().try_for_each(|event| {
            self.events += 1;
            self.format.write(event)
        })
    }

    fn complete(&mut self, now: Time) -> io::Result<()> {
        self.pass_on_events()?;
        if std::mem::take(&mut self.unfinished) && !self.latest.is_empty() {
            if self.events > 0 {
                output::empty(&self.file)?;
                self.format = (self.open)(Output::to(&self.file)?, &self.path)?;
                self.format.set_unit(self.unit);
            }
            self.events = self.latest.len() as u64;
            self.latest.iter().try_for_each(|event| self.format.write(event))?;
        }
        self.clock = self.clock.max(now.min(self.recorder.filter.until));
        self.format.complete(self.clock)
    }
}

impl Observer for TraceFile {
    fn sent(&mut self, message: &Sent<'_>) {
        self.unmatched.see_port(&message.from);
        self.recorder.sent(message);
    }

    fn arrived(&mut self, arrival: &Arrival<'_>) {
        self.unmatched.see_port(&arrival.at);
        self.recorder.arrived(arrival);
    }

    fn wants_dropped_values(&self) -> bool {
        self.recorder.has_undecided
    }

    fn transition(&mut self, transition: &Transition<'_>) {
        self.unmatched.see_path(transition.path);
        self.recorder.transition(transition);
        // The start of a million models need not wait in memory.
        if !self.recorder.has_messages() {
            self.attempt(Self::pass_on_events);
        }
    }

    fn step_ended(&mut self) -> Result<(), ObserverError> {
        self.attempt(Self::pass_on_events);
        self.health()
    }

    fn run_ended(&mut self, now: Time) -> Result<(), ObserverError> {
        self.attempt(|trace| trace.complete(now));
        self.health()
    }
}

/// Leaves a valid file even if no run took place.
impl Drop for TraceFile {
    fn drop(&mut self) {
        self.attempt(|trace| trace.complete(Time::ZERO));
    }
}

/// A trace that cannot be written, or a pattern that matched nothing.
///
/// `Debug` prints the same sentence as `Display`, so `?` in `main` reads well.
#[derive(Clone)]
pub struct TraceError(String);

impl TraceError {
    fn new(path: &Path, cause: impl Display) -> Self {
        Self(format!("cannot write the trace {}: {cause}", path.display()))
    }
}

impl Display for TraceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

debug_as_display!(TraceError);

impl std::error::Error for TraceError {}
