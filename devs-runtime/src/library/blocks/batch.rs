use crate::TimeError;
use crate::library::queueing::{Given, after};
use crate::prelude::*;
use std::mem;

/// Gathers entities from `input`, and sends them as one `Vec<T>` on `output`, which is required.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(Batch::new(2).timeout(10)).record_outputs();
/// for (time, parcel) in [(0, 'a'), (1, 'b'), (2, 'c')] {
///     sim.feed(time, |van| van.input.push(parcel))?;
/// }
/// sim.run()?;
/// let loads = [(Time::new(1), vec!['a', 'b']), (Time::new(12), vec!['c'])];
/// assert_eq!(sim.outputs(|out| &out.output), loads);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
pub struct Batch<T> {
    #[input]
    input: T,
    #[output(required)]
    output: Vec<T>,
    full_size: usize,
    timeout: Result<Time, TimeError>,
    #[state(hidden)]
    #[save(skip)]
    given: Given,
    #[state]
    gathered: Vec<T>,
    #[state(hidden)]
    full: Vec<Vec<T>>,
    #[state(hidden, init = Time::NEVER)]
    deadline: Time,
    /// The size of each batch sent.
    #[stat]
    pub size: Tally,
    /// The number gathered so far.
    #[stat]
    pub queue: Level,
}

impl<T> Batch<T> {
    /// Sends a batch as soon as it has `size` members, at least one.
    #[must_use]
    pub fn new(size: usize) -> Self {
        Self::build(size, Ok(Time::NEVER))
    }

    /// Sends a smaller batch once its first member has waited this long. An entity that arrives
    /// at that instant starts the next batch.
    #[must_use]
    pub fn timeout(mut self, timeout: impl IntoTime) -> Self {
        self.given.note("timeout");
        Self { timeout: timeout.try_into_interval(), ..self }
    }

    /// Every entity that is here now, oldest first.
    pub fn entities(&self) -> impl Iterator<Item = &T> {
        self.full.iter().flatten().chain(&self.gathered)
    }

    fn close_batch(&mut self) {
        self.size.record(self.gathered.len());
        self.full.push(mem::take(&mut self.gathered));
        self.deadline = Time::NEVER;
    }
}

impl<T: Message> Atomic for Batch<T> {
    fn start(&mut self, cx: &mut Cx) {
        self.given.check(cx);
        cx.check_setting("timeout", self.timeout);
        if self.full_size == 0 {
            cx.fail("invalid batch size: it must be positive, and is 0");
        }
    }

    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        if self.deadline == cx.now() {
            self.close_batch();
        }
        out.output.extend(self.full.drain(..));
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.queue.set(self.gathered.len(), cx);
        cx.hold_until(if self.full.is_empty() { self.deadline } else { cx.now() });
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for entity in input.input.drain() {
            if self.gathered.is_empty() {
                self.deadline = after(self.timeout.unwrap_or(Time::NEVER), cx);
            }
            self.gathered.push(entity);
            if self.gathered.len() == self.full_size {
                self.close_batch();
            }
        }
        self.internal(cx);
    }
}
