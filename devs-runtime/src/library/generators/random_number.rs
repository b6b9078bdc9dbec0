use super::cadence::Cadence;
use super::sampler::Sampler;
use crate::library::next_output::{next_output_method, next_output_upgrade};
use crate::prelude::*;

/// Sends a random number at `dt`, `2 dt`, and so on.
///
/// | Port | |
/// |---|---|
/// | `dt: Time` | A new period. The pending output moves to the later of now and the last output plus `dt`. |
/// | `output: f64` | The numbers. |
///
/// ```
/// use devs_runtime::prelude::*;
///
/// let noise = RandomNumberGenerator::new(Dist::uniform(2.0, 5.0), 0.25);
/// let mut sim = Simulation::new(noise).record_outputs();
/// sim.run_until(10)?;
/// assert!(sim.outputs(|out| &out.output).iter().all(|(_, x)| (2.0..5.0).contains(x)));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
#[derive(Clone, Debug)]
pub struct RandomNumberGenerator {
    #[input]
    dt: Time,
    #[output]
    output: f64,
    #[save(as_state)]
    numbers: Sampler,
    #[save(as_state)]
    period: Cadence,
    #[random]
    rng: RandomStream,
    #[state(hidden, init = Time::NEVER)]
    next_output: Time,
}

impl RandomNumberGenerator {
    /// `dt` must be positive.
    #[must_use]
    pub fn new(dist: Dist, dt: impl IntoTime) -> Self {
        Self::build(Sampler::new(dist), Cadence::every(dt))
    }

    /// Moves the first output to `time`.
    #[must_use]
    pub fn first_at(mut self, time: impl IntoTime) -> Self {
        self.period.first_at(time);
        self
    }

    /// Makes `seed` stand in for the generator's path and the run's seed. Replications still differ.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.numbers.use_seed(seed, &mut self.rng);
        self
    }

    /// Draws from one of L'Ecuyer's RngStreams. Replication `r` takes its substream `r`.
    #[must_use]
    pub fn stream(mut self, stream: Mrg32k3a) -> Self {
        self.numbers.use_stream(stream);
        self
    }

    /// The time between outputs, as last set.
    #[must_use]
    pub fn dt(&self) -> Time {
        self.period.dt()
    }

    /// The distribution of the numbers.
    #[must_use]
    pub fn dist(&self) -> &Dist {
        self.numbers.dist()
    }

    next_output_method!();
}

impl Atomic for RandomNumberGenerator {
    next_output_upgrade!();

    fn start(&mut self, cx: &mut Cx) {
        self.numbers.start(cx);
        self.period.start(cx);
        self.next_output = cx.deadline();
    }

    #[inline]
    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.output.send(self.numbers.sample(&mut self.rng));
    }

    #[inline]
    fn internal(&mut self, cx: &mut Cx) {
        self.period.after_output(cx);
        self.next_output = cx.deadline();
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.period.retime(&input.dt, cx);
        self.next_output = cx.deadline();
    }
}
