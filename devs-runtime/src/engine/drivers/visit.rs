//! What can be done to a child of any type.

use super::{Child, Inbox};
use crate::engine::Step;
use crate::engine::agendas::Due;
use crate::{Observer, Path};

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

pub(super) struct Start<'a, O>(pub &'a mut Step<O>);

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

/// Visiting a child with the step itself makes that child's transition.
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
