//! A model's own reproducible random numbers.

use crate::Path;
use crate::base::path::Key;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{SeedableRng, TryRng};
use std::convert::Infallible;
use std::fmt::{self, Debug};

/// The type of a `#[random]` field: a [`rand`] generator (xoshiro256++).
///
/// Its numbers depend on the run's seed, the replication, the model's path and the field's name,
/// and on nothing else: adding or reordering other models does not disturb them.
///
/// Drawing from it before [`Atomic::start`](crate::Atomic::start) panics, since it has no seed yet.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// #[atomic]
/// struct Die {
///     #[state] face: u8,
///     #[random] rng: RandomStream,
/// }
///
/// impl Atomic for Die {
///     fn start(&mut self, _: &mut Cx) {
///         self.face = self.rng.random_range(1..=6);
///     }
/// }
///
/// let throw = |seed| {
///     let mut sim = Simulation::new(Die::new()).seed(seed);
///     sim.run().map(|()| sim.model().face)
/// };
/// assert_eq!(throw(7)?, throw(7)?);
/// assert!((1..=6).contains(&throw(8)?));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RandomStream {
    generator: Option<Xoshiro256PlusPlus>,
    origin: Origin,
    path_key: u64,
}

/// What a stream is derived from, beside the replication and the field's name.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Origin {
    /// The run's seed and the model's path.
    #[default]
    Path,
    /// The run's seed and the modeller's key.
    Key(u64),
    /// A seed of its own.
    Seed(u64),
}

impl RandomStream {
    /// Makes `seed` stand in for both the model's path and the run's seed. Replications still differ.
    ///
    /// # Panics
    ///
    /// If the run has begun.
    #[track_caller]
    pub fn set_seed(&mut self, seed: u64) {
        assert!(self.generator.is_none(), "a stream's seed must be set before the run begins");
        self.origin = Origin::Seed(seed);
    }

    /// A hash of the model's path alone: the same in every run, and different for each model.
    ///
    /// # Panics
    ///
    /// If the run has not begun.
    #[must_use]
    #[track_caller]
    pub fn path_key(&self) -> u64 {
        assert!(self.generator.is_some(), "a model has no path before the run starts");
        self.path_key
    }

    /// A further stream, for a model whose number of streams is known only at run time.
    ///
    /// It depends on `key` and on this stream's state, which is left as it is. Fork in
    /// [`start`](crate::Atomic::start), with a different key for each purpose.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// #[atomic]
    /// struct Market {
    ///     products: u64,
    ///     #[random] rng: RandomStream,
    ///     #[state] demands: Vec<RandomStream>,
    /// }
    ///
    /// impl Atomic for Market {
    ///     fn start(&mut self, _: &mut Cx) {
    ///         self.demands = (0..self.products).map(|product| self.rng.fork(product)).collect();
    ///     }
    /// }
    ///
    /// let demands = |products| {
    ///     let mut sim = Simulation::new(Market::new(products));
    ///     sim.run().map(|()| sim.into_model().demands)
    /// };
    /// let (two, five) = (demands(2)?, demands(5)?);
    /// assert_eq!(two, five[..2]);
    /// assert_ne!(two[0], two[1]);
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the run has not begun.
    #[must_use]
    pub fn fork(&self, key: u64) -> Self {
        let mut fork = self.clone();
        let Ok(word) = fork.try_next_u64();
        fork.generator = Some(Xoshiro256PlusPlus::seed_from_u64(absorb(word, key)));
        fork
    }

    /// The generator that goes on from here in a branch of the run. `None` before the run starts.
    #[cfg(feature = "serde")]
    pub(crate) fn generator_for_future(
        &self,
        seed: u64,
        replication: u64,
    ) -> Option<Xoshiro256PlusPlus> {
        self.generator.as_ref()?;
        let seed = if let Origin::Seed(own) = self.origin { own } else { seed };
        self.fork([4, seed, replication].into_iter().fold(0, absorb)).generator
    }

    /// A key counts as its `Debug` text, which is the same on every platform.
    pub(crate) fn keyed(key: &dyn Debug) -> Self {
        Self { origin: Origin::Key(absorb_text(0, &format!("{key:?}"))), ..Self::default() }
    }

    pub(crate) fn start(&mut self, seed: u64, replication: u64, path: &Path<'_>, field: &str) {
        self.path_key = path_key(path);
        let words = match self.origin {
            Origin::Path => [1, seed, self.path_key, replication],
            Origin::Key(key) => [2, seed, key, replication],
            Origin::Seed(seed) => [3, seed, 0, replication],
        };
        let key = absorb_text(words.into_iter().fold(0, absorb), field);
        self.generator = Some(Xoshiro256PlusPlus::seed_from_u64(key));
    }

    #[inline(always)]
    fn generator(&mut self) -> &mut Xoshiro256PlusPlus {
        self.generator.as_mut().expect("a `#[random]` field has no numbers before the run starts")
    }
}

/// A hash of the path that is fixed for all platforms and releases.
fn path_key(path: &Path<'_>) -> u64 {
    path.keys_upward().fold(0, |hash, (name, key)| {
        let hash = absorb_text(hash, name);
        match key {
            None => absorb(hash, 0),
            Some(Key::Number(number)) => absorb(hash, number.wrapping_add(1)),
            Some(Key::Name(key)) => absorb_text(absorb(hash, u64::MAX), key),
        }
    })
}

/// One round of splitmix64.
fn absorb(key: u64, word: u64) -> u64 {
    let mut z = (key ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15);
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

fn absorb_text(key: u64, text: &str) -> u64 {
    let word = |bytes: &[u8]| bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    text.as_bytes().chunks(8).map(word).fold(absorb(key, text.len() as u64), absorb)
}

impl TryRng for RandomStream {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.generator().try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.generator().try_next_u64()
    }

    #[inline]
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.generator().try_fill_bytes(bytes)
    }
}

impl Debug for RandomStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("RandomStream")
    }
}
