//! Saving a simulation, and continuing it later or elsewhere.
//!
//! ```
//! use devs_runtime::prelude::*;
//!
//! let model = || FunctionGenerator::counter(10);
//! let mut sim = Simulation::new(model());
//! sim.run_until(25)?;
//! let snapshot = sim.snapshot()?;
//!
//! let mut sim = snapshot.restore(model())?.record_outputs();
//! sim.run_until(30)?;
//! assert_eq!(sim.outputs(|out| &out.output), [(Time::new(30), 3)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compare;
mod contents;
mod fields;
mod file;
mod future;
#[allow(missing_docs, reason = "public for the macros alone")]
mod parts;
#[allow(missing_docs, unnameable_types, reason = "public for the macros alone")]
mod population;
#[allow(missing_docs, unnameable_types, reason = "public for the macros alone")]
mod probe;
mod restorer;
mod saver;
mod wires;

pub use crate::base::saved::SaveError;
pub use crate::model::Earlier;
pub use fields::SaveFields;
pub use parts::Saveable;
pub use restorer::Restorer;
pub use saver::Saver;

#[doc(hidden)]
pub mod glue {
    pub use super::parts::{Fields, Part, Stored};
    pub use super::population::BuildsMember;
    pub use super::probe::{Probe, ShowFunction, StateProbe};
    pub use super::{Restorer, SaveFields, Saver};
}

pub(crate) use compare::check_fit;
pub(crate) use contents::{Contents, Record};
pub(crate) use future::Future;

use crate::{Simulation, Time};
use std::fmt;
use std::path::Path;

/// A simulation at one moment, from [`Simulation::snapshot`] or from a file.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("run.ron");
/// let mut sim = Simulation::new(FunctionGenerator::counter(10));
/// sim.run_until(25)?;
/// sim.snapshot()?.save(&path)?;
///
/// let later = Snapshot::load(&path)?.restore(FunctionGenerator::counter(10))?;
/// assert_eq!((later.now(), later.model().sent()), (Time::new(25), 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Snapshot(pub(crate) Contents);

impl Snapshot {
    /// Writes the file whole or not at all: a failure leaves an earlier file as it was.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let path = path.as_ref();
        file::write(path, &self.0)
            .map_err(|cause| SaveError::new(format!("cannot write {}: {cause}", path.display())))
    }

    /// Reads what [`save`](Self::save) wrote.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no snapshot, has a later format, or is truncated or corrupt.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        let path = path.as_ref();
        let contents = file::read(path)
            .map_err(|cause| SaveError::new(format!("cannot load {}: {cause}", path.display())));
        contents.map(Self)
    }

    /// The simulated time at which it was taken.
    #[must_use]
    pub fn time(&self) -> Time {
        self.0.now
    }

    /// Continues the saved run exactly, in `model`, which is freshly built as the saved one was.
    ///
    /// # Errors
    ///
    /// If `model` has other children, wires, fields or parameters than the saved one.
    pub fn restore<M: Saveable>(&self, model: M) -> Result<Simulation<M>, SaveError> {
        Simulation::restored(model, &self.0, None)
    }

    /// As [`restore`](Self::restore), with other random numbers from here on for each `seed` and
    /// `replication`. What was drawn before the snapshot, such as a pending delay, stands.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// let noise = || RandomNumberGenerator::new(Dist::default(), 1);
    /// let mut sim = Simulation::new(noise());
    /// sim.run_until(5)?;
    /// let snapshot = sim.snapshot()?;
    ///
    /// let mut futures = Vec::new();
    /// for replication in [0, 1, 0] {
    ///     let mut future = snapshot.branch(noise(), 7, replication)?.record_outputs();
    ///     future.run_until(10)?;
    ///     futures.push(future.outputs(|out| &out.output));
    /// }
    /// assert_ne!(futures[0], futures[1]);
    /// assert_eq!(futures[0], futures[2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`restore`](Self::restore).
    pub fn branch<M: Saveable>(
        &self,
        model: M,
        seed: u64,
        replication: u64,
    ) -> Result<Simulation<M>, SaveError> {
        Simulation::restored(model, &self.0, Some(Future { seed, replication }))
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("time", &self.time()).finish_non_exhaustive()
    }
}
