use super::cadence::Cadence;
use crate::library::next_output::{next_output_method, next_output_upgrade};
use crate::prelude::*;

/// The most numbers that go in one bag, which the default budget of a step can deliver.
const LARGEST_BAG: u64 = 15_000_000;

/// Answers each request for `n` with the next `n` numbers, counting from 0.
///
/// | Port | |
/// |---|---|
/// | `input: u64` | A request. Its first number goes at once, or after those that remain. |
/// | `dt: Time` | A new spacing. The pending output moves to the later of now and the last output plus `dt`. |
/// | `output: u64` | The numbers, `dt` apart. With a `dt` of 0 they go in one bag, of at most 15 million. |
///
/// ```
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(BulkGenerator::new(0.5)).record_outputs();
/// sim.feed(3, |input| input.input.push(2))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.output), [(Time::new(3), 0), (Time::new(3.5), 1)]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
#[derive(Clone, Debug)]
pub struct BulkGenerator {
    #[input]
    input: u64,
    #[input]
    dt: Time,
    #[output]
    output: u64,
    #[save(as_state)]
    spacing: Cadence,
    #[state]
    sent: u64,
    #[state]
    requested: u64,
    #[state(hidden, init = Time::NEVER)]
    next_output: Time,
}

impl BulkGenerator {
    /// `dt` must not be negative.
    #[must_use]
    pub fn new(dt: impl IntoTime) -> Self {
        Self::build(Cadence::every(dt).allowing_zero())
    }

    /// How many items have been sent so far.
    #[must_use]
    pub fn sent(&self) -> u64 {
        self.sent
    }

    /// The time between outputs, as last set.
    #[must_use]
    pub fn dt(&self) -> Time {
        self.spacing.dt()
    }

    /// How many numbers have been asked for and not yet sent.
    #[must_use]
    pub fn remaining(&self) -> u64 {
        self.requested - self.sent
    }

    next_output_method!();
}

impl Atomic for BulkGenerator {
    next_output_upgrade!();

    fn start(&mut self, cx: &mut Cx) {
        self.spacing.check(cx);
        self.next_output = cx.deadline();
    }

    #[inline]
    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        let end = if self.spacing.dt() == Time::ZERO { self.requested } else { self.sent + 1 };
        out.output.extend(self.sent..end);
        self.sent = end;
    }

    #[inline]
    fn internal(&mut self, cx: &mut Cx) {
        if self.sent < self.requested {
            self.spacing.after_output(cx);
        }
        self.next_output = cx.deadline();
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        let was_idle = self.sent == self.requested;
        self.spacing.retime(&input.dt, cx);
        match input.input.drain().try_fold(self.requested, u64::checked_add) {
            Some(requested) => self.requested = requested,
            None => return cx.fail("the requests add up to more numbers than a u64 can count"),
        }
        let remaining = self.requested - self.sent;
        if remaining > LARGEST_BAG && self.spacing.dt() == Time::ZERO {
            cx.fail(format_args!(
                "{remaining} numbers in one bag is over the limit of {LARGEST_BAG}"
            ));
        } else if remaining == 0 {
            cx.passivate();
        } else if was_idle {
            cx.hold(0);
        }
        self.next_output = cx.deadline();
    }
}
