//! Units, and the line of those who wait for them. `Server`, `Pool`, `Machine` and `Resource` are
//! all built from these two parts.
//!
//! Everyone who arrives joins the [`Line`]. Once the instant's ordinary steps are over, the owner
//! carries out each [`Move`] that its [`Units`] propose. Only when no model has anything left to
//! grant does the line send away the impatient and those who found no place.

mod duration;
mod duty;
mod given;
mod line;
mod ranking;
mod terms;
mod timetable;
mod units;

pub(crate) use duration::{Duration, after};
pub(crate) use duty::{Duty, DutyLevels};
pub(crate) use given::Given;
pub(crate) use line::{Demand, Line, Ticket, Turn};
pub(crate) use terms::{
    Standing, TellWait, Terms, WaitLimit, apply_wait_limit, line_methods, rank, terms_methods,
};
pub use timetable::Timetable;
pub(crate) use units::{Cause, Move, Units};
