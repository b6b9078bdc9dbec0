use crate::TimeError;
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
}

impl<T> SingleFire<T> {
    /// Sends `item` at the absolute `time`.
    #[must_use]
    pub fn new(item: T, time: impl IntoTime) -> Self {
        Self { item: Some(item), ..Self::build(time.try_into_delay()) }
    }
}

impl<T: Message> Atomic for SingleFire<T> {
    fn start(&mut self, cx: &mut Cx) {
        let time = cx.check_setting("time", self.time);
        cx.hold_until(time);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.output.extend(self.item.take());
    }
}
