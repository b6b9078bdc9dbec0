mod behaviour;

use super::{Breakdown, Credit, Handover};
use crate::blocks::duration::Duration;
use crate::blocks::line::{Line, line_methods};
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
    #[state(hidden)]
    #[save(as_parameter)]
    is_blocking: bool,
    #[state(hidden)]
    #[save(as_parameter)]
    supply: Supply<T>,
    #[state(hidden)]
    supplied: u64,
    #[state(hidden)]
    #[save(as_parameter)]
    up_time: Option<Dist>,
    #[state(hidden)]
    #[save(as_parameter)]
    repair_time: Option<Dist>,
    /// When this phase ends of its own accord.
    #[state(hidden, init = Time::NEVER)]
    until: Time,
    /// The work on the part, and the work before a breakdown, as of this phase's start.
    #[state(hidden)]
    work_left: Time,
    #[state(hidden, init = Time::NEVER)]
    up_left: Time,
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
    /// 1 while it has no part, so the mean is a share of the time. The four shares add up to 1.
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

    /// Keeps each finished part, and so stops, until the [`Buffer`](super::Buffer) on
    /// `downstream` has room.
    #[must_use]
    pub fn blocking(self) -> Self {
        Self { is_blocking: true, ..self }
    }

    /// Is never starved: with nothing in its queue it starts on `part(number, now)`, counting from 0.
    #[must_use]
    pub fn supply(self, part: impl FnMut(u64, Time) -> T + 'static) -> Self {
        Self { supply: Some(Box::new(part)), ..self }
    }

    /// Breaks down after working for a time drawn from `up_time`; it does not wear while starved
    /// or blocked. After the repair it carries on with the same part.
    #[must_use]
    pub fn breakdowns(self, up_time: Dist) -> Self {
        Self { up_time: Some(up_time), ..self }
    }

    /// Repairs start at once and take this long. Without it the machine calls a crew on `broken`.
    #[must_use]
    pub fn repair(self, repair_time: Dist) -> Self {
        Self { repair_time: Some(repair_time), ..self }
    }

    /// Every part that is here now, in no particular order.
    pub fn entities(&self) -> impl Iterator<Item = &T> {
        self.line.entities().chain(&self.part)
    }
}
