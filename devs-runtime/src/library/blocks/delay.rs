use crate::Heap;
use crate::library::queueing::{Duration, after};
use crate::prelude::*;
use slab::Slab;

/// Keeps any number of entities, each for its own time. They may overtake each other.
///
/// Entities come on `input` and leave on `output`, which is required.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(Delay::new_with(|days: &u32, _| *days)).record_outputs();
/// sim.feed(0, |ward| ward.input.push(9))?;
/// sim.feed(1, |ward| ward.input.push(2))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.output), [(Time::new(3), 2), (Time::new(9), 9)]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
pub struct Delay<T> {
    #[input]
    input: T,
    #[output(required)]
    output: T,
    time: Duration<T>,
    #[state(hidden)]
    entities: Slab<T>,
    /// Ties go in order of arrival.
    #[state(hidden)]
    ends: Heap<(Time, u64)>,
    #[state]
    entered: u64,
    #[random]
    rng: RandomStream,
    /// The number of entities here.
    #[stat]
    pub present: Level,
}

impl<T> Delay<T> {
    /// Draws each entity's time from `time`.
    #[must_use]
    pub fn new(time: Dist) -> Self {
        Self::build(Duration::Sampled(time))
    }

    /// Works each time out from the entity.
    #[must_use]
    pub fn new_with<D: IntoTime>(time: impl Fn(&T, &mut RandomStream) -> D + 'static) -> Self {
        Self::build(Duration::computed(time))
    }

    /// Every entity that is here now, in no particular order.
    pub fn entities(&self) -> impl Iterator<Item = &T> {
        self.entities.iter().map(|(_, entity)| entity)
    }
}

impl<T: Message> Atomic for Delay<T> {
    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        while let Some(slot) = self.ends.first_due(cx.now()) {
            self.ends.remove(slot);
            out.output.send(self.entities.remove(slot));
        }
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.present.set(self.entities.len(), cx);
        cx.hold_until(self.ends.next_time());
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for entity in input.input.drain() {
            let end = after(self.time.draw("delay", &entity, &mut self.rng, cx), cx);
            self.entered += 1;
            self.ends.insert((end, self.entered), self.entities.insert(entity));
        }
        self.internal(cx);
    }
}
