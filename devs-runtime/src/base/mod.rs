//! Time, random numbers, paths and errors. This layer knows nothing of models.

pub mod error;
pub mod hint;
pub mod nesting;
pub mod panic;
pub mod path;
pub mod random;
#[cfg(feature = "serde")]
pub mod saved;
pub mod time;
pub mod time_or_dist;
#[cfg(any(feature = "serde", feature = "study"))]
pub mod whole_file;
pub mod wording;
