//! Takes a coupled model through a step.

use super::solo::SendsSeveral;
use super::{Child, Collected, Driver, Inbox, Inside, Roster, Step, Trigger, Visitor, WithInboxes};
use crate::nesting::descend;
use crate::port::PortSet;
use crate::schedule::Due;
use crate::simulation::TRANSITION_WORK;
use crate::{Observer, Path, Ports};

/// The children and wires of a coupled model, as `coupled!` exposes them.
/// Children are numbered by their place in the struct.
pub trait Coupled: Ports {
    /// One [`Child`] for each child.
    type Children;
    /// One [`Inbox`] for each child, if the roster is `Few`.
    type Inboxes<'a>
    where
        Self: 'a;
    type Roster: Roster;

    /// For each child, a bit for each child that it has a wire to. Empty unless the roster is `Few`.
    const SENDS_TO: &'static [u8];

    fn __children(&self) -> Self::Children;

    fn __no_inboxes<'a>() -> Self::Inboxes<'a>
    where
        Self: 'a;

    /// Each inbox is a variable of its own, which the compiler can follow more easily than a field.
    fn __with_inboxes(run: impl WithInboxes<Self>) -> Option<Due>;

    /// A mistake in the wires that only `new` could find.
    fn __wiring_fault(&self) -> Option<&str>;

    fn __height(&self) -> usize;

    fn __inside(&self) -> Inside<'_>;

    /// Returns what `visitor` returns.
    fn __visit(
        &mut self,
        children: &mut Self::Children,
        inboxes: &mut Self::Inboxes<'_>,
        child: usize,
        path: &Path<'_>,
        visitor: &mut impl VisitChild,
    ) -> Due;

    /// Collects one child's output and sends it along the wires.
    fn __collect<O: Observer>(
        &mut self,
        children: &mut Self::Children,
        inboxes: &mut Self::Inboxes<'_>,
        child: usize,
        solo: bool,
        receivers: &mut <Self::Roster as Roster>::Receivers,
        outputs: &mut Self::Outputs,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) -> Collected;

    /// Sends the model's own input along the wires.
    fn __forward<O: Observer>(
        &mut self,
        children: &mut Self::Children,
        receivers: &mut <Self::Roster as Roster>::Receivers,
        inputs: &mut Self::Inputs,
        path: &Path<'_>,
        step: &mut Step<O>,
    );
}

/// Something done to a child of any type.
pub trait VisitChild {
    /// Returns the child's deadline afterwards.
    fn visit<C: Child>(
        &mut self,
        child: &mut C,
        field: &mut C::Field,
        inbox: Inbox<'_, C>,
        path: &Path<'_>,
    ) -> Due;
}

pub(super) struct Deadline;

impl VisitChild for Deadline {
    #[inline(always)]
    fn visit<C: Child>(
        &mut self,
        child: &mut C,
        _: &mut C::Field,
        _: Inbox<'_, C>,
        _: &Path<'_>,
    ) -> Due {
        child.next()
    }
}

struct Start<'a, O>(&'a mut Step<O>);

impl<O: Observer> VisitChild for Start<'_, O> {
    fn visit<C: Child>(
        &mut self,
        child: &mut C,
        field: &mut C::Field,
        _: Inbox<'_, C>,
        path: &Path<'_>,
    ) -> Due {
        child.start(field, path, self.0);
        child.next()
    }
}

impl<O: Observer> VisitChild for Step<O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<C: Child>(
        &mut self,
        child: &mut C,
        field: &mut C::Field,
        _: Inbox<'_, C>,
        path: &Path<'_>,
    ) -> Due {
        child.transition(field, None, child.next() == self.run.due, path, self);
        child.next()
    }
}

impl VisitChild for &mut dyn Visitor {
    fn visit<C: Child>(
        &mut self,
        child: &mut C,
        field: &mut C::Field,
        _: Inbox<'_, C>,
        path: &Path<'_>,
    ) -> Due {
        child.walk(field, path, *self);
        child.next()
    }
}

pub struct Coordinator<M: Coupled> {
    pub(super) children: M::Children,
    pub(super) roster: M::Roster,
    pub(super) sends_several: SendsSeveral,
}

impl<M: Coupled> Coordinator<M> {
    #[inline(always)]
    pub(super) fn deadline(&mut self, model: &mut M, child: usize, path: &Path<'_>) -> Due {
        model.__visit(&mut self.children, &mut M::__no_inboxes(), child, path, &mut Deadline)
    }
}

impl<M: Coupled> Driver<M> for Coordinator<M> {
    fn new(model: &M) -> Self {
        Self {
            children: descend(model.__height(), || model.__children()),
            roster: Roster::new(),
            sends_several: SendsSeveral::default(),
        }
    }

    fn start<O: Observer>(&mut self, model: &mut M, path: &Path<'_>, step: &mut Step<O>) -> Due {
        if let Some(fault) = model.__wiring_fault() {
            step.run.fail(*path, &fault);
            return Due::NEVER;
        }
        self.roster.start(|child| {
            model.__visit(&mut self.children, &mut M::__no_inboxes(), child, path, &mut Start(step))
        })
    }

    #[inline]
    fn collect<O: Observer>(
        &mut self,
        model: &mut M,
        outputs: &mut M::Outputs,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        self.roster.collect(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |child, receivers| {
                if M::Roster::KNOWS_WHO_IS_DUE
                    || model.__visit(
                        &mut self.children,
                        &mut M::__no_inboxes(),
                        child,
                        path,
                        &mut Deadline,
                    ) == step.run.due
                {
                    model.__collect(
                        &mut self.children,
                        &mut M::__no_inboxes(),
                        child,
                        false,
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
            model.__forward(&mut self.children, self.roster.receivers(), inputs, path, step);
            step.drop_unwired(inputs, path);
        }
        self.roster.transition(
            step.run.due,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |child| model.__visit(&mut self.children, &mut M::__no_inboxes(), child, path, step),
        )
    }

    #[inline]
    fn shortcut<O: Observer>(
        &mut self,
        model: &mut M,
        outputs: &mut M::Outputs,
        path: &Path<'_>,
        step: &mut Step<O>,
        leave: impl FnOnce(&mut M::Outputs, &mut Step<O>),
    ) -> Option<Due> {
        self.try_solo(model, outputs, path, step, leave)
    }

    #[inline]
    fn height(model: &M) -> usize {
        model.__height()
    }

    fn inside(model: &M) -> Option<Inside<'_>> {
        Some(model.__inside())
    }

    fn walk(&mut self, model: &mut M, _: Due, path: &Path<'_>, mut visitor: &mut dyn Visitor) {
        descend(model.__height(), || {
            for child in 0..M::Roster::LEN {
                model.__visit(
                    &mut self.children,
                    &mut M::__no_inboxes(),
                    child,
                    path,
                    &mut visitor,
                );
            }
        });
    }
}
