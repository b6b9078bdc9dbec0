use super::cadence::Cadence;
use crate::library::next_output::{next_output_method, next_output_upgrade};
use crate::prelude::*;

/// Sends the same value at `dt`, `2 dt`, and so on.
///
/// | Port | |
/// |---|---|
/// | `value: T` | A new value. The schedule stays as it is. |
/// | `dt: Time` | A new period. The pending output moves to the later of now and the last output plus `dt`. |
/// | `output: T` | The value. |
///
/// ```
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(ConstantGenerator::new('x', 5).first_at(1)).record_outputs();
/// sim.run_until(10)?;
/// assert_eq!(sim.outputs(|out| &out.output), [(Time::new(1), 'x'), (Time::new(6), 'x')]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
#[derive(Clone, Debug)]
pub struct ConstantGenerator<T> {
    #[input]
    value: T,
    #[input]
    dt: Time,
    #[output]
    output: T,
    #[save(as_state)]
    item: T,
    #[save(as_state)]
    period: Cadence,
    #[state(hidden, init = Time::NEVER)]
    next_output: Time,
}

impl<T> ConstantGenerator<T> {
    /// `dt` must be positive.
    #[must_use]
    pub fn new(value: T, dt: impl IntoTime) -> Self {
        Self::build(value, Cadence::every(dt))
    }

    /// Moves the first output to `time`.
    #[must_use]
    pub fn first_at(mut self, time: impl IntoTime) -> Self {
        self.period.first_at(time);
        self
    }

    /// The time between outputs, as last set.
    #[must_use]
    pub fn dt(&self) -> Time {
        self.period.dt()
    }

    /// The value that it sends, as last set.
    #[must_use]
    pub fn value(&self) -> &T {
        &self.item
    }

    next_output_method!();
}

/// Sends the type's default, such as 0, every 1.
impl<T: Default> Default for ConstantGenerator<T> {
    fn default() -> Self {
        Self::new(T::default(), 1)
    }
}

impl<T: Message> Atomic for ConstantGenerator<T> {
    next_output_upgrade!();

    fn start(&mut self, cx: &mut Cx) {
        self.period.start(cx);
        self.next_output = cx.deadline();
    }

    #[inline]
    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.output.send(self.item.clone());
    }

    #[inline]
    fn internal(&mut self, cx: &mut Cx) {
        self.period.after_output(cx);
        self.next_output = cx.deadline();
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        if let Some(value) = input.value.drain().next_back() {
            self.item = value;
        }
        self.period.retime(&input.dt, cx);
        self.next_output = cx.deadline();
    }
}
