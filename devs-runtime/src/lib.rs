//! Discrete-event simulation in Parallel DEVS.
//!
//! A model is a struct marked [`#[atomic]`](atomic) that implements [`Atomic`], or several models
//! wired together by [`coupled!`]. The compiler checks every wire, and [`Simulation`] runs the result.
//!
//! ```
//! use devs_runtime::prelude::*;
//!
//! #[atomic]
//! struct Total {
//!     #[input] number: u64,
//!     #[state] sum: u64,
//! }
//!
//! impl Atomic for Total {
//!     fn external(&mut self, input: &mut Self::Inputs, _: &mut Cx) {
//!         self.sum += input.number.drain().sum::<u64>();
//!     }
//! }
//!
//! coupled! {
//!     struct Adder {
//!         counter: FunctionGenerator<u64> = FunctionGenerator::counter(0.1),
//!         total: Total = Total::new(),
//!     }
//!     wires {
//!         counter.output -> total.number;
//!     }
//! }
//!
//! let mut sim = Simulation::new(Adder::new());
//! sim.run_until(1)?;
//! assert_eq!(sim.model().total.sum, 55);
//! # Ok::<(), devs_runtime::Error>(())
//! ```
//!
//! Time is exact, and a run depends on nothing but the model's text and the seed. The manual is in
//! the repository's `docs` folder.

#![warn(unnameable_types)]

// The generators are written with the macros, whose output names this crate.
extern crate self as devs_runtime;

// Each layer uses only those before it: base, model, engine, run, library, tools.
mod base;
#[allow(missing_docs, unnameable_types, reason = "public for the macros alone")]
mod engine;
mod library;
mod model;
mod run;
mod tools;

#[cfg(feature = "continuous")]
pub use library::continuous;
pub use library::{blocks, generators, network, process};
pub use model::stats;
pub use run::realtime;
#[cfg(feature = "serde")]
pub use run::save;
#[cfg(feature = "csv")]
pub use tools::data;
pub use tools::observe;
#[cfg(feature = "study")]
pub use tools::study;

pub use base::error::{Error, ErrorKind};
pub use base::path::Path;
pub use base::random::{Dist, Mrg32k3a, ParseDistError, RandomStream, Uniforms};
#[cfg(feature = "fit")]
pub use base::random::{Fit, FitError, Fits};
pub use base::time::{IntoTime, Time, TimeError, Unit};
pub use base::time_or_dist::TimeOrDist;
/// Saves a struct that mixes state with parameters field by field, as a model is saved.
///
/// | Field | In a snapshot |
/// |---|---|
/// | `#[state] n: T` | It is saved and restored. `T` may be another such struct. |
/// | no attribute | It is compared, as a parameter is. It may be a closure. |
/// | `#[save(skip)] n: T` | It stays as `start` left it, unchecked. |
///
/// ```
/// #[derive(devs_runtime::SaveFields)]
/// struct Shelf<T> {
///     weigh: Box<dyn Fn(&T) -> f64>,
///     greatest_load: f64,
///     #[state] items: Vec<T>,
/// }
/// ```
///
/// It implements the trait `save::SaveFields`, and does nothing without the feature `serde`.
pub use devs_macros::SaveFields;
/// Makes a struct an atomic model. Its behaviour goes in `impl` [`Atomic`], which has an example.
///
/// | Field | Meaning |
/// |---|---|
/// | `#[input] x: T` | A port that receives: `input.x` is a [`Bag`]. |
/// | `#[output] y: T` | A port that sends: `out.y` is an [`Outbox`]. With `(required)`, sending where no wire leaves is an error. |
/// | `#[inout] link: T` | A port that does both. With `(sends = U)` it receives `T` and sends `U`. |
/// | a port of `[T]` | A port array: a [`BagArray`] or an [`OutboxArray`]. |
/// | `#[state] n: T` | State, starting at `Default` or at `(init = expr)`. With `(hidden)`, traces leave it out. |
/// | `#[setting] limit: T` | A parameter that `new` does not take, for a builder method to set. It starts at `Default`, or at `(expr)`. |
/// | `#[random] rng: RandomStream` | A [`RandomStream`]. `(key = expr)` stands in for the model's path. |
/// | `#[timers] t: Timers<K>` | Further deadlines: see [`Timers`]. With `(hidden)`, traces leave them out. |
/// | `#[stat] wait: Tally` | A statistic: see [`stats`]. |
/// | `#[wires] wires: Wires` | Which of its ports are wired: see [`Wires`]. |
/// | no attribute | An argument of the generated `new`. `init` and `key` may read it. |
///
/// `#[atomic(new = name)]` renames the constructor and makes it private. Put any `#[derive]` after
/// `#[atomic]`.
pub use devs_macros::atomic;
/// Declares a model made of other models and the wires between them.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// coupled! {
///     /// Bell `i` rings at time `i`.
///     struct Chimes(bells: usize) {
///         #[output] note: String,
///         bell: [SingleFire<usize>; bells] = |i| SingleFire::new(i, i),
///     }
///     wires {
///         bell[_].output.map(|i| format!("bell {i}")) -> self.note;
///     }
/// }
///
/// let mut sim = Simulation::new(Chimes::new(3)).record_outputs();
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.note)[2], (Time::new(2), "bell 2".to_owned()));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
///
/// The parameters are those of the generated `new`. Ports are declared as in [`#[atomic]`](atomic).
///
/// | Child | Meaning |
/// |---|---|
/// | `a: A = expr` | One model. |
/// | `a: [A; len] = \|i\| expr` | An array, of any run-time length. |
/// | `a: Named<A> = pairs` | An array whose members have keys: see [`Named`]. |
/// | `a: Option<Box<A>> = expr` | An optional or recursive child. |
/// | `a: Population<A> = \|key, m: T\| expr` | A [`Population`], whose members are added and removed by message. |
///
/// | Wire | Meaning |
/// |---|---|
/// | `a.y -> b.x;` | `b.x` gets its own copy of what `a.y` sends. |
/// | `self.x -> a.x;` `a.y -> self.y;` | Forwards the model's own input or output. |
/// | `a.link <-> b.link;` | Joins two `#[inout]` ports, exclusively. |
/// | `a[i].y[j] -> b[k].x[l];` | Picks members of arrays and ports of port arrays. |
/// | `a.y -> b[_].x;` `a[_].y -> b.x;` | Every member, on one side. |
/// | `a.y[@k] -> b[@k].x;` | The index that `a` sends to picks the member. |
/// | `a.y.map(\|m\| m.id) -> b.x;` | Converts each message. The closure captures nothing. |
/// | `a.y.filter(\|m\| m.is_urgent) -> b.x;` | Passes only some messages. A `map` may follow. |
/// | `a[@i].y.map(\|m\| (i, m.id)) -> b.x;` | The closures can read the sender's addresses. |
/// | `a.y[@k] -> b.x[@k];` | Forwards a whole port array. So does `<->`. |
///
/// `wires` is Rust that runs once, in `new`, so wires can stand inside `for` and `if`.
///
/// In place of the struct, two other items can list ports:
///
/// | Item | Meaning |
/// |---|---|
/// | `enum Name { ports, A(ModelA), B(ModelB) }` | A model that is one of these. Their ports are matched by name. |
/// | `trait Name { ports }` | Any model with these ports, as the bound of a generic child. |
pub use devs_macros::coupled;
pub use engine::Model;
pub use engine::drivers::{Named, Population};
pub use model::observer::Observer;
pub use model::port::{Bag, BagArray, Message, Outbox, OutboxArray, Recorded};
pub use model::{Atomic, Cx, Heap, PortWires, Ports, Standstill, Timers, Wires};
pub use rand;
pub use run::simulation::{Simulation, TakenOutputs};
pub use tools::diagram::Diagram;
pub use tools::observe::Trace;

/// What a model needs: `use devs_runtime::prelude::*;`
///
/// The [`blocks`] are left out, since modellers give their own models the same names.
pub mod prelude {
    pub use crate::generators::{
        BulkGenerator, ConstantGenerator, FunctionGenerator, RandomDelayGenerator,
        RandomNumberGenerator, SingleFire, TableGenerator,
    };
    pub use crate::network::{Channel, LossReason, Lost, Rewire, Switchboard, WiringError};
    #[cfg(feature = "serde")]
    pub use crate::save::Snapshot;
    pub use crate::stats::{Counter, Level, Tally};
    #[cfg(feature = "study")]
    pub use crate::study::{Study, parameters};
    pub use crate::{
        Atomic, Cx, Dist, IntoTime, Message, Model, Mrg32k3a, Named, RandomStream, Simulation,
        Time, Timers, Trace, atomic, coupled,
    };
    pub use rand::RngExt as _;
}

/// What the macros' output refers to. It changes without notice. Compile errors show its name.
#[doc(hidden)]
pub mod glue {
    pub use crate::__if_saving as if_saving;
    pub use crate::base::path::Keys;
    pub use crate::engine::agendas::Due;
    pub use crate::engine::checks::*;
    pub use crate::engine::drivers::{
        Action, VariantDriver, Variants, swap_ports, variant_changed,
    };
    pub use crate::engine::drivers::{
        Array, AtomicDriver, Child, ChildScheduler, CollectMode, Collected, Coordinator, Coupled,
        Few, Inbox, InputsOf, Many, NoteReceivers, Optional, OutputsOf, Population,
        PopulationRunner, Single, VisitChild, WithInboxes,
    };
    pub use crate::engine::drivers::{Named, NamedArray};
    pub use crate::engine::guards::Blame;
    pub use crate::engine::routing::*;
    pub use crate::engine::structure::{
        Address, Field, Inside, ListField, ListedRoute, Outline, Summary,
    };
    pub use crate::engine::structure::{Chosen, SharedPort};
    pub use crate::engine::wiring::*;
    pub use crate::engine::{Driver, Step, Visitor};
    pub use crate::library::process::glue::*;
    pub use crate::model::port::{Declared, Port, PortSet, Waiting};
    pub use crate::model::{AtomicFields, FieldView};
    #[cfg(feature = "serde")]
    pub use crate::save::glue::*;
    pub use crate::stats::{IsStatistic, StatisticView};
    pub use crate::{
        Atomic, Bag, BagArray, Cx, Message, Model, Observer, Outbox, OutboxArray, Path, Ports,
        RandomStream, Standstill, Time, Wires,
    };
    pub use std::boxed::Box;
    pub use std::vec::Vec;
}

/// The macros cannot see this crate's features, so they leave the choice to this.
#[doc(hidden)]
#[macro_export]
#[cfg(feature = "serde")]
macro_rules! __if_saving {
    ($($glue:tt)*) => { $($glue)* };
}

#[doc(hidden)]
#[macro_export]
#[cfg(not(feature = "serde"))]
macro_rules! __if_saving {
    ($($glue:tt)*) => {};
}
