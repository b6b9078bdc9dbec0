//! A run as aligned text, in memory.

use super::columns::Columns;
use super::event::Event;
use super::recorder::Recorder;
use super::sequence::Sequence;
use super::{Arrival, Filter, Observer, ObserverError, Sent, Transition};
use crate::base::wording::debug_as_display;
use std::collections::VecDeque;
use std::fmt;

/// Records a run as text. It prints in aligned columns, or [`unpadded`](Self::unpadded) for tests.
///
/// A message is a line with the time, the sender's port, the atomic models that received it and
/// its value. A transition is a line with the time, the path, the kind, the state and the next
/// deadline. Maps and sets print sorted, so nothing varies between runs.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(SingleFire::new('x', 2.5)).observe(Trace::new());
/// sim.run()?;
/// assert_eq!(sim.observer().to_string(), "\
/// 0    SingleFire         start       item=Some('x') next=2.5
/// 2.5  SingleFire.output  -> outside  'x'
/// 2.5  SingleFire         internal    item=None next=never
/// ");
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Trace {
    recorder: Recorder,
    events: VecDeque<Event>,
}

impl Trace {
    /// An empty trace that keeps every event.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty trace that keeps the events that `filter` chooses.
    #[must_use]
    pub fn filtered(filter: Filter) -> Self {
        Self { recorder: Recorder::new(filter), events: VecDeque::new() }
    }

    /// The lines with two spaces between their cells, made for `insta::assert_snapshot!`. No line
    /// depends on another, so one changed event changes only its own lines.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// let mut sim = Simulation::new(SingleFire::new('x', 2.5)).observe(Trace::new());
    /// sim.run()?;
    /// assert_eq!(sim.observer().unpadded(), "\
    /// 0  SingleFire  start  item=Some('x') next=2.5
    /// 2.5  SingleFire.output  -> outside  'x'
    /// 2.5  SingleFire  internal  item=None next=never
    /// ");
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    #[must_use]
    pub fn unpadded(&self) -> String {
        let (mut columns, mut page) = (self.columns(), String::new());
        columns.forget_widths();
        columns.print(&mut page);
        page
    }

    fn columns(&self) -> Columns {
        let mut columns = Columns::default();
        self.events.iter().for_each(|event| columns.add(event));
        // A step that a panic cut short is the one that its reader wants most.
        self.recorder.waiting().for_each(|event| columns.add(event));
        columns
    }

    /// The messages as a Mermaid sequence diagram. After 200 arrows, a note counts the rest.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// let mut sim = Simulation::new(SingleFire::new(7, 2.5)).observe(Trace::new());
    /// sim.run()?;
    /// assert!(sim.observer().sequence_diagram().ends_with("p0->>p1: [2.5] output 7\n"));
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    #[must_use]
    pub fn sequence_diagram(&self) -> String {
        let mut sequence = Sequence::new();
        self.events.iter().for_each(|event| sequence.add(event));
        let ending = sequence.ending();
        sequence.text + &ending
    }
}

impl Observer for Trace {
    fn sent(&mut self, message: &Sent<'_>) {
        self.recorder.sent(message);
    }

    fn arrived(&mut self, arrival: &Arrival<'_>) {
        self.recorder.arrived(arrival);
    }

    fn wants_dropped_values(&self) -> bool {
        self.recorder.has_undecided
    }

    fn transition(&mut self, transition: &Transition<'_>) {
        self.recorder.transition(transition);
        if !self.recorder.has_messages() {
            self.recorder.append_to(&mut self.events);
        }
    }

    fn step_ended(&mut self) -> Result<(), ObserverError> {
        self.recorder.append_to(&mut self.events);
        Ok(())
    }
}

/// Traces are equal if they hold the same events.
impl PartialEq for Trace {
    fn eq(&self, other: &Self) -> bool {
        self.events == other.events
    }
}

impl Eq for Trace {}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut page = String::new();
        self.columns().print(&mut page);
        f.write_str(&page)
    }
}

debug_as_display!(Trace);
