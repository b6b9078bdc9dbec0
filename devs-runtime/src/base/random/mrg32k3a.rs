//! L'Ecuyer's combined multiple recursive generator, with the jumps of RngStreams.

use super::Uniforms;
use std::array;

const STREAM_LENGTH_LOG2: u32 = 127;
const SUBSTREAM_LENGTH_LOG2: u32 = 76;

/// RngStreams multiplies by this. Dividing by the modulus plus one rounds differently.
const TO_UNIT_INTERVAL: f64 = 2.328306549295728e-10;

const FIRST: Recurrence =
    Recurrence { modulus: 4_294_967_087, multipliers: [-810_728, 1_403_580, 0] };
const SECOND: Recurrence =
    Recurrence { modulus: 4_294_944_443, multipliers: [-1_370_589, 0, 527_612] };

/// L'Ecuyer's MRG32k3a, with the streams and substreams of RngStreams, bit for bit.
///
/// Every [`Dist`](super::Dist) samples from it by inversion, one uniform per sample.
///
/// ```
/// use devs_runtime::{Dist, Mrg32k3a};
///
/// let mut source = Mrg32k3a::default().stream(2).substream(1);
/// assert_eq!(Dist::default().sample(&mut source), 0.38963153679933393);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mrg32k3a {
    first: Words,
    second: Words,
}

impl Mrg32k3a {
    /// Starts from `seed`, laid out as in [`state`](Self::state).
    ///
    /// # Panics
    ///
    /// Unless the first three words are below 4294967087 and not all zero, and the last three are
    /// below 4294944443 and not all zero.
    #[track_caller]
    pub fn new(seed: [u32; 6]) -> Self {
        match Self::checked(seed) {
            Ok(generator) => generator,
            Err(cause) => panic!("Mrg32k3a::new: {cause}"),
        }
    }

    /// A generator `n` streams of 2^127 numbers ahead of this one's present state.
    #[must_use = "this returns a new generator and leaves the old one where it is"]
    pub fn stream(&self, n: u64) -> Self {
        self.jump(n, STREAM_LENGTH_LOG2)
    }

    /// A generator `n` substreams of 2^76 numbers ahead of this one's present state.
    #[must_use = "this returns a new generator and leaves the old one where it is"]
    pub fn substream(&self, n: u64) -> Self {
        self.jump(n, SUBSTREAM_LENGTH_LOG2)
    }

    /// The three words of the first recurrence, then those of the second, each oldest first.
    pub fn state(&self) -> [u32; 6] {
        let ([a, b, c], [d, e, f]) = (self.first, self.second);
        [a, b, c, d, e, f]
    }

    fn checked([a, b, c, d, e, f]: [u32; 6]) -> Result<Self, String> {
        Ok(Self {
            first: FIRST.checked("first", [a, b, c])?,
            second: SECOND.checked("last", [d, e, f])?,
        })
    }

    fn jump(&self, count: u64, length_log2: u32) -> Self {
        Self {
            first: FIRST.jump(self.first, count, length_log2),
            second: SECOND.jump(self.second, count, length_log2),
        }
    }
}

impl Default for Mrg32k3a {
    /// The seed that RngStreams starts with: 12345 six times.
    fn default() -> Self {
        Self::new([12345; 6])
    }
}

impl Uniforms for Mrg32k3a {
    #[inline]
    fn uniform(&mut self) -> f64 {
        self.first = FIRST.step(self.first);
        self.second = SECOND.step(self.second);
        let difference = i64::from(self.first[2]) - i64::from(self.second[2]);
        let wrap = if difference > 0 { 0 } else { FIRST.modulus };
        (difference + i64::from(wrap)) as f64 * TO_UNIT_INTERVAL
    }

    fn wants_inversion(&self) -> bool {
        true
    }
}

/// The last three values of a recurrence, oldest first.
type Words = [u32; 3];

/// A linear map of `Words`, as the images of the three unit vectors.
type Matrix = [Words; 3];

struct Recurrence {
    modulus: u32,
    multipliers: [i64; 3],
}

impl Recurrence {
    fn checked(&self, which: &str, words: Words) -> Result<Words, String> {
        let modulus = self.modulus;
        if words.iter().any(|&word| word >= modulus) {
            Err(format!("the {which} three words must be below {modulus}, but are {words:?}"))
        } else if words == [0; 3] {
            Err(format!("the {which} three words must not all be zero"))
        } else {
            Ok(words)
        }
    }

    #[inline]
    fn step(&self, words: Words) -> Words {
        let term = |i: usize| self.multipliers[i] * i64::from(words[i]);
        let next = (term(0) + term(1) + term(2)).rem_euclid(self.modulus.into());
        [words[1], words[2], next as u32]
    }

    /// Takes `count * 2^length_log2` steps by repeated squaring.
    fn jump(&self, mut words: Words, mut count: u64, length_log2: u32) -> Words {
        let one_step = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|unit| self.step(unit));
        let mut leap = (0..length_log2).fold(one_step, |leap, _| self.square(leap));
        while count > 0 {
            if count & 1 == 1 {
                words = self.apply(leap, words);
            }
            leap = self.square(leap);
            count >>= 1;
        }
        words
    }

    fn square(&self, matrix: Matrix) -> Matrix {
        matrix.map(|column| self.apply(matrix, column))
    }

    fn apply(&self, matrix: Matrix, words: Words) -> Words {
        let modulus = u64::from(self.modulus);
        array::from_fn(|row| {
            let term = |i: usize| u64::from(matrix[i][row]) * u64::from(words[i]) % modulus;
            ((term(0) + term(1) + term(2)) % modulus) as u32
        })
    }
}

/// The name by which a generator can be found among other serialised values.
#[cfg(feature = "serde")]
pub(crate) const MRG32K3A_SERDE_NAME: &str = "DevsMrg32k3a";

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct DevsMrg32k3a(u32, u32, u32, u32, u32, u32);

/// As its [`state`](Mrg32k3a::state).
#[cfg(feature = "serde")]
impl serde::Serialize for Mrg32k3a {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [a, b, c, d, e, f] = self.state();
        DevsMrg32k3a(a, b, c, d, e, f).serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Mrg32k3a {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let DevsMrg32k3a(a, b, c, d, e, f) = DevsMrg32k3a::deserialize(deserializer)?;
        Self::checked([a, b, c, d, e, f]).map_err(|cause| {
            serde::de::Error::custom(format_args!("this is not a state of MRG32k3a: {cause}"))
        })
    }
}
