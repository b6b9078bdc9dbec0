//! Observers made of observers.

use super::{Arrival, Observer, ObserverError, Sent, Transition};
use crate::Time;

impl<O: Observer> Observer for &mut O {
    const ACTIVE: bool = O::ACTIVE;

    fn sent(&mut self, message: &Sent<'_>) {
        O::sent(self, message);
    }

    fn arrived(&mut self, arrival: &Arrival<'_>) {
        O::arrived(self, arrival);
    }

    fn wants_dropped_values(&self) -> bool {
        O::wants_dropped_values(self)
    }

    fn transition(&mut self, transition: &Transition<'_>) {
        O::transition(self, transition);
    }

    fn step_ended(&mut self) -> Result<(), ObserverError> {
        O::step_ended(self)
    }

    fn run_ended(&mut self, now: Time) -> Result<(), ObserverError> {
        O::run_ended(self, now)
    }
}

/// Both are told everything, even when the first fails.
impl<A: Observer, B: Observer> Observer for (A, B) {
    const ACTIVE: bool = A::ACTIVE || B::ACTIVE;

    fn sent(&mut self, message: &Sent<'_>) {
        self.0.sent(message);
        self.1.sent(message);
    }

    fn arrived(&mut self, arrival: &Arrival<'_>) {
        self.0.arrived(arrival);
        self.1.arrived(arrival);
    }

    fn wants_dropped_values(&self) -> bool {
        self.0.wants_dropped_values() || self.1.wants_dropped_values()
    }

    fn transition(&mut self, transition: &Transition<'_>) {
        self.0.transition(transition);
        self.1.transition(transition);
    }

    fn step_ended(&mut self) -> Result<(), ObserverError> {
        both(self.0.step_ended(), self.1.step_ended())
    }

    fn run_ended(&mut self, now: Time) -> Result<(), ObserverError> {
        both(self.0.run_ended(now), self.1.run_ended(now))
    }
}

fn both(
    first: Result<(), ObserverError>,
    second: Result<(), ObserverError>,
) -> Result<(), ObserverError> {
    match (first, second) {
        (Err(first), Err(second)) => Err(format!("{first}; also, {second}").into()),
        (first, second) => first.and(second),
    }
}
