//! Random streams and distributions.

mod dist;
mod maths;
mod mrg32k3a;
mod stream;
mod uniforms;

pub use dist::{Dist, ParseDistError};
#[cfg(feature = "fit")]
pub use dist::{Fit, FitError, Fits};
#[cfg(feature = "serde")]
pub(crate) use mrg32k3a::MRG32K3A_SERDE_NAME;
pub use mrg32k3a::Mrg32k3a;
pub use stream::RandomStream;
pub use uniforms::Uniforms;
