//! A child declared as `a: Population<A>`.
//!
//! The members lie in the order in which they joined, so that they take a step as those of an
//! array do. One that is removed keeps its place, idle, until the population is next compacted.

mod census;
mod changes;
mod directory;
mod mail;
mod runner;

pub(crate) use census::Reporting;
pub use runner::PopulationRunner;

use crate::Time;
use crate::stats::{Level, Pooled};
use directory::Directory;
use mail::{KeyedRequests, PopulationMail, UnkeyedRequests};
use std::cell::RefCell;
use std::fmt::{self, Debug};
use std::rc::Rc;

/// A child of a [`coupled!`](crate::coupled) model whose members come and go during a run.
///
/// It is declared as `Population<M>`, and its closure builds an `M` from a key and a message `T`.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// #[atomic]
/// struct Candle {
///     #[output] burnt_out: (),
///     hours: u32,
/// }
///
/// impl Atomic for Candle {
///     fn start(&mut self, cx: &mut Cx) {
///         cx.hold(self.hours);
///     }
///
///     fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
///         out.burnt_out.send(());
///     }
/// }
///
/// coupled! {
///     struct Chapel {
///         #[input] light: u32,
///         candle: Population<Candle> = |_, hours: u32| Candle::new(hours),
///     }
///     wires {
///         self.light -> candle.add;
///         candle[@key].burnt_out -> candle.remove[@key];
///     }
/// }
///
/// let mut sim = Simulation::new(Chapel::new());
/// sim.feed(0, |input| input.light.push(2))?;
/// sim.feed(1, |input| input.light.push(8))?;
/// sim.run_until(4)?;
/// let candles = &sim.model().candle;
/// assert_eq!((candles.len(), candles.get(1).unwrap().hours), (1, 8));
/// assert_eq!(sim.report().get("candle.size.mean"), Some(1.25));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
pub struct Population<M, T> {
    pub(crate) build: Box<dyn Fn(usize, T) -> M>,
    /// These three are by place.
    pub(crate) models: Vec<M>,
    keys: Vec<u64>,
    pub(crate) origins: Vec<Option<Origin<T>>>,
    /// Shared with the wires, which look up addresses while the models are lent out.
    pub(crate) directory: Rc<RefCell<Directory>>,
    pub(crate) size: Level,
    /// The statistics of the members that are gone.
    pub(crate) gone: Pooled,
}

/// How a living member began.
pub(crate) struct Origin<T> {
    pub time: Time,
    /// A restored run builds the member from this again.
    #[cfg(feature = "serde")]
    pub message: T,
    #[cfg(not(feature = "serde"))]
    pub message: std::marker::PhantomData<T>,
}

impl<M, T> Population<M, T> {
    #[doc(hidden)]
    pub fn __new(build: impl Fn(usize, T) -> M + 'static) -> Self {
        let (models, keys, origins, directory, size, gone) = Default::default();
        Self { build: Box::new(build), models, keys, origins, directory, size, gone }
    }

    /// The number of living members.
    #[must_use]
    pub fn len(&self) -> usize {
        self.directory.borrow().places.len()
    }

    /// Whether no member is alive.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The living member with this key.
    #[must_use]
    pub fn get(&self, key: usize) -> Option<&M> {
        self.directory.borrow().places.get(&key).map(|&place| &self.models[place])
    }

    /// Each living member with its key, in the order in which they joined.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &M)> {
        self.living().map(|(place, _)| (self.key(place), &self.models[place]))
    }

    #[inline(always)]
    pub(crate) fn key(&self, place: usize) -> usize {
        self.keys[place] as usize
    }

    /// Each living member's place.
    pub(crate) fn living(&self) -> impl Iterator<Item = (usize, &Origin<T>)> {
        let origins = self.origins.iter().enumerate();
        origins.filter_map(|(place, origin)| Some((place, origin.as_ref()?)))
    }

    /// Builds a member in the next place.
    #[inline]
    pub(crate) fn push(&mut self, key: usize, time: Time, message: T)
    where
        T: Clone,
    {
        #[cfg(feature = "serde")]
        let origin = Origin { time, message: message.clone() };
        #[cfg(not(feature = "serde"))]
        let origin = Origin { time, message: std::marker::PhantomData };
        self.models.push((self.build)(key, message));
        self.directory.borrow_mut().places.insert(key, self.keys.len());
        self.keys.push(key as u64);
        self.origins.push(Some(origin));
    }
}

impl<M: Debug, T> Debug for Population<M, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
