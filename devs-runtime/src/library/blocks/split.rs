use crate::prelude::*;

/// Takes a `Vec<T>` on `input`, and at once sends its members on `output`, which is required.
///
/// To split anything else, convert it on the wire:
/// `orders.output.map(|order| order.items.clone()) -> split.input`.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(Split::new()).record_outputs();
/// sim.feed(3, |dock| dock.input.push(vec!['a', 'b']))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.output), [(Time::new(3), 'a'), (Time::new(3), 'b')]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic]
pub struct Split<T> {
    #[input]
    input: Vec<T>,
    #[output(required)]
    output: T,
    #[state]
    passing: Vec<T>,
    /// The size of each batch split.
    #[stat]
    pub size: Tally,
}

impl<T> Split<T> {
    /// The entities that are passing at this instant.
    pub fn entities(&self) -> impl Iterator<Item = &T> {
        self.passing.iter()
    }
}

impl<T: Message> Atomic for Split<T> {
    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.output.extend(self.passing.drain(..));
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for batch in input.input.drain() {
            self.size.record(batch.len());
            self.passing.extend(batch);
        }
        cx.hold(0);
    }
}
