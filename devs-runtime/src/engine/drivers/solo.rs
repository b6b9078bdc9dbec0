//! A short way through a step in which one child of the root is due, as in most steps of a small model.
//!
//! It is the ordinary step, compiled once more for each child, with bags that are new on the stack.
//! The compiler then knows who sends and who receives, and a message travels in registers.

use super::child_scheduler::{FEW, for_each_of_few};
use super::coordinator::visit;
use super::visit::Deadline;
use super::{Child, ChildScheduler, Collected, Coordinator, Coupled, Inbox, VisitChild};
use crate::base::hint::unlikely;
use crate::engine::Step;
use crate::engine::agendas::Due;
use crate::engine::routing::Receiver;
use crate::{Observer, Path};

/// The children that have sent two messages to one port, for which new bags would allocate.
pub(super) type SendsSeveral = [bool; FEW];

/// The rest of a solo step, which the glue calls with temporary bags. It is a trait and not a
/// closure because it must be generic over their lifetime.
pub trait WithInboxes<M: Coupled> {
    fn run<'a>(self, inboxes: &mut M::Inboxes<'a>) -> Option<Due>
    where
        M: 'a;
}

impl<M: Coupled> Coordinator<M> {
    /// How many children can have a solo step.
    const SOLOISTS: usize = M::SENDS_TO.len();

    const fn involves(sender: usize, child: usize) -> bool {
        sender < Self::SOLOISTS && (child == sender || M::SENDS_TO[sender] >> child & 1 == 1)
    }

    /// Returns the new deadline, or `None` if the step must go the ordinary way.
    #[inline]
    pub(super) fn try_solo<O: Observer>(
        &mut self,
        model: &mut M,
        outputs: &mut M::Outputs,
        path: &Path<'_>,
        step: &mut Step<O>,
        handle_output: impl FnOnce(&mut M::Outputs, &mut Step<O>),
    ) -> Option<Due> {
        // An observer's messages are followed by the addresses of their ports.
        if const { !O::ACTIVE } {
            for_each_of_few!(SENDER < Self::SOLOISTS => {
                if SENDER + 1 == Self::SOLOISTS || visit(model, &mut self.children, SENDER, path, &mut Deadline) == step.run.due {
                    return self.solo::<SENDER, O>(model, outputs, path, step, handle_output);
                }
            });
        }
        None
    }

    /// `SENDER` is the first child that is due. Not `inline(always)`: optimised once alone and
    /// again in its caller, more of it folds away.
    #[inline]
    fn solo<const SENDER: usize, O: Observer>(
        &mut self,
        model: &mut M,
        outputs: &mut M::Outputs,
        path: &Path<'_>,
        step: &mut Step<O>,
        handle_output: impl FnOnce(&mut M::Outputs, &mut Step<O>),
    ) -> Option<Due> {
        for_each_of_few!(CHILD < Self::SOLOISTS => {
            let is_later = CHILD.cmp(&SENDER).is_gt();
            if is_later && visit(model, &mut self.children, CHILD, path, &mut Deadline) == step.run.due {
                unlikely();
                return None;
            }
        });
        if self.sends_several[SENDER] {
            unlikely();
            return None;
        }
        M::__with_inboxes(Solo::<SENDER, _, _, _> {
            coordinator: self,
            model,
            outputs,
            path,
            step,
            handle_output,
        })
    }
}

struct Solo<'s, const SENDER: usize, M: Coupled, O, Leave> {
    coordinator: &'s mut Coordinator<M>,
    model: &'s mut M,
    outputs: &'s mut M::Outputs,
    path: &'s Path<'s>,
    step: &'s mut Step<O>,
    handle_output: Leave,
}

impl<const SENDER: usize, M: Coupled, O: Observer, Leave> WithInboxes<M>
    for Solo<'_, SENDER, M, O, Leave>
where
    Leave: FnOnce(&mut M::Outputs, &mut Step<O>),
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<'a>(self, inboxes: &mut M::Inboxes<'a>) -> Option<Due>
    where
        M: 'a,
    {
        let Self { coordinator, model, outputs, path, step, handle_output } = self;
        let Coordinator { children, scheduler, sends_several } = coordinator;
        let (receivers, sends_several) = (scheduler.receivers(), &mut sends_several[SENDER]);
        match model.__collect(children, inboxes, SENDER, receivers, outputs, path, step) {
            Collected::Done => {}
            Collected::DoneButAllocated => *sends_several = true,
            Collected::SeveralMembersDue => return None,
        }
        handle_output(outputs, step);
        let mut next = Due::VACANT;
        for_each_of_few!(CHILD < Coordinator::<M>::SOLOISTS => {
            next = next.earlier(if const { Coordinator::<M>::involves(SENDER, CHILD) } {
                let mut transition = Transition { is_due: CHILD == SENDER, sends_several, step };
                model.__visit(children, inboxes, CHILD, path, &mut transition)
            } else {
                model.__visit(children, inboxes, CHILD, path, &mut Deadline)
            });
        });
        Some(next)
    }
}

struct Transition<'a, O> {
    is_due: bool,
    sends_several: &'a mut bool,
    step: &'a mut Step<O>,
}

impl<O: Observer> VisitChild for Transition<'_, O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<C: Child>(
        &mut self,
        child: &mut C,
        field: &mut C::Field,
        mut inbox: Inbox<'_, C>,
        path: &Path<'_>,
    ) -> Due {
        child.transition(field, inbox.as_deref_mut(), self.is_due, path, self.step);
        if inbox.is_some_and(|inbox| inbox.has_grown()) {
            *self.sends_several = true;
        }
        child.next()
    }
}
