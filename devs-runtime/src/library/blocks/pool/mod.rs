mod behaviour;
mod holders;

use super::class::{Classifier, classifier};
use super::{Class, Timetable};
use crate::library::queueing::{Duty, Line, TellWait, Units, WaitLimit, line_methods};
use crate::prelude::*;
use holders::Holders;
use std::collections::BTreeMap;

type UnitsEach<T> = Option<Box<dyn Fn(&T) -> usize>>;

/// Units that an entity seizes, keeps through other blocks, and releases: beds, pallets, tools.
///
/// | Port | |
/// |---|---|
/// | `seize: T`, `granted: T` | An entity waits for a unit, and goes on with it. `granted` is required. |
/// | `release: T`, `released: T` | An entity gives a unit back, and goes on. It is an error if it holds none. `released` is required. |
/// | `balked: T`, `reneged: T` | Those who found no place, and those who gave up. They hold nothing, and are counted, wired or not. |
/// | `preempted: T` | A copy of each holder that loses its units. The holder itself frees nothing when it comes to `release`. Required. |
///
/// An entity that seizes twice holds two units, and releases the older first. One that balks or
/// reneges elsewhere while it holds a unit must be wired to `release` too.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(Pool::new(1, |id: &u64| *id)).record_outputs();
/// sim.feed(0, |beds| beds.seize.push(7))?;
/// sim.feed(1, |beds| beds.seize.push(8))?;
/// sim.feed(5, |beds| beds.release.push(7))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.granted), [(Time::new(0), 7), (Time::new(5), 8)]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
pub struct Pool<T> {
    #[input]
    seize: T,
    #[input]
    release: T,
    #[output(required)]
    granted: T,
    #[output(required)]
    released: T,
    #[output]
    balked: T,
    #[output]
    reneged: T,
    #[output(required)]
    preempted: T,
    units: usize,
    id: Box<dyn Fn(&T) -> u64>,
    #[setting]
    units_each: UnitsEach<T>,
    #[setting]
    classify: Classifier<T>,
    #[setting]
    tell_wait: TellWait<T>,
    #[setting]
    wait_limit: WaitLimit,
    #[setting]
    shifts: Option<Timetable<usize>>,
    #[setting]
    preempts_for_urgency: bool,
    #[setting]
    preempts_at_shift_end: bool,
    /// As `stock` has it, for traces.
    #[state]
    in_use: usize,
    #[state(hidden, init = Units::new(units))]
    stock: Units,
    #[state]
    line: Line<T>,
    #[state(hidden)]
    holding: Holders<T>,
    /// The copies about to go out on `preempted`.
    #[state(hidden)]
    dispossessed: Vec<T>,
    #[state(hidden)]
    leaving_with_unit: Vec<T>,
    #[state(hidden)]
    leaving_without: Vec<T>,
    #[state(hidden)]
    is_settling: bool,
    #[random]
    patience_rng: RandomStream,
    /// Everyone who asked for a unit.
    #[stat]
    pub arrived: Counter,
    /// Requests granted.
    #[stat]
    pub grants: Counter,
    /// Those who found no place.
    #[stat]
    pub balks: Counter,
    /// Those who gave up.
    #[stat]
    pub reneges: Counter,
    /// The time from asking to each grant.
    #[stat]
    pub wait: Tally,
    /// `wait` for each [`class`](Self::class).
    #[stat]
    pub wait_by_class: BTreeMap<Class, Tally>,
    /// The number waiting.
    #[stat]
    pub queue: Level,
    /// The share of the units that are held.
    #[stat]
    pub utilisation: Level,
    /// Holders that lost their units, if any can.
    #[stat]
    pub preemptions: Option<Counter>,
    /// With shifts, the levels that a `Server` has. Its `utilisation` replaces the one above.
    #[stat]
    duty: Option<Duty>,
}

impl<T> Pool<T> {
    /// A pool of `units`, at least one. `id` tells which entity is releasing, so it must differ
    /// between entities and stay the same for each.
    #[must_use]
    pub fn new(units: usize, id: impl Fn(&T) -> u64 + 'static) -> Self {
        Self::build(units, Box::new(id))
    }

    line_methods!();

    /// Each entity seizes and releases `units(entity)` units at once. One that must wait for them
    /// holds up those behind it.
    #[must_use]
    pub fn units_each(mut self, units: impl Fn(&T) -> usize + 'static) -> Self {
        self.line.terms.given.note("units_each");
        Self { units_each: Some(Box::new(units)), ..self }
    }

    /// An entity whose turn comes before that of a holder takes its units. This needs
    /// [`priority`](Self::priority) or [`lifo`](Self::lifo).
    #[must_use]
    pub fn preemptive(self) -> Self {
        Self { preempts_for_urgency: true, preemptions: Some(Counter::default()), ..self }
    }

    /// The number of units follows a table. That given to `new` holds until a row has begun.
    #[must_use]
    pub fn shifts(mut self, shifts: Timetable<usize>) -> Self {
        self.line.terms.given.note("shifts");
        Self { shifts: Some(shifts), duty: Some(Duty::default()), ..self }
    }

    /// When the number of units drops, the least urgent holders lose theirs. By default they keep them.
    #[must_use]
    pub fn preempt_at_shift_end(self) -> Self {
        Self { preempts_at_shift_end: true, preemptions: Some(Counter::default()), ..self }
    }

    /// Also tallies the waits of each class.
    #[must_use]
    pub fn class<C: Into<Class>>(mut self, class: impl Fn(&T) -> C + 'static) -> Self {
        self.line.terms.given.note("class");
        Self { classify: classifier(class), ..self }
    }

    /// How many units are held now.
    #[must_use]
    pub fn in_use(&self) -> usize {
        self.in_use
    }

    /// Every entity that is here now, in no particular order. Holders are elsewhere.
    pub fn entities(&self) -> impl Iterator<Item = &T> {
        self.line.entities().chain(&self.leaving_with_unit).chain(&self.leaving_without)
    }
}
