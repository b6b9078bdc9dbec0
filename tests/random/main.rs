//! Distributions and generators, against outside tools, closed forms and their stated limits.

mod changes;
mod extremes;
mod fits;
mod mrg32k3a;
mod parameters;
mod quantiles;
mod samples;
mod text;

use devs_runtime::rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

const NEXT_TO_ONE: f64 = 1f64.next_down();

fn rng() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(1)
}
