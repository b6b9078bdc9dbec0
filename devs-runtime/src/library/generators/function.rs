use super::cadence::Cadence;
use crate::library::next_output::{next_output_method, next_output_upgrade};
use crate::prelude::*;

type Successor<T> = Box<dyn FnMut(&T, Time) -> T>;

/// Sends a sequence in which each value is a function of the one before.
///
/// | Port | |
/// |---|---|
/// | `dt: Time` | A new period. The pending output moves to the later of now and the last output plus `dt`. |
/// | `output: T` | The values, the first at time 0. |
///
/// ```
/// use devs_runtime::prelude::*;
///
/// let doubling = FunctionGenerator::new(1, 10, |previous, _now| previous * 2);
/// let mut sim = Simulation::new(doubling).record_outputs();
/// sim.run_until(20)?;
/// assert_eq!(sim.outputs(|out| &out.output).last(), Some(&(Time::new(20), 4)));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
pub struct FunctionGenerator<T> {
    #[input]
    dt: Time,
    #[output]
    output: T,
    #[save(as_state)]
    latest: T,
    successor: Successor<T>,
    #[save(as_state)]
    period: Cadence,
    #[state]
    sent: u64,
    #[state(hidden, init = Time::NEVER)]
    next_output: Time,
}

impl<T> FunctionGenerator<T> {
    /// Sends `initial` at 0, then `next(&previous, time of sending)` every `dt`, which must be positive.
    #[must_use]
    pub fn new(initial: T, dt: impl IntoTime, next: impl FnMut(&T, Time) -> T + 'static) -> Self {
        let mut period = Cadence::every(dt);
        period.first_at(0);
        Self::build(initial, Box::new(next), period)
    }

    /// How many items have been sent so far.
    #[must_use]
    pub fn sent(&self) -> u64 {
        self.sent
    }

    /// The time between outputs, as last set.
    #[must_use]
    pub fn dt(&self) -> Time {
        self.period.dt()
    }

    /// The value last sent, or the initial one.
    #[must_use]
    pub fn value(&self) -> &T {
        &self.latest
    }

    next_output_method!();
}

impl FunctionGenerator<u64> {
    /// Sends 0, 1, 2 and so on, `dt` apart.
    #[must_use]
    pub fn counter(dt: impl IntoTime) -> Self {
        Self::new(0, dt, |previous, _| previous + 1)
    }
}

impl<T: Message> Atomic for FunctionGenerator<T> {
    next_output_upgrade!();

    fn start(&mut self, cx: &mut Cx) {
        self.period.start(cx);
        self.next_output = cx.deadline();
    }

    #[inline]
    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        if self.sent > 0 {
            self.latest = (self.successor)(&self.latest, cx.now());
        }
        out.output.send(self.latest.clone());
    }

    #[inline]
    fn internal(&mut self, cx: &mut Cx) {
        self.sent += 1;
        self.period.after_output(cx);
        self.next_output = cx.deadline();
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.period.retime(&input.dt, cx);
        self.next_output = cx.deadline();
    }
}
