use crate::prelude::*;

/// Keeps everything that comes on `input`, with its time. It is for tests: it grows with the run.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(Collector::new());
/// sim.feed(2, |collector| collector.input.push("ping"))?;
/// sim.run()?;
/// assert_eq!(sim.model().items, [(Time::new(2), "ping")]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic]
pub struct Collector<T> {
    #[input]
    input: T,
    /// Each `(time, message)`, those in the warm-up included.
    #[state(hidden)]
    pub items: Vec<(Time, T)>,
    /// The messages that came.
    #[stat]
    pub arrived: Counter,
}

impl<T: Message> Atomic for Collector<T> {
    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.arrived.add(input.input.len() as u64);
        self.items.extend(input.input.drain().map(|item| (cx.now(), item)));
    }
}
