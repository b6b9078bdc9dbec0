//! Scenarios times replications, on every core or on a cluster. It needs the feature `study`.
//!
//! Declare the [`parameters!`], give [`Study::new`] a function from them to a model, and call
//! [`main`](Study::main) for a whole program or [`run`](Study::run) for the [`Results`].
//!
//! ```
//! use devs_runtime::prelude::*;
//!
//! #[atomic]
//! struct Dice {
//!     sides: u32,
//!     #[random] rng: RandomStream,
//!     #[stat] face: Tally,
//! }
//!
//! impl Atomic for Dice {
//!     fn start(&mut self, cx: &mut Cx) {
//!         cx.hold(1);
//!     }
//!
//!     fn internal(&mut self, cx: &mut Cx) {
//!         self.face.record(self.rng.random_range(1..=self.sides));
//!         cx.hold(1);
//!     }
//! }
//!
//! parameters! {
//!     /// Compares dice.
//!     struct Game {
//!         /// The sides of a die.
//!         sides: u32 = "6,20",
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     Study::new(|game: Game| Dice::new(game.sides)).until(1000).show(["face.mean"]).main()
//! }
//! ```

mod catalogue;
mod console;
mod derived;
mod error;
mod estimate;
mod execute;
mod flags;
mod folder;
mod format_1;
mod inputs;
mod interrupt;
mod journal;
mod list;
mod logs;
mod manifest;
mod memo;
mod names;
mod outline;
mod page;
#[allow(missing_docs, reason = "public for the macro alone")]
mod parameters;
mod periods;
mod plan;
mod precision;
mod program;
mod progress;
mod ratio;
mod record;
mod remarks;
mod repeat;
mod replication;
mod results;
mod runner;
mod scenario;
mod search;
mod share;
mod sheets;
mod shelf;
mod stored;
mod table;
mod trace;
mod warm_up;
mod workers;

#[doc(inline)]
pub use crate::__parameters as parameters;
pub use error::StudyError;
pub use estimate::Estimate;
pub(crate) use inputs::note_input;
pub use parameters::Parameters;
#[doc(hidden)]
pub use parameters::{Declaration, Value};
pub use precision::Precision;
pub use results::Results;
pub use scenario::Scenario;

use crate::{IntoTime, Model, Time, Unit};
use plan::Plan;
use replication::Simulate;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fmt::Display;
use std::path::PathBuf;
use std::process::ExitCode;

/// A model to run for several values of its parameters, several times each.
///
/// Replication r draws from the same streams in every scenario, and the results do not depend on
/// the number of threads or machines. Under [`main`](Self::main), the settings made here are the
/// defaults of the flags.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// parameters! {
///     struct Plan {
///         period: u32 = "2,5",
///     }
/// }
///
/// coupled! {
///     struct Line(plan: Plan) {
///         press: ConstantGenerator<()> = ConstantGenerator::new((), plan.period),
///         store: Sink<()> = Sink::new(),
///     }
///     wires {
///         press.output -> store.input;
///     }
/// }
///
/// let results = Study::new(Line::new).until(100).replications(3).run()?;
/// let made = results.scenarios().iter().map(|one| one.estimate("store.arrived.count").mean());
/// assert_eq!(Vec::from_iter(made), [Some(50.0), Some(20.0)]);
/// # Ok::<(), devs_runtime::study::StudyError>(())
/// ```
#[must_use]
pub struct Study<'a> {
    simulate: Box<Simulate<'a>>,
    plan: Plan,
    derived: BTreeMap<String, Box<derived::Formula<'a>>>,
    threads: Option<usize>,
    out: Option<PathBuf>,
    shown: Vec<String>,
    unit: Option<Unit>,
    is_logged: bool,
    /// The name of the program, if the study is one.
    program: Option<String>,
    /// The first setting that was refused, kept until there is a `Result` to put it in.
    mistake: Option<StudyError>,
}

impl<'a> Study<'a> {
    /// A study of the models that `build` makes. Each is made on the thread that runs it, so it
    /// need not be `Send`.
    pub fn new<P: Parameters, M: Model>(build: impl Fn(P) -> M + Sync + 'a) -> Self {
        Self::try_new(move |parameters| Ok::<_, Infallible>(build(parameters)))
    }

    /// As [`new`](Self::new), for a `build` that can fail, as when it reads a file.
    pub fn try_new<P: Parameters, M: Model, E: Display>(
        build: impl Fn(P) -> Result<M, E> + Sync + 'a,
    ) -> Self {
        let (simulate, plan) = (replication::simulator(build), Plan::new::<P>());
        Self {
            simulate,
            plan,
            derived: BTreeMap::new(),
            threads: None,
            out: None,
            shown: Vec::new(),
            unit: None,
            is_logged: false,
            program: None,
            mistake: None,
        }
    }

    /// Gives a parameter these values in place of its default. Every combination of the
    /// parameters' values is a scenario.
    ///
    /// With the model of [`Study`]:
    ///
    /// ```
    /// # use devs_runtime::blocks::*;
    /// # use devs_runtime::prelude::*;
    /// # parameters! {
    /// #     struct Plan {
    /// #         period: u32 = "2,5",
    /// #     }
    /// # }
    /// # coupled! {
    /// #     struct Line(plan: Plan) {
    /// #         press: ConstantGenerator<()> = ConstantGenerator::new((), plan.period),
    /// #         store: Sink<()> = Sink::new(),
    /// #     }
    /// #     wires {
    /// #         press.output -> store.input;
    /// #     }
    /// # }
    /// let results = Study::new(Line::new).sweep("period", [1, 4, 10]).until(100).run()?;
    /// let last = &results.scenarios()[2];
    /// assert_eq!(Vec::from_iter(last.parameters()), [("period", "10")]);
    /// # Ok::<(), devs_runtime::study::StudyError>(())
    /// ```
    pub fn sweep(mut self, parameter: &str, values: impl IntoIterator<Item: Display>) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        let outcome = self.plan.sweep(parameter, values);
        self.mistake = self.mistake.or(outcome.err());
        self
    }

    /// Ends each replication at `time`, which includes the warm-up. Without this, a replication
    /// lasts until nothing is due or a model stops it.
    pub fn until(mut self, time: impl IntoTime) -> Self {
        self.plan.until = self.time("run length", time);
        self
    }

    /// Sets the [warm-up](crate::Simulation::warm_up) of each replication. The default is none.
    pub fn warm_up(mut self, time: impl IntoTime) -> Self {
        self.plan.warm_up = warm_up::WarmUp::Given(self.time("warm-up", time));
        self
    }

    /// Sets the number of replications of each scenario. The default is 10.
    pub fn replications(mut self, replications: u64) -> Self {
        self.plan.replications = replications;
        self
    }

    /// Adds replications until `statistic` is this precise in every scenario. Values that are all
    /// equal never are, since a rare event may not have happened yet.
    pub fn precision(mut self, statistic: &str, precision: Precision) -> Self {
        self.plan.precisions.insert(statistic.to_owned(), precision);
        self
    }

    /// Sets where a [`precision`](Self::precision) or a [search](Self::minimise) is given up. The default is 1,000.
    pub fn max_replications(mut self, replications: u64) -> Self {
        self.plan.max_replications = replications;
        self
    }

    /// Sets the seed. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = seed;
        self
    }

    /// Sets [`Simulation::max_members`](crate::Simulation::max_members) for each replication.
    pub fn max_members(mut self, members: usize) -> Self {
        self.plan.max_members = Some(members);
        self
    }

    /// Sets [`Simulation::max_steps_per_instant`](crate::Simulation::max_steps_per_instant) for
    /// each replication.
    pub fn max_steps_per_instant(mut self, steps: u64) -> Self {
        self.plan.max_steps_per_instant = Some(steps);
        self
    }

    /// Sets the number of threads. The default is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Keeps each replication in `folder` as it finishes, and writes the CSV files and
    /// `report.html` there. An unfinished study is continued. Replications of a finished one, or of
    /// another program or other input files, are run again, and a difference is an error.
    pub fn out(mut self, folder: impl Into<PathBuf>) -> Self {
        self.out = Some(folder.into());
        self
    }

    /// Chooses the statistics in the printed table. The default is every `mean`, the `count` of
    /// every counter, every share within a limit, and whatever is derived. The files always hold everything.
    ///
    /// In a pattern such as `ward[*].wait.mean`, a `*` stands for any text.
    pub fn show(mut self, statistics: impl IntoIterator<Item: Into<String>>) -> Self {
        self.shown = statistics.into_iter().map(Into::into).collect();
        self
    }

    /// Says what a time of 1 is, for the report and for traces. It changes no result.
    pub fn unit(mut self, unit: Unit) -> Self {
        self.unit = Some(unit);
        self
    }

    /// Runs the whole study in this process.
    ///
    /// # Errors
    ///
    /// If a setting is wrong, a replication fails or panics, or the folder cannot be used.
    pub fn run(&self) -> Result<Results, StudyError> {
        let execute::Finished { results, .. } = self.execute(workers::Surroundings {
            share: share::Share::WHOLE,
            inputs: &inputs::Inputs::new(&self.plan),
            bar: &indicatif::ProgressBar::hidden(),
            interruption: &Default::default(),
            on_failure: &|_| {},
            on_note: &|_| {},
        })?;
        self.check_shown(&results).map(|()| results)
    }

    /// Is the whole program: reads the flags, runs the study with any other tasks that share its
    /// folder, and prints the table. Return its value from `main`.
    #[must_use = "return this from `main`, so that a failed study fails the program"]
    pub fn main(self) -> ExitCode {
        program::main(self)
    }

    fn time(&mut self, what: &str, time: impl IntoTime) -> Time {
        time.try_into_delay().unwrap_or_else(|error| {
            self.mistake.get_or_insert(StudyError::new(format!("invalid {what}: {error}")));
            Time::ZERO
        })
    }

    /// The statistics and patterns that the study's settings name.
    fn named(&self) -> impl Iterator<Item = &String> {
        self.shown.iter().chain(self.plan.precisions.keys()).chain(self.plan.goal_statistics())
    }

    fn check_shown(&self, results: &Results) -> Result<(), StudyError> {
        self.shown.iter().try_for_each(|name| results.catalogue().check(name))
    }

    fn check(&self) -> Result<(), StudyError> {
        if self.threads == Some(0) {
            return Err(StudyError::new("a study needs at least one thread"));
        }
        self.mistake.clone().map_or_else(|| self.plan.check(), Err)?;
        self.check_ratios()?;
        self.plan.check_periods()?;
        self.plan.check_auto_warm_up()?;
        self.check_logs()
    }
}
