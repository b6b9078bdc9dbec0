mod behaviour;
mod checks;

use super::{Credit, Handover};
use crate::Wires;
use crate::blocks::breakdowns::breakdown_methods;
use crate::blocks::{Breakdown, Timetable};
use crate::library::queueing::{Duration, Line, TellWait, Units, WaitLimit, line_methods};
use crate::prelude::*;

type Supply<T> = Option<Box<dyn FnMut(u64, Time) -> T>>;

/// Works on one part at a time, and can be starved, blocked and broken down.
///
/// | Port | |
/// |---|---|
/// | `input: T` | Parts join the machine's own queue. |
/// | `upstream` | To a [`Buffer`](super::Buffer), from which it takes a part when it has none. |
/// | `output: T` | Finished parts, unless it is [`blocking`](Self::blocking). Required. |
/// | `downstream` | To a [`Buffer`](super::Buffer), if it is blocking. Required. |
/// | `broken`, `repaired`: [`Breakdown`] | To and from a repair crew, unless it has its own [`repair`](Self::repair) time. `broken` is required. |
/// | `balked: T`, `reneged: T` | Parts that found no place, or waited too long. They are counted, wired or not. |
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// let press = Machine::new(Dist::constant(5.0))
///     .breakdowns(Dist::constant(3.0))
///     .repair(Dist::constant(10.0));
/// let mut sim = Simulation::new(press).record_outputs();
/// sim.feed(0, |press| press.input.push("panel"))?;
/// sim.run_until(20)?;
/// assert_eq!(sim.outputs(|out| &out.output), [(Time::new(15), "panel")]);
/// assert_eq!(sim.report().get("down.mean"), Some(0.5));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
pub struct Machine<T> {
    #[input]
    input: T,
    #[inout(sends = Credit)]
    upstream: T,
    #[output(required)]
    output: T,
    #[inout(sends = Handover<T>, required)]
    downstream: Credit,
    #[output(required)]
    broken: Breakdown,
    #[input]
    repaired: Breakdown,
    #[output]
    balked: T,
    #[output]
    reneged: T,
    service: Duration<T>,
    #[state]
    phase: Phase,
    #[state]
    part: Option<T>,
    /// Each part waits with its service time.
    #[state]
    line: Line<T, Time>,
    #[setting]
    is_blocking: bool,
    #[setting]
    supply: Supply<T>,
    #[state(hidden)]
    supplied: u64,
    #[setting]
    up_time: Option<Dist>,
    #[setting]
    repair_time: Option<Dist>,
    #[setting]
    tell_wait: TellWait<T>,
    #[setting]
    wait_limit: WaitLimit,
    #[setting]
    shifts: Option<Timetable<usize>>,
    #[setting]
    pauses_at_shift_end: bool,
    /// The machine itself, which is in use while it has a part.
    #[state(hidden, init = Units::new(1))]
    unit: Units,
    #[wires]
    wires: Wires,
    /// When this phase ends of its own accord.
    #[state(hidden, init = Time::NEVER)]
    until: Time,
    /// The work on the part, and the work before a breakdown, as of this phase's start.
    #[state(hidden)]
    work_left: Time,
    #[state(hidden, init = Time::NEVER)]
    up_left: Time,
    #[state(hidden)]
    working_since: Time,
    #[state(hidden)]
    request: Request,
    #[state(hidden)]
    is_settling: bool,
    #[random]
    service_rng: RandomStream,
    #[random]
    patience_rng: RandomStream,
    #[random]
    up_rng: RandomStream,
    #[random]
    repair_rng: RandomStream,
    /// Parts finished.
    #[stat]
    pub served: Counter,
    /// Breakdowns.
    #[stat]
    pub failures: Counter,
    /// Parts that found no place.
    #[stat]
    pub balks: Counter,
    /// Parts that waited too long.
    #[stat]
    pub reneges: Counter,
    /// The time of each part in the machine's own queue, recorded as work on it begins.
    #[stat]
    pub wait: Tally,
    /// The number in the machine's own queue.
    #[stat]
    pub queue: Level,
    /// 1 while it has no part, so the mean is a share of the time. The shares add up to 1.
    #[stat]
    pub starved: Level,
    /// 1 while it works.
    #[stat]
    pub busy: Level,
    /// 1 while it holds a finished part.
    #[stat]
    pub blocked: Level,
    /// 1 from a breakdown to the end of the repair.
    #[stat]
    pub down: Level,
    /// 1 while it is idle or paused outside its [`shifts`](Self::shifts), if it has any.
    #[stat]
    pub off_duty: Option<Level>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Phase {
    #[default]
    Starved,
    Busy,
    Blocked,
    /// It has its credit, and passes the part on in the next step.
    Unloading,
    Down,
    /// Its shift has ended in the middle of a part.
    Paused,
}

/// How far the machine has got with asking upstream for a part.
#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Request {
    #[default]
    None,
    ToSend,
    Sent,
}

impl<T> Machine<T> {
    /// Draws the time for each part from `service`.
    #[must_use]
    pub fn new(service: Dist) -> Self {
        Self::build(Duration::Sampled(service))
    }

    /// Works each time out from the part, when it arrives.
    #[must_use]
    pub fn new_with<D: IntoTime>(service: impl Fn(&T, &mut RandomStream) -> D + 'static) -> Self {
        Self::build(Duration::computed(service))
    }

    line_methods!();
    breakdown_methods!();

    /// Keeps each finished part, and so stops, until the [`Buffer`](super::Buffer) on
    /// `downstream` has room.
    #[must_use]
    pub fn blocking(self) -> Self {
        Self { is_blocking: true, ..self }
    }

    /// Is never starved: with nothing in its queue it starts on `part(number, now)`, counting from 0.
    #[must_use]
    pub fn supply(mut self, part: impl FnMut(u64, Time) -> T + 'static) -> Self {
        self.line.terms.given.note("supply");
        Self { supply: Some(Box::new(part)), ..self }
    }

    /// Starts parts only while the table gives 1, and not while it gives 0. It is on duty until a
    /// row has begun.
    #[must_use]
    pub fn shifts(mut self, shifts: Timetable<usize>) -> Self {
        self.line.terms.given.note("shifts");
        Self { shifts: Some(shifts), off_duty: Some(Level::default()), ..self }
    }

    /// At the end of a shift, leaves the rest of a part for the next shift. By default it finishes.
    #[must_use]
    pub fn preempt_at_shift_end(self) -> Self {
        Self { pauses_at_shift_end: true, ..self }
    }

    /// Every part that is here now, in no particular order.
    pub fn entities(&self) -> impl Iterator<Item = &T> {
        self.line.entities().chain(&self.part)
    }
}
