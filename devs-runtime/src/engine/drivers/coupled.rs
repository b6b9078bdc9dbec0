//! What `coupled!` generates for the engine.

use super::{ChildScheduler, Collected, VisitChild, WithInboxes};
use crate::engine::agendas::Due;
use crate::engine::structure::{Inside, Summary};
use crate::engine::{Step, Visitor};
use crate::{Observer, Path, Ports};

/// The children and wires of a coupled model, as `coupled!` exposes them.
/// Children are numbered by their place in the struct.
pub trait Coupled: Ports {
    /// One [`Child`](super::Child) for each child.
    type Children;
    /// Whether the step is a solo step, and if the scheduler is `Few`, each child's [`Inbox`](super::Inbox).
    type Inboxes<'a>
    where
        Self: 'a;
    type ChildScheduler: ChildScheduler;

    /// For each child, a bit for each child that it has a wire to. Empty unless the scheduler is `Few`.
    const SENDS_TO: &'static [u8];

    fn __children(&self) -> Self::Children;

    fn __no_inboxes<'a>() -> Self::Inboxes<'a>
    where
        Self: 'a;

    /// Each inbox is a variable of its own, which the compiler can follow more easily than a field.
    fn __with_inboxes(run: impl WithInboxes<Self>) -> Option<Due>;

    /// A mistake in the wires that only `new` could find.
    fn __wiring_fault(&self) -> Option<&str>;

    fn __summary(&self) -> Summary;

    fn __inside(&self) -> Inside<'_>;

    fn __walk(&self, children: &Self::Children, path: &Path<'_>, visitor: &mut dyn Visitor);

    fn __reset_statistics(&mut self);

    /// Returns what `visitor` returns.
    fn __visit(
        &mut self,
        children: &mut Self::Children,
        inboxes: &mut Self::Inboxes<'_>,
        child: usize,
        path: &Path<'_>,
        visitor: &mut impl VisitChild,
    ) -> Due;

    /// Collects the output of a child that is due, and sends it along the wires.
    #[allow(
        clippy::too_many_arguments,
        reason = "apart, the compiler knows that they do not overlap"
    )]
    fn __collect<O: Observer>(
        &mut self,
        children: &mut Self::Children,
        inboxes: &mut Self::Inboxes<'_>,
        child: usize,
        receivers: &mut <Self::ChildScheduler as ChildScheduler>::Receivers,
        outputs: &mut Self::Outputs,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) -> Collected;

    /// Sends the model's own input along the wires.
    fn __forward<O: Observer>(
        &mut self,
        children: &mut Self::Children,
        receivers: &mut <Self::ChildScheduler as ChildScheduler>::Receivers,
        inputs: &mut Self::Inputs,
        path: &Path<'_>,
        step: &mut Step<O>,
    );
}
