use crate::TimeError;
use crate::library::next_output::{next_output_method, next_output_upgrade};
use crate::prelude::*;

/// Sends one item on `output`, once.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(SingleFire::new("alarm", 7.5)).record_outputs();
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.output), [(Time::new(7.5), "alarm")]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
#[derive(Clone, Debug)]
pub struct SingleFire<T> {
    #[output]
    output: T,
    time: Result<Time, TimeError>,
    #[state]
    item: Option<T>,
    #[state(hidden, init = Time::NEVER)]
    next_output: Time,
}

impl<T> SingleFire<T> {
    /// Sends `item` at the absolute `time`.
    #[must_use]
    pub fn new(item: T, time: impl IntoTime) -> Self {
        Self { item: Some(item), ..Self::build(time.try_into_delay()) }
    }

    /// The item, until it is sent.
    #[must_use]
    pub fn value(&self) -> Option<&T> {
        self.item.as_ref()
    }

    next_output_method!();
}

impl<T: Message> Atomic for SingleFire<T> {
    next_output_upgrade!();

    fn start(&mut self, cx: &mut Cx) {
        let time = cx.check_setting("time", self.time);
        cx.hold(time);
        self.next_output = cx.deadline();
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.output.extend(self.item.take());
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.next_output = cx.deadline();
    }
}
