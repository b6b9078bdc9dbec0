//! What a distribution draws from.

/// A source of uniform numbers for [`Dist::sample`](super::Dist::sample).
///
/// Every [`rand::Rng`] is one, and so is [`Mrg32k3a`](super::Mrg32k3a).
///
/// ```
/// use devs_runtime::{Dist, Mrg32k3a, Uniforms};
///
/// /// Mirrors another source, for antithetic variates.
/// struct Mirrored(Mrg32k3a);
///
/// impl Uniforms for Mirrored {
///     fn uniform(&mut self) -> f64 {
///         1.0 - self.0.uniform()
///     }
///
///     fn wants_inversion(&self) -> bool {
///         true
///     }
/// }
///
/// let noise = Dist::normal(0.0, 1.0);
/// let sample = noise.sample(&mut Mrg32k3a::default());
/// let mirrored = noise.sample(&mut Mirrored(Mrg32k3a::default()));
/// assert!((sample + mirrored).abs() < 1e-12);
/// ```
pub trait Uniforms {
    /// The next number, strictly between 0 and 1.
    fn uniform(&mut self) -> f64;

    /// Whether every sample must be the quantile of exactly one uniform.
    ///
    /// That keeps paired runs in step, and is slower for some distributions. A source whose
    /// numbers are not independent, such as a fixed list, should say `true`: a rejection method
    /// might never accept them.
    fn wants_inversion(&self) -> bool {
        false
    }
}

impl<R: rand::Rng + ?Sized> Uniforms for R {
    #[inline]
    fn uniform(&mut self) -> f64 {
        // The midpoints of 2^52 equal cells: both `u` and `1 - u` are exact, and neither is 0.
        let from_one_to_two = f64::from_bits(1f64.to_bits() | (self.next_u64() >> 12));
        from_one_to_two - (1.0 - f64::EPSILON / 2.0)
    }
}
