use super::{Credit, Handover};
use crate::Standstill;
use crate::prelude::*;
use std::collections::VecDeque;

/// A limited number of places between [`Machine`](super::Machine)s. Parts and machines take turns
/// in order of arrival. With no places, a part passes only when the next machine is free.
///
/// | Port | |
/// |---|---|
/// | `upstream[i]` | `machine.downstream <-> buffer.upstream[i]`, for each machine that fills it. |
/// | `downstream[i]` | `buffer.downstream[i] <-> machine.upstream`, for each machine that empties it. |
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// coupled! {
///     struct Shop {
///         saw: Machine<u64> = Machine::new(Dist::constant(1.0)).supply(|n, _| n).blocking(),
///         rack: Buffer<u64> = Buffer::new(2),
///         lathe: Machine<u64> = Machine::new(Dist::constant(4.0)),
///         done: Sink<u64> = Sink::new(),
///     }
///     wires {
///         saw.downstream <-> rack.upstream[0];
///         rack.downstream[0] <-> lathe.upstream;
///         lathe.output -> done.input;
///     }
/// }
///
/// let mut sim = Simulation::new(Shop::new());
/// sim.run_until(41)?;
/// assert_eq!(sim.report().get("done.arrived.count"), Some(10.0));
/// assert_eq!(sim.model().rack.entities().count(), 2);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic]
pub struct Buffer<T> {
    #[inout(sends = Credit, required)]
    upstream: [Handover<T>],
    #[inout(sends = T, required)]
    downstream: [Credit],
    places: usize,
    #[state]
    parts: VecDeque<T>,
    /// The machines upstream that wait for a place.
    #[state]
    blocked: VecDeque<usize>,
    /// The machines downstream that wait for a part.
    #[state]
    starved: VecDeque<usize>,
    /// Credits whose parts are still to come.
    #[state(hidden)]
    promised: usize,
    /// The number of parts here.
    #[stat]
    pub stock: Level,
}

impl<T> Buffer<T> {
    /// The parts that are here now, oldest first.
    pub fn entities(&self) -> impl Iterator<Item = &T> {
        self.parts.iter()
    }

    fn has_room(&self) -> bool {
        self.parts.len() + self.promised < self.places.saturating_add(self.starved.len())
    }
}

impl<T: Message> Atomic for Buffer<T> {
    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        let deliveries = self.parts.len().min(self.starved.len());
        out.downstream.extend(self.starved.drain(..deliveries).zip(self.parts.drain(..deliveries)));
        while self.has_room() {
            let Some(machine) = self.blocked.pop_front() else { break };
            self.promised += 1;
            out.upstream.send_to(machine, Credit);
        }
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.stock.set(self.parts.len(), cx);
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.starved.extend(input.downstream.drain().map(|(machine, Credit)| machine));
        for (machine, handover) in input.upstream.drain() {
            match handover {
                Handover::Ready => self.blocked.push_back(machine),
                Handover::Part(_) if self.promised == 0 => {
                    cx.fail(format_args!("a part came on `upstream[{machine}]` without a credit"));
                }
                Handover::Part(part) => {
                    self.promised -= 1;
                    self.parts.push_back(part);
                }
            }
        }
        let can_deliver = !self.parts.is_empty() && !self.starved.is_empty();
        if can_deliver || !self.blocked.is_empty() && self.has_room() {
            cx.hold(0);
        } else {
            self.internal(cx);
        }
    }

    fn at_standstill(&self, standstill: &mut Standstill) {
        if !self.blocked.is_empty() {
            standstill.blocked_on("downstream");
        }
    }
}
