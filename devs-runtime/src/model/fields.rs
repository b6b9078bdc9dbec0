//! What `#[atomic]` generates, so that the engine can reach a model's marked fields.

use crate::base::time::Due;
use crate::stats::StatisticView;
use crate::{Ports, RandomStream, Time, Wires};
use std::fmt::Debug;

/// Is shown the name and value of each visible state field.
pub type FieldView<'a> = dyn FnMut(&'static str, &dyn Debug) + 'a;

/// The marked fields of an atomic model, as `#[atomic]` exposes them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` implements `Atomic`, but its struct is not marked `#[atomic]`",
    label = "put `#[atomic]` on this type's struct"
)]
pub trait AtomicFields: Ports {
    type __Hold: Hold;

    /// Fails to evaluate for a model with inputs. Only the default `external` mentions it.
    const INPUTS_ARE_READ: () = ();

    const HAS_WIRES_FIELD: bool;

    fn __fill_wires(&mut self, wires: &Wires);

    fn __state(&self, view: &mut FieldView<'_>);

    fn __streams(&mut self, visit: impl FnMut(&str, &mut RandomStream));

    fn __statistics(&self, view: &mut StatisticView<'_>);

    fn __reset_statistics(&mut self);

    fn __fire_timers(&mut self, now: Time);

    /// Ends a transition, and gives the earlier of `earliest` and the next timer.
    fn __close_timers(&mut self, earliest: Time) -> Time;
}

/// Remembers the hold of a model with timers. Without timers the hold is the deadline itself.
pub trait Hold: Copy {
    fn new(hold: Due) -> Self;

    fn get(self, deadline: Due) -> Due;
}

impl Hold for () {
    #[inline(always)]
    fn new(_: Due) {}

    #[inline(always)]
    fn get(self, deadline: Due) -> Due {
        deadline
    }
}

impl Hold for Due {
    #[inline(always)]
    fn new(hold: Due) -> Self {
        hold
    }

    #[inline(always)]
    fn get(self, _: Due) -> Due {
        self
    }
}
