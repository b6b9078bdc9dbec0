//! The members of an array, as its agenda sees them.

use super::Slot;
use crate::base::hint::prefetch;
use crate::engine::agendas::{Due, Transitions};
use crate::engine::guards::TRANSITION_WORK;
use crate::engine::routing::Prefetcher;
use crate::engine::{Step, Trigger};
use crate::model::port::PortSet;
use crate::{Model, Observer, Path};
use prefetch_index::prefetch_index;

pub(super) struct Members<'a, M: Model, O> {
    pub slots: &'a mut [Slot<M>],
    pub models: &'a mut [M],
    pub prefetcher: &'a mut Option<Box<Prefetcher>>,
    pub path: Path<'a>,
    pub step: &'a mut Step<O>,
}

impl<M: Model, O: Observer> Transitions for Members<'_, M, O> {
    #[inline(always)]
    fn reborrow(&mut self) -> impl Transitions {
        let Self { slots, models, prefetcher, path, step } = self;
        Members { models: &mut models[..slots.len()], slots, prefetcher, path: *path, step }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.slots.len()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn when_due(&mut self, member: usize) -> Due {
        let slot = &mut self.slots[member];
        slot.transition(
            &mut self.models[member],
            Trigger::Due,
            &self.path.member(member),
            self.step,
        );
        slot.next
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn on_input(&mut self, member: usize) -> (Due, Due) {
        let slot = &mut self.slots[member];
        let before = slot.next;
        let path = &self.path.member(member);
        slot.transition(&mut self.models[member], Trigger::Input(before), path, self.step);
        (before, slot.next)
    }

    #[inline(always)]
    fn prefetch(&mut self, member: usize) {
        prefetch(self.slots, member);
        prefetch(self.models, member);
    }

    #[inline(always)]
    fn prepare(&mut self, member: usize) -> usize {
        prefetch_index(&*self.models, member);
        self.slots[member].inputs.0.prefetch()
    }

    #[inline(always)]
    fn announce(&mut self, member: usize) {
        self.prefetch(member);
        if let Some(prefetcher) = self.prefetcher {
            prefetcher.announce(member);
            while let Some(receiver) = prefetcher.receivers.pop() {
                prefetch(self.slots, receiver);
                prefetch(self.models, receiver);
            }
        }
    }

    #[inline(always)]
    fn count(&mut self, members: usize) {
        self.step.run.budget -= TRANSITION_WORK * members as i64;
    }
}
