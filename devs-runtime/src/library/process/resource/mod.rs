mod claim;
mod desk;
mod granting;
mod request;
mod statistics;
mod team;

pub use claim::Claim;
pub use request::Request;
pub use team::{Team, together};

use super::Timetable;
use crate::IntoTime;
use desk::Inner;
use std::rc::Rc;

/// Units that processes wait for, hold and release: berths, doctors, cranes.
///
/// Requests are granted lowest [`priority`](Request::priority) first, and ties in order of arrival,
/// once everything else at that instant has been heard. One that must wait holds up those behind it.
///
/// It reports `arrived`, `grants`, `reneges`, `preemptions`, `wait`, `queue`, `busy`, `on_duty`,
/// `overtime` and `utilisation`, as a [`Server`](crate::blocks::Server) does.
///
/// ```
/// # use devs_runtime::{prelude::*, process::*};
/// #[process]
/// struct Clinic { #[setting(Resource::new(1).preemptive())] doctor: Resource }
///
/// impl Process for Clinic {
///     async fn run(&self) {
///         self.spawn(async |clinic| {
///             clinic.wait(4).await;
///             clinic.doctor.acquire().priority(-1).await.serve(3).await;
///         });
///         self.doctor.acquire().await.serve(10).await;
///     }
/// }
///
/// let mut sim = Simulation::new(Clinic::new());
/// sim.run()?;
/// assert_eq!(sim.now(), Time::new(13));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
pub struct Resource(pub(super) Rc<Inner>);

impl Resource {
    /// A resource of so many units.
    #[must_use]
    pub fn new(units: usize) -> Self {
        Self(Rc::new(Inner::new(units)))
    }

    /// A request with a lower priority number takes the units of the least urgent holders. Holders
    /// must then spend their time in [`Claim::serve`] or [`Claim::work`].
    #[must_use]
    pub fn preemptive(self) -> Self {
        self.0.desk.borrow_mut().preempts_for_urgency = true;
        self
    }

    /// The number of units follows a table. That given to `new` holds until a row has begun.
    #[must_use]
    pub fn shifts(self, shifts: Timetable<usize>) -> Self {
        self.0.desk.borrow_mut().shifts.push(shifts);
        self
    }

    /// When the number of units drops, the least urgent holders lose theirs, as with
    /// [`preemptive`](Self::preemptive). By default they keep them.
    #[must_use]
    pub fn preempt_at_shift_end(self) -> Self {
        self.0.desk.borrow_mut().preempts_at_shift_end = true;
        self
    }

    /// Also reports `wait.within.count` and `wait.within.share`, for the waits of at most `limit`.
    #[must_use]
    pub fn wait_limit(self, limit: impl IntoTime) -> Self {
        self.0.desk.borrow_mut().statistics.wait_limits.push(limit.try_into_delay());
        self
    }

    /// Asks for one unit. Awaiting the request joins the line, and gives a [`Claim`].
    #[inline]
    #[track_caller]
    pub fn acquire(&self) -> Request<'_> {
        Request::new(&self.0)
    }

    /// Changes the number of units, until the next call or shift.
    #[track_caller]
    pub fn set_capacity(&self, units: usize) {
        self.0.desk.borrow_mut().units.capacity = units;
        self.0.note_change();
    }

    /// How many units there are now.
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.0.read().units.capacity
    }

    /// How many units are held now.
    #[must_use]
    pub fn in_use(&self) -> usize {
        self.0.read().units.in_use()
    }

    /// How many units are free, and not yet asked for at this instant.
    #[must_use]
    pub fn available(&self) -> usize {
        let desk = self.0.read();
        desk.units.free().saturating_sub(desk.units_asked_for)
    }

    /// How many requests are waiting, apart from those that this instant's free units will cover.
    #[must_use]
    pub fn waiting(&self) -> usize {
        let desk = self.0.read();
        desk.line.len().min(desk.units_asked_for.saturating_sub(desk.units.free()))
    }
}
