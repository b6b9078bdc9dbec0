mod behaviour;
mod service;
mod stage;
#[cfg(feature = "serde")]
mod upgrade;
mod waits;

pub use stage::Stage;
use stage::Stages;

use super::breakdowns::breakdown_methods;
use super::class::{Classifier, classifier};
use crate::Heap;
use crate::Wires;
use crate::blocks::{Breakdown, Class, Timetable};
use crate::library::queueing::{Duration, Line, TellWait, Turn, Units, WaitLimit, line_methods};
use crate::prelude::*;
use crate::stats::Utilisation;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// A queue and a number of units that serve it.
///
/// | Port | |
/// |---|---|
/// | `input: T`, `output: T` | Entities arrive, and leave when served. `output` is required. |
/// | `enter: [T]`, `leave: [T]` | The same for [stages](Self::stage) that share the units: who enters at an index leaves at it. `leave` is required. |
/// | `capacity: usize` | A new number of units. It holds until the next message or shift. |
/// | `balked: T`, `reneged: T` | Those who found no place, and those who gave up. They are counted, wired or not. |
/// | `preempted: T` | Those whose service was ended by [`Preemption::Leave`]. Required. |
/// | `broken`, `repaired`: [`Breakdown`] | To and from a repair crew, if it has [`breakdowns`](Self::breakdowns) and no [`repair`](Self::repair) time. |
///
/// Service time and patience are drawn on arrival, from separate streams, so the nth arrival gets
/// the same ones in every scenario.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// #[derive(Clone, Debug, PartialEq)]
/// struct Patient { triage: u8 }
///
/// let doctor = Server::new(1, Dist::constant(10.0)).priority(|p: &Patient| p.triage);
/// let mut sim = Simulation::new(doctor).record_outputs();
/// for (time, triage) in [(0, 3), (1, 2), (2, 1)] {
///     sim.feed(time, |doctor| doctor.input.push(Patient { triage }))?;
/// }
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.output)[1], (Time::new(20), Patient { triage: 1 }));
/// assert_eq!(sim.report().get("wait.mean"), Some(9.0));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
///
/// The queue can be limited in length and in patience, as can that of a [`Pool`](super::Pool) or a
/// [`Machine`](super::Machine):
///
/// ```
/// # use devs_runtime::blocks::*;
/// # use devs_runtime::prelude::*;
/// let desk = Server::new(1, Dist::constant(10.0)).waiting_room(1).patience(Dist::constant(4.0));
/// let mut sim = Simulation::new(desk).record_outputs();
/// for (time, name) in [(0, "Ada"), (1, "Ben"), (2, "Cy")] {
///     sim.feed(time, |desk| desk.input.push(name))?;
/// }
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.balked), [(Time::new(2), "Cy")]);
/// assert_eq!(sim.outputs(|out| &out.reneged), [(Time::new(5), "Ben")]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
pub struct Server<T> {
    #[input]
    input: T,
    #[input]
    enter: [T],
    #[input]
    capacity: usize,
    #[output(required)]
    output: T,
    #[output(required)]
    leave: [T],
    #[output]
    balked: T,
    #[output]
    reneged: T,
    #[output(required)]
    preempted: T,
    #[output(required)]
    broken: Breakdown,
    #[input]
    repaired: Breakdown,
    service: Duration<T>,
    given_units: usize,
    /// The capacity of `crew`, for traces.
    #[state(init = given_units)]
    units: usize,
    #[state(hidden, init = Units::new(given_units))]
    crew: Units,
    #[state]
    line: Line<T, Job>,
    #[state(hidden)]
    stages: Stages<T>,
    #[setting]
    classify: Classifier<T>,
    #[setting]
    tell_wait: TellWait<T>,
    #[setting]
    wait_limit: WaitLimit,
    #[setting]
    shifts: Option<Timetable<usize>>,
    #[setting]
    for_urgency: Option<Preemption>,
    #[setting]
    at_shift_end: Option<Preemption>,
    #[setting]
    up_time: Option<Dist>,
    #[setting]
    repair_time: Option<Dist>,
    /// Whether a service can be interrupted, so that an entity can wait more than once.
    #[state(hidden)]
    #[save(skip)]
    is_interruptible: bool,
    #[state(hidden)]
    #[save(skip)]
    has_capacity_wire: bool,
    /// Those in service, by when they finish or their unit breaks down.
    #[state(hidden)]
    finishes: Heap<(Time, i64)>,
    /// The turns and slots of those whose service began at `last_start`, least urgent first.
    #[state(hidden)]
    just_begun: BinaryHeap<(Turn, usize)>,
    #[state(hidden, init = Time::NEVER)]
    last_start: Time,
    /// The capacity was set at this instant, and the services have yet to be fitted to it.
    #[state(hidden)]
    must_review: bool,
    #[state(hidden)]
    is_settling: bool,
    /// Those about to go out on `preempted`.
    #[state(hidden)]
    dismissed: Vec<T>,
    /// The work that each idle unit can still do before it breaks down. A new unit has no entry.
    #[state(hidden)]
    idle_up_times: Vec<Time>,
    /// When each repair ends, if the server does its own.
    #[state(hidden)]
    repairs: BinaryHeap<Reverse<Time>>,
    #[wires]
    wires: Wires,
    #[random]
    service_rng: RandomStream,
    #[random]
    patience_rng: RandomStream,
    #[random]
    up_rng: RandomStream,
    #[random]
    repair_rng: RandomStream,
    /// Everyone who arrived, admitted or not.
    #[stat]
    pub arrived: Counter,
    /// Services completed.
    #[stat]
    pub served: Counter,
    /// Those who began service after a wait.
    #[stat]
    pub waited: Counter,
    /// Those who found no place.
    #[stat]
    pub balks: Counter,
    /// Those who gave up.
    #[stat]
    pub reneges: Counter,
    /// Services interrupted.
    #[stat]
    pub preemptions: Counter,
    /// The time in the queue of each entity that has begun service. If services can be interrupted,
    /// this field gets the sum of an entity's waits when it leaves, and a report adds those still here.
    #[stat]
    pub wait: Tally,
    /// `wait` for each [`class`](Self::class).
    #[stat]
    pub wait_by_class: BTreeMap<Class, Tally>,
    /// `wait` for each index of `enter`.
    #[stat]
    pub wait_by_stage: BTreeMap<usize, Tally>,
    /// The number waiting.
    #[stat]
    pub queue: Level,
    /// The number in service.
    #[stat]
    pub busy: Level,
    /// The capacity.
    #[stat]
    pub on_duty: Level,
    /// The units that are finishing a service after their shift.
    #[stat]
    pub overtime: Level,
    /// `busy` out of `on_duty` plus `overtime`. Its mean is the share of that time that was worked.
    #[stat]
    pub utilisation: Utilisation,
    /// Breakdowns, if it has any.
    #[stat]
    pub failures: Option<Counter>,
    /// The number of units broken down, if it has breakdowns.
    #[stat]
    pub down: Option<Level>,
}

/// What becomes of an interrupted service. An entity that stays gets its old place in the queue.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// for (preemption, end) in [(Preemption::Resume, 20), (Preemption::Restart, 24)] {
///     let desk = Server::new(1, Dist::constant(10.0)).priority(|rank: &u8| *rank);
///     let mut sim = Simulation::new(desk.preemptive(preemption)).record_outputs();
///     sim.feed(0, |desk| desk.input.push(2))?;
///     sim.feed(4, |desk| desk.input.push(1))?;
///     sim.run()?;
///     assert_eq!(sim.outputs(|out| &out.output), [(Time::new(14), 1), (Time::new(end), 2)]);
/// }
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Preemption {
    /// Only the remaining work is done later.
    Resume,
    /// The whole of the same service time is needed again.
    Restart,
    /// The entity leaves by the port `preempted`.
    Leave,
}

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Job {
    /// The index at which it entered, unless it came by `input`.
    stage: Option<usize>,
    work: Time,
    /// What is left to do, as of `started`.
    work_left: Time,
    started: Time,
    earlier_waits: Time,
    #[cfg_attr(feature = "serde", serde(default))]
    was_interrupted: bool,
    /// The work that its unit can do before it breaks down, as of `started`.
    #[cfg_attr(feature = "serde", serde(default))]
    up_left: Option<Time>,
}

impl Job {
    /// A service that ends at the instant of a breakdown is complete.
    #[inline]
    fn ends_in_breakdown(&self) -> bool {
        self.up_left.is_some_and(|up_left| up_left < self.work_left)
    }
}

impl<T> Server<T> {
    /// `units` serve at once, with times drawn from `service`.
    #[must_use]
    pub fn new(units: usize, service: Dist) -> Self {
        Self::build(Duration::Sampled(service), units)
    }

    /// As [`new`](Self::new), with each time worked out from the entity when it arrives.
    #[must_use]
    pub fn new_with<D: IntoTime>(
        units: usize,
        service: impl Fn(&T, &mut RandomStream) -> D + 'static,
    ) -> Self {
        Self::build(Duration::computed(service), units)
    }

    line_methods!();
    breakdown_methods!();

    /// An entity whose turn comes before that of one in service takes its unit. This needs
    /// [`priority`](Self::priority) or [`lifo`](Self::lifo).
    #[must_use]
    pub fn preemptive(mut self, preemption: Preemption) -> Self {
        self.line.terms.given.note("preemptive");
        Self { for_urgency: Some(preemption), ..self }
    }

    /// The number of units follows a table. That given to `new` holds until a row has begun.
    #[must_use]
    pub fn shifts(mut self, shifts: Timetable<usize>) -> Self {
        self.line.terms.given.note("shifts");
        Self { shifts: Some(shifts), ..self }
    }

    /// When the capacity drops, the least urgent services are interrupted. By default they finish.
    #[must_use]
    pub fn preempt_at_shift_end(mut self, preemption: Preemption) -> Self {
        self.line.terms.given.note("preempt_at_shift_end");
        Self { at_shift_end: Some(preemption), ..self }
    }

    /// Gives `enter[index]` its own service time and random streams. Any other index is served as
    /// `input` is.
    #[must_use]
    pub fn stage(mut self, index: usize, stage: Stage<T>) -> Self {
        if self.stages.0.insert(index, stage).is_some() {
            self.line.terms.given.note_twice("stage");
        }
        self
    }

    /// Also tallies the waits of each class.
    #[must_use]
    pub fn class<C: Into<Class>>(mut self, class: impl Fn(&T) -> C + 'static) -> Self {
        self.line.terms.given.note("class");
        Self { classify: classifier(class), ..self }
    }

    /// How many entities are in service now.
    #[must_use]
    pub fn in_service(&self) -> usize {
        self.finishes.len()
    }

    /// Every entity that is here now, in no particular order.
    pub fn entities(&self) -> impl Iterator<Item = &T> {
        self.line.entities().chain(&self.dismissed)
    }
}
