use crate::prelude::*;

type Change<T> = Box<dyn FnMut(&mut T, Time, &mut RandomStream)>;

/// Changes each entity that comes on `input`, and at once sends it on `output`, which is required.
///
/// Unlike a `map` on a wire, it has the clock and a random stream at hand.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// #[derive(Clone, Debug)]
/// struct Patient { triaged: Time, level: u8 }
///
/// let triage = Assign::new(|patient: &mut Patient, now, rng| {
///     patient.triaged = now;
///     patient.level = rng.random_range(1..=5);
/// });
/// let mut sim = Simulation::new(triage).record_outputs();
/// sim.feed(4, |triage| triage.input.push(Patient { triaged: Time::NEVER, level: 0 }))?;
/// sim.run()?;
/// let (_, patient) = &sim.outputs(|out| &out.output)[0];
/// assert!(patient.triaged == Time::new(4) && patient.level > 0);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
pub struct Assign<T> {
    #[input]
    input: T,
    #[output(required)]
    output: T,
    change: Change<T>,
    #[state]
    passing: Vec<T>,
    #[random]
    rng: RandomStream,
}

impl<T> Assign<T> {
    /// Calls `change(entity, now, rng)` for each entity.
    #[must_use]
    pub fn new(change: impl FnMut(&mut T, Time, &mut RandomStream) + 'static) -> Self {
        Self::build(Box::new(change))
    }

    /// The entities that are passing at this instant.
    pub fn entities(&self) -> impl Iterator<Item = &T> {
        self.passing.iter()
    }
}

impl<T: Message> Atomic for Assign<T> {
    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.output.extend(self.passing.drain(..));
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for mut entity in input.input.drain() {
            (self.change)(&mut entity, cx.now(), &mut self.rng);
            self.passing.push(entity);
        }
        cx.hold(0);
    }
}
