//! Moves messages along wires.

use crate::base::hint::unlikely;
use crate::engine::Step;
use crate::engine::guards::message_work;
use crate::model::observer::Endpoint;
use crate::model::port::{Port, PortIndex, PortSet};
use crate::{Observer, Path, Ports};
use std::fmt::Debug;

/// Empties `port` through `deliver`, which returns how many receivers a message had.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn route<P: Port<Item: Clone + Debug>, O: Observer>(
    port: &mut P,
    name: &'static str,
    sender: Sender,
    path: &Path<'_>,
    step: &mut Step<O>,
    mut deliver: impl FnMut(P::Index, P::Item, &mut Step<O>) -> usize,
) {
    /// A lone message with fewer receivers is covered by the work of its sender's transition.
    const WIDE: usize = 16;

    let required = sender.has_required_port && port.required();
    let exit = Exit { path: *path, name, required, address: port.store().address() };
    let store = port.store_mut();
    if let Some((index, message)) = store.take_one() {
        let copies = exit.send(index, message, step, &mut deliver);
        if copies > WIDE {
            unlikely();
            step.run.budget -= message_work::<P::Item>(copies);
        }
    } else if store.has_grown() && !store.is_empty() {
        store.lend(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |messages| exit.send_all(messages, step, deliver),
        );
    }
}

/// A port that messages leave.
#[derive(Clone, Copy)]
struct Exit<'a> {
    path: Path<'a>,
    name: &'static str,
    required: bool,
    address: usize,
}

impl Exit<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn send<I: PortIndex, T: Clone + Debug, O: Observer>(
        self,
        index: I,
        message: T,
        step: &mut Step<O>,
        deliver: &mut impl FnMut(I, T, &mut Step<O>) -> usize,
    ) -> usize {
        let from = Endpoint { path: self.path, port: self.name, index: index.get() };
        step.tracker.depart(step.run.now, from, self.address, &message);
        let spare = step.tracker.spare(&message);
        let copies = deliver(index, message, step);
        if copies == 0 {
            step.drop_message(from, self.required, spare.as_ref().map(|spare| spare as _));
        } else if self.required {
            step.run.check_arrival(from);
        }
        copies
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn send_all<I: PortIndex, T: Clone + Debug, O: Observer>(
        self,
        messages: &mut Vec<(I, T)>,
        step: &mut Step<O>,
        mut deliver: impl FnMut(I, T, &mut Step<O>) -> usize,
    ) {
        for (index, message) in messages.drain(..) {
            // Messages can multiply enough to fill the memory within one step.
            if step.run.budget < 0 {
                return step.run.fail_flood(self.path);
            }
            let copies = self.send(index, message, step, &mut deliver);
            step.run.budget -= message_work::<T>(copies);
        }
    }
}

/// The member of a field whose output is being routed. The rest is constant wherever routing is
/// compiled, so that each copy holds only the code that it needs.
#[derive(Clone, Copy)]
pub struct Sender {
    /// To a table, a population is one member.
    pub(crate) member: usize,
    /// Its index in an array, or its key in a population.
    pub address: usize,
    pub(crate) has_required_port: bool,
    /// It is the one member of its array that is due.
    pub(crate) alone: bool,
    /// No table lists two receivers for it.
    pub(crate) plain: bool,
}

impl Sender {
    /// A coupled model, as it passes its input on.
    pub const OWN: Self =
        Self { member: 0, address: 0, has_required_port: false, alone: false, plain: false };

    #[inline(always)]
    pub(crate) fn of<M: Ports>(member: usize) -> Self {
        Self { member, address: member, has_required_port: M::Outputs::ANY_REQUIRED, ..Self::OWN }
    }
}
