//! Models written as sequences of steps, in `async` code.
//!
//! A struct marked [`#[process]`](process) is an atomic model, so it is wired, nested, traced and
//! studied like any other. Its behaviour is [`Process::run`] and the processes that this spawns.
//!
//! ```
//! use devs_runtime::prelude::*;
//! use devs_runtime::process::*;
//!
//! #[process]
//! struct CarWash {
//!     #[input] arrive: char,
//!     #[output] leave: char,
//!     bays: Resource,
//! }
//!
//! impl Process for CarWash {
//!     async fn run(&self) {
//!         loop {
//!             let car = self.arrive.next().await;
//!             self.spawn(async move |wash| {
//!                 let _bay = wash.bays.acquire().await;
//!                 wash.wait(5).await;
//!                 wash.leave.send(car);
//!             });
//!         }
//!     }
//! }
//!
//! let mut sim = Simulation::new(CarWash::new(Resource::new(1))).record_outputs();
//! sim.feed(0, |wash| wash.arrive.push('a'))?;
//! sim.feed(1, |wash| wash.arrive.push('b'))?;
//! sim.run()?;
//! assert_eq!(sim.outputs(|out| &out.leave), [(Time::new(5), 'a'), (Time::new(10), 'b')]);
//! assert_eq!(sim.report().get("bays.wait.mean"), Some(2.0));
//! # Ok::<(), devs_runtime::Error>(())
//! ```

mod behaviour;
mod combine;
mod condition;
mod fields;
#[allow(missing_docs, reason = "public for the macros alone")]
mod handle;
mod in_turn;
#[cfg(feature = "study")]
mod log;
mod ports;
mod resource;
mod runtime;
mod signal;
mod stock;
mod store;
mod task;
mod timer;

pub use crate::blocks::Timetable;
pub use behaviour::Process;
pub use combine::{all, all_of, first, first_of};
/// Makes a struct a model whose behaviour is `async` code, in `impl` [`Process`].
///
/// | Field | Its type in the model | |
/// |---|---|---|
/// | `#[input] x: T` | [`Input<T>`] | Messages are kept until a process reads them. |
/// | `#[output] y: T` | [`Output<T>`] | With `(required)`, sending where no wire leaves is an error. |
/// | `#[inout] link: T` | [`InOut<T, T>`] | With `(sends = U)` it receives `T` and sends `U`. |
/// | a port of `[T]` | The same, of `(usize, T)` | Each message has its index. |
/// | `#[state] n: T` | [`State<T>`] | It starts at `Default` or at `(init = expr)`. With `(hidden)`, traces leave it out. |
/// | `#[stat] wait: Tally` | [`Stat<Tally>`] | A statistic. |
/// | `#[random] rng: RandomStream` | [`Random`] | `(key = expr)` stands in for the model's path. |
/// | no attribute | As written | An argument of the generated `new`. |
/// | `#[setting(expr)] a: T` | As written | It starts at `expr`, which may read the arguments, or at `Default`. |
///
/// A [`Resource`], [`Stock`], [`Store`] or [`Signal`] is an argument or a setting. It may be inside
/// a `Vec`, an array, an `Option` or a `BTreeMap`.
pub use devs_macros::process;
pub use fields::{Random, Stat, State};
/// Which of the two futures given to [`first`] has won, with its result.
pub use futures_util::future::Either::{self, Left, Right};
pub use ports::{InOut, Input, Output};
pub use resource::{Claim, Request, Resource, Team, together};
pub use signal::Signal;
pub use stock::Stock;
pub use store::{Put, Store};
pub use task::Task;
pub use timer::{Interrupted, Timeout, Timer, Work};

/// What the output of `#[process]` refers to.
pub(crate) mod glue {
    pub use super::handle::{
        Attach, AttachNothing, Facilities, Handle, ProcessFields, ShownInProcess,
    };
    pub use super::runtime::Executor;
    pub use super::{InOut, Input, Output, Process, Random, Stat, State};
    pub use std::rc::Rc;
}
