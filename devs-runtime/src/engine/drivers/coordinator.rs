//! Takes a coupled model through a step.

use super::solo::SendsSeveral;
use super::visit::{Deadline, Start};
use super::{ChildScheduler, Coupled, VisitChild};
use crate::base::nesting::descend;
use crate::engine::agendas::Due;
use crate::engine::guards::TRANSITION_WORK;
use crate::engine::structure::{Inside, Summary};
use crate::engine::{Driver, Step, Trigger, Visitor};
use crate::model::port::PortSet;
use crate::{ErrorKind, Observer, Path};

pub struct Coordinator<M: Coupled> {
    pub(super) children: M::Children,
    pub(super) scheduler: M::ChildScheduler,
    pub(super) sends_several: SendsSeveral,
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn visit<M: Coupled>(
    model: &mut M,
    children: &mut M::Children,
    child: usize,
    path: &Path<'_>,
    visitor: &mut impl VisitChild,
) -> Due {
    model.__visit(children, &mut M::__no_inboxes(), child, path, visitor)
}

impl<M: Coupled> Driver<M> for Coordinator<M> {
    fn new(model: &M) -> Self {
        Self {
            children: descend(model.__summary().height, || model.__children()),
            scheduler: ChildScheduler::new(),
            sends_several: SendsSeveral::default(),
        }
    }

    fn start<O: Observer>(&mut self, model: &mut M, path: &Path<'_>, step: &mut Step<O>) -> Due {
        if let Some(fault) = model.__wiring_fault() {
            step.run.fail(ErrorKind::Structure, *path, &fault);
            return Due::NEVER;
        }
        self.scheduler
            .start(|child| visit(model, &mut self.children, child, path, &mut Start(step)))
    }

    #[inline]
    fn collect<O: Observer>(
        &mut self,
        model: &mut M,
        outputs: &mut M::Outputs,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        self.scheduler.collect(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |child, receivers| {
                if M::ChildScheduler::KNOWS_WHO_IS_DUE
                    || visit(model, &mut self.children, child, path, &mut Deadline) == step.run.due
                {
                    model.__collect(
                        &mut self.children,
                        &mut M::__no_inboxes(),
                        child,
                        receivers,
                        outputs,
                        path,
                        step,
                    );
                }
            },
        );
    }

    #[inline]
    fn transition<O: Observer>(
        &mut self,
        model: &mut M,
        inputs: &mut M::Inputs,
        _: Trigger,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) -> Due {
        step.run.budget -= TRANSITION_WORK;
        if !inputs.is_empty() {
            model.__forward(&mut self.children, self.scheduler.receivers(), inputs, path, step);
            step.drop_unwired(inputs, path);
        }
        self.scheduler.transition(
            step.run.due,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |child| visit(model, &mut self.children, child, path, step),
        )
    }

    #[inline]
    fn try_root_step<O: Observer>(
        &mut self,
        model: &mut M,
        outputs: &mut M::Outputs,
        path: &Path<'_>,
        step: &mut Step<O>,
        handle_output: impl FnOnce(&mut M::Outputs, &mut Step<O>),
    ) -> Option<Due> {
        self.try_solo(model, outputs, path, step, handle_output)
    }

    #[inline]
    fn summary(model: &M) -> Summary {
        let own = Summary { has_required_port: M::Outputs::ANY_REQUIRED, ..Summary::default() };
        model.__summary().beside(own)
    }

    fn inside(model: &M) -> Option<Inside<'_>> {
        Some(model.__inside())
    }

    fn reset_statistics(model: &mut M) {
        descend(model.__summary().height, || model.__reset_statistics());
    }

    fn walk(&self, model: &M, _: Due, path: &Path<'_>, visitor: &mut dyn Visitor) {
        descend(model.__summary().height, || {
            model.__walk(&self.children, path, visitor);
        });
    }
}
