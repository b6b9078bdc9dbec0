use super::sampler::Sampler;
use crate::library::next_output::{next_output_method, next_output_upgrade};
use crate::library::source::{MakeItem, source_methods};
use crate::prelude::*;
use crate::{SaveFields, TimeError};

/// Sends numbered items with random gaps between them: the usual source of arrivals.
///
/// | Port | |
/// |---|---|
/// | `halt: bool` | `true` freezes the remaining gap, and `false` resumes it. |
/// | `output: T` | 0, 1, 2 and so on, or what [`map`](Self::map) makes of them. The first is at time 0. |
///
/// ```
/// use devs_runtime::prelude::*;
///
/// #[derive(Clone, Debug)]
/// struct Patient { arrived: Time, urgent: bool }
///
/// let arrivals = RandomDelayGenerator::new(Dist::exponential_mean(6.0))
///     .first_after_gap()
///     .limit(100)
///     .map_with(|_, now, rng| Patient { arrived: now, urgent: rng.random_bool(0.2) });
/// let mut sim = Simulation::new(arrivals).record_outputs();
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.output).len(), 100);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
pub struct RandomDelayGenerator<T = u64> {
    #[input]
    halt: bool,
    #[output]
    output: T,
    #[save(as_state)]
    settings: Settings,
    make_item: MakeItem<T>,
    #[state]
    sent: u64,
    /// What is left of the gap while halted.
    #[state]
    frozen: Option<Time>,
    #[random]
    gap_rng: RandomStream,
    #[random]
    item_rng: RandomStream,
    #[state(hidden, init = Time::NEVER)]
    next_output: Time,
}

#[derive(SaveFields)]
struct Settings {
    #[state]
    gaps: Sampler,
    /// `None` for a first item after one gap.
    first: Option<Result<Time, TimeError>>,
    limit: u64,
    /// `None` until the path gives it.
    base: Option<u64>,
}

source_methods!(RandomDelayGenerator);

impl RandomDelayGenerator {
    /// Draws the gaps from `dist`. A negative draw is an error.
    #[must_use]
    pub fn new(dist: Dist) -> Self {
        let (gaps, first) = (Sampler::new(dist), Some(Ok(Time::ZERO)));
        Self::build(
            Settings { gaps, first, limit: u64::MAX, base: Some(0) },
            Box::new(|number, _, _| number),
        )
    }

    fn making<T>(self, item: MakeItem<T>) -> RandomDelayGenerator<T> {
        let Self { settings, gap_rng, item_rng, .. } = self;
        RandomDelayGenerator { gap_rng, item_rng, ..RandomDelayGenerator::build(settings, item) }
    }
}

impl<T> RandomDelayGenerator<T> {
    /// Sends the first item at `time`.
    #[must_use]
    pub fn first_at(mut self, time: impl IntoTime) -> Self {
        self.settings.first = Some(time.try_into_delay());
        self
    }

    /// Sends the first item after one gap, as a Poisson process does.
    #[must_use]
    pub fn first_after_gap(mut self) -> Self {
        self.settings.first = None;
        self
    }

    /// Counts from `number`.
    #[must_use]
    pub fn base(mut self, number: u64) -> Self {
        self.settings.base = Some(number);
        self
    }

    /// Counts from a number below 2^63 that is a hash of the generator's path, so that the items of
    /// different generators can be told apart.
    #[must_use]
    pub fn unique_base(mut self) -> Self {
        self.settings.base = None;
        self
    }

    /// Makes `seed` stand in for the generator's path and the run's seed. Replications still differ.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.gaps.use_seed(seed, &mut self.gap_rng);
        self.item_rng.set_seed(seed);
        self
    }

    /// Draws the gaps from one of L'Ecuyer's RngStreams. Replication `r` takes its substream `r`.
    #[must_use]
    pub fn stream(mut self, stream: Mrg32k3a) -> Self {
        self.settings.gaps.use_stream(stream);
        self
    }

    fn set_limit(&mut self, count: u64) {
        self.settings.limit = count;
    }

    #[inline]
    fn next_number(&self) -> Option<u64> {
        self.settings.base?.checked_add(self.sent)
    }

    #[inline]
    fn hold_for_gap(&mut self, cx: &mut Cx) {
        if self.sent < self.settings.limit {
            cx.hold(self.settings.gaps.sample(&mut self.gap_rng));
            if self.next_number().is_none() {
                cx.fail("the numbers have passed the largest u64; choose a smaller base");
            }
        }
    }

    /// The distribution of the gaps.
    #[must_use]
    pub fn dist(&self) -> &Dist {
        self.settings.gaps.dist()
    }

    /// Whether `halt` has frozen it.
    #[must_use]
    pub fn is_halted(&self) -> bool {
        self.frozen.is_some()
    }

    next_output_method!();
}

impl<T: Message> Atomic for RandomDelayGenerator<T> {
    next_output_upgrade!();

    fn start(&mut self, cx: &mut Cx) {
        self.settings.gaps.start(cx);
        self.settings.base.get_or_insert(self.gap_rng.path_key() / 2);
        match self.settings.first.map(|first| cx.check_setting("first_at", first)) {
            Some(first) if self.settings.limit > 0 => cx.hold(first),
            _ => self.hold_for_gap(cx),
        }
        self.next_output = cx.deadline();
    }

    #[inline]
    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        if let Some(number) = self.next_number() {
            out.output.send((self.make_item)(number, cx.now(), &mut self.item_rng));
        }
    }

    #[inline]
    fn internal(&mut self, cx: &mut Cx) {
        self.sent += 1;
        self.hold_for_gap(cx);
        self.next_output = cx.deadline();
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        if input.halt.last() == Some(&true) {
            self.frozen.get_or_insert(cx.remaining());
            cx.passivate();
        } else if let Some(gap) = self.frozen.take() {
            cx.hold(gap);
        }
        self.next_output = cx.deadline();
    }
}
