//! Standard normal samples by Marsaglia and Tsang's ziggurat: three times as fast as inversion.

use crate::base::random::Uniforms;
use libm::{erfc, exp, log, sqrt};
use std::f64::consts::{FRAC_PI_2, SQRT_2};
use std::sync::LazyLock;

const LAYERS: usize = 256;

/// Where the tail must start for 256 layers of equal area to end at the peak.
const TAIL_START: f64 = 3.654152885361009;

/// Layer `i` is a rectangle as wide as edge `i`, from that edge's height up to the next one's.
/// Layer 0 is widened to hold the area of the tail.
static EDGES: LazyLock<[Edge; LAYERS + 1]> = LazyLock::new(|| {
    let base = density(TAIL_START);
    let area = TAIL_START * base + sqrt(FRAC_PI_2) * erfc(TAIL_START / SQRT_2);
    let mut edges = [Edge { x: 0.0, height: 1.0 }; LAYERS + 1];
    edges[0] = Edge { x: area / base, height: 0.0 };
    edges[1] = Edge { x: TAIL_START, height: base };
    for i in 2..LAYERS {
        let height = edges[i - 1].height + area / edges[i - 1].x;
        edges[i] = Edge { x: sqrt(-2.0 * log(height)), height };
    }
    edges
});

#[derive(Clone, Copy)]
struct Edge {
    x: f64,
    height: f64,
}

#[inline]
pub(super) fn sample<U: Uniforms + ?Sized>(source: &mut U) -> f64 {
    let edges = &*EDGES;
    loop {
        // One uniform gives both the layer and the place across it.
        let scaled = source.uniform() * LAYERS as f64;
        let layer = scaled as u8;
        let (lower, upper) = (&edges[usize::from(layer)], &edges[usize::from(layer) + 1]);
        let x = (2.0 * (scaled - f64::from(layer)) - 1.0) * lower.x;
        if x.abs() < upper.x {
            return x;
        }
        if layer == 0 {
            return sample_tail(source).copysign(x);
        }
        if lower.height + (upper.height - lower.height) * source.uniform() < density(x) {
            return x;
        }
    }
}

#[cold]
fn sample_tail<U: Uniforms + ?Sized>(source: &mut U) -> f64 {
    loop {
        let beyond = -log(source.uniform()) / TAIL_START;
        if beyond * beyond < -2.0 * log(source.uniform()) {
            return TAIL_START + beyond;
        }
    }
}

/// Scaled to a peak of 1.
fn density(x: f64) -> f64 {
    exp(-0.5 * x * x)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    #[test]
    fn the_top_layer_has_the_area_of_the_rest() {
        let area = |i: usize| EDGES[i].x * (EDGES[i + 1].height - EDGES[i].height);
        assert!((area(LAYERS - 1) / area(0) - 1.0).abs() < 1e-11);
    }

    /// Too few samples land in the tail for a fit of the whole distribution to see it.
    #[test]
    fn the_tail_has_the_mean_of_a_truncated_normal() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mean = (0..100_000).map(|_| sample_tail(&mut rng)).sum::<f64>() / 1e5;
        let expected = density(TAIL_START) / (sqrt(FRAC_PI_2) * erfc(TAIL_START / SQRT_2));
        assert!((mean - expected).abs() < 0.003, "{mean}, expected {expected}");
    }
}
