//! Where the two random generators get their numbers.

use crate::SaveFields;
use crate::prelude::*;

/// A distribution, drawn from the model's own stream unless an RngStream is given.
#[derive(Clone, Debug, SaveFields)]
pub(super) struct Sampler {
    dist: Dist,
    #[state]
    rng_stream: Option<Box<Mrg32k3a>>,
}

impl Sampler {
    pub fn new(dist: Dist) -> Self {
        Self { dist, rng_stream: None }
    }

    pub fn use_seed(&mut self, seed: u64, own: &mut RandomStream) {
        self.rng_stream = None;
        own.set_seed(seed);
    }

    pub fn use_stream(&mut self, stream: Mrg32k3a) {
        self.rng_stream = Some(Box::new(stream));
    }

    /// Identical replications would make confidence intervals falsely narrow.
    pub fn start(&mut self, cx: &Cx) {
        if let Some(stream) = &mut self.rng_stream {
            **stream = stream.substream(cx.replication());
        }
    }

    #[inline]
    pub fn sample(&mut self, own: &mut RandomStream) -> f64 {
        match &mut self.rng_stream {
            None => self.dist.sample(own),
            Some(stream) => self.dist.sample(&mut **stream),
        }
    }

    pub fn dist(&self) -> &Dist {
        &self.dist
    }
}
