mod behaviour;
mod stage;

pub use stage::Stage;
use stage::Stages;

use super::class::{Classifier, classifier};
use super::duration::Duration;
use super::heap::Heap;
use super::line::{Line, Turn, line_methods};
use crate::blocks::{Class, Timetable};
use crate::prelude::*;
use crate::stats::Utilisation;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A queue and a number of units that serve it.
///
/// | Port | |
/// |---|---|
/// | `input: T`, `output: T` | Entities arrive, and leave when served. `output` is required. |
/// | `enter: [T]`, `leave: [T]` | The same for [stages](Self::stage) that share the units: who enters at an index leaves at it. `leave` is required. |
/// | `capacity: usize` | A new number of units. It holds until the next message or shift. |
/// | `balked: T`, `reneged: T` | Those who found no place, and those who gave up. They are counted, wired or not. |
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
    service: Duration<T>,
    given_units: usize,
    #[state(init = given_units)]
    units: usize,
    #[state]
    line: Line<T, Job>,
    #[state(hidden)]
    stages: Stages<T>,
    #[state(hidden)]
    #[save(as_parameter)]
    classify: Classifier<T>,
    #[state(hidden)]
    #[save(as_parameter)]
    shifts: Option<Timetable<usize>>,
    #[state(hidden, init = Time::NEVER)]
    next_shift: Time,
    #[state(hidden)]
    #[save(as_parameter)]
    for_urgency: Option<Preemption>,
    #[state(hidden)]
    #[save(as_parameter)]
    at_shift_end: Option<Preemption>,
    /// Those in service, by when they finish.
    #[state(hidden)]
    finishes: Heap<(Time, i64)>,
    /// Those in service, least urgent first. It is kept only if there is pre-emption.
    #[state(hidden)]
    victims: Heap<Reverse<Turn>>,
    #[state(hidden, init = Time::NEVER)]
    last_start: Time,
    /// Kept for its allocation.
    #[state(hidden)]
    #[save(skip)]
    scratch: Vec<usize>,
    /// Something has happened that may overturn the grants made so far.
    #[state(hidden)]
    must_review: bool,
    #[state(hidden)]
    is_settling: bool,
    /// The busy and total units, as last given to the statistics.
    #[state(hidden)]
    recorded: Option<(usize, usize)>,
    #[random]
    service_rng: RandomStream,
    #[random]
    patience_rng: RandomStream,
    /// Everyone who arrived, admitted or not.
    #[stat]
    pub arrived: Counter,
    /// Services completed.
    #[stat]
    pub served: Counter,
    /// Those served who had to wait.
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
    /// The whole time in the queue of each entity served, recorded as it leaves.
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
    /// The units present: the capacity, and any that are finishing after their shift.
    #[stat]
    pub on_duty: Level,
    /// `busy` out of `on_duty`. Its mean is the share of the unit-time on duty that was worked.
    #[stat]
    pub utilisation: Utilisation,
}

/// What becomes of an interrupted service. Either way the entity gets its old place in the queue.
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

    /// An entity whose turn comes before that of one in service takes its unit. This needs
    /// [`priority`](Self::priority) or [`lifo`](Self::lifo).
    #[must_use]
    pub fn preemptive(self, preemption: Preemption) -> Self {
        Self { for_urgency: Some(preemption), ..self }
    }

    /// The number of units follows a table. That given to `new` holds until a row has begun.
    #[must_use]
    pub fn shifts(self, shifts: Timetable<usize>) -> Self {
        Self { shifts: Some(shifts), ..self }
    }

    /// When the capacity drops, the least urgent services are interrupted. By default they finish.
    #[must_use]
    pub fn preempt_at_shift_end(self, preemption: Preemption) -> Self {
        Self { at_shift_end: Some(preemption), ..self }
    }

    /// Gives `enter[index]` its own service time and random streams. Any other index is served as
    /// `input` is.
    #[must_use]
    pub fn stage(mut self, index: usize, stage: Stage<T>) -> Self {
        self.stages.0.insert(index, stage);
        self
    }

    /// Also tallies the waits of each class.
    #[must_use]
    pub fn class<C: Into<Class>>(self, class: impl Fn(&T) -> C + 'static) -> Self {
        Self { classify: classifier(class), ..self }
    }

    /// How many entities are in service now.
    #[must_use]
    pub fn in_service(&self) -> usize {
        self.finishes.len()
    }

    /// Every entity that is here now, in no particular order.
    pub fn entities(&self) -> impl Iterator<Item = &T> {
        self.line.entities()
    }
}
