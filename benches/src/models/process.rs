//! The draws and totals of the process workloads. Customers arrive as the jobs of a tandem do.

use crate::{outcome::Outcome, random::SplitMix64};

pub const UNITS: usize = 3;
/// No hold reaches this time.
pub const END: f64 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Case {
    /// P1: one process makes customers, and another takes each from a queue and serves it.
    Queue { customers: usize },
    /// P2: each customer is a process that takes one of the units, holds it and releases it.
    Units { customers: usize },
    /// P3: many processes that only hold.
    Holds { processes: usize },
}

impl Case {
    pub fn all(customers: usize, processes: usize) -> [Self; 3] {
        [Self::Queue { customers }, Self::Units { customers }, Self::Holds { processes }]
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Queue { .. } => "P1",
            Self::Units { .. } => "P2",
            Self::Holds { .. } => "P3",
        }
    }
}

/// Service times that give a load of 0.9.
pub struct Services {
    random: SplitMix64,
    mean: f64,
}

impl Services {
    pub fn of_queue() -> Self {
        Self { random: SplitMix64::of_component(1), mean: 0.9 }
    }

    pub fn of_units() -> Self {
        Self { random: SplitMix64::of_component(1), mean: 2.7 }
    }

    #[inline]
    pub fn draw(&mut self) -> f64 {
        self.random.exponential(self.mean)
    }
}

/// The holds of one process.
pub struct Holds(SplitMix64);

impl Holds {
    pub fn new(process: usize) -> Self {
        Self(SplitMix64::of_component(process))
    }

    /// The next hold, unless the process ends.
    #[inline]
    pub fn next(&mut self, now: f64) -> Option<f64> {
        Some(self.0.exponential(1.0)).filter(|hold| now + hold < END)
    }
}

/// What the processes of one run add up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    customers: u64,
    delay: f64,
    holds: u64,
}

impl Totals {
    #[inline]
    pub fn add_customer(&mut self, delay: f64) {
        self.customers += 1;
        self.delay += delay;
    }

    #[inline]
    pub fn add_hold(&mut self) {
        self.holds += 1;
    }

    pub fn outcome(&self) -> Outcome {
        Outcome {
            jobs: self.customers,
            mean_delay: self.delay / self.customers.max(1) as f64,
            holds: self.holds,
            ..Outcome::default()
        }
    }
}
