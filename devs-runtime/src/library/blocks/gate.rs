use crate::Wires;
use crate::library::queueing::{Given, WaitLimit, apply_wait_limit};
use crate::prelude::*;
use crate::stats::Reporter;

/// Holds entities while it is closed, and lets them all through, in order, when it opens.
///
/// | Port | |
/// |---|---|
/// | `input: T`, `output: T` | `output` is required. |
/// | `open: bool` | Opens or closes the gate, before the entities that come in the same step. |
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(Gate::closed()).record_outputs();
/// sim.feed(7, |doors| doors.input.push("early bird"))?;
/// sim.feed(9, |doors| doors.open.push(true))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.output), [(Time::new(9), "early bird")]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
pub struct Gate<T> {
    #[input]
    input: T,
    #[input]
    open: bool,
    #[output(required)]
    output: T,
    #[state]
    is_open: bool,
    /// Each with its time of arrival.
    #[state]
    held: Vec<(Time, T)>,
    #[setting]
    wait_limit: WaitLimit,
    #[state(hidden)]
    #[save(skip)]
    given: Given,
    #[wires]
    wires: Wires,
    /// The time that each entity was held, 0 included.
    #[stat]
    pub wait: Tally,
    /// The number held.
    #[stat]
    pub queue: Level,
}

impl<T> Gate<T> {
    /// A gate that is open at first.
    #[must_use]
    pub fn opened() -> Self {
        Self { is_open: true, ..Self::build() }
    }

    /// A gate that is closed at first.
    #[must_use]
    pub fn closed() -> Self {
        Self::build()
    }

    /// Also reports `wait.within.count` and `wait.within.share`, for the waits of at most `limit`.
    #[must_use]
    pub fn wait_limit(mut self, limit: impl IntoTime) -> Self {
        self.given.note("wait_limit");
        Self { wait_limit: Some(limit.try_into_delay()), ..self }
    }

    /// The entities that are here now, oldest first.
    pub fn entities(&self) -> impl Iterator<Item = &T> {
        self.held.iter().map(|(_, entity)| entity)
    }
}

impl<T: Message> Atomic for Gate<T> {
    const VERSION: u32 = 1;

    fn start(&mut self, cx: &mut Cx) {
        self.given.check(cx);
        apply_wait_limit(self.wait_limit, &mut self.wait, cx);
        if !self.is_open && !self.wires.input("open").is_wired() {
            cx.fail("it is closed and nothing could ever open it, so wire `open`");
        }
    }

    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        for (since, entity) in self.held.drain(..) {
            self.wait.record(cx.now() - since);
            out.output.send(entity);
        }
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.is_open = input.open.last().copied().unwrap_or(self.is_open);
        self.held.extend(input.input.drain().map(|entity| (cx.now(), entity)));
        self.queue.set(if self.is_open { 0 } else { self.held.len() }, cx);
        if self.is_open && !self.held.is_empty() {
            cx.hold(0);
        }
    }

    fn add_to_report(&self, report: &mut Reporter<'_>) {
        let began = self.held.iter().map(|(since, _)| (*since, 1));
        report.unfinished("wait", "still waiting", began, "queue");
    }
}
