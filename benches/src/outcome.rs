//! The result of a run, which is checked so that no work can be optimised away.

/// Each family fills in its own fields and leaves the others at zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// DEVStone (without the seeder) and Life. A confluent transition counts as two.
    pub transitions: u64,
    /// GPT: jobs generated. Tandem: jobs that left the last server. P1 and P2: customers.
    pub jobs: u64,
    /// GPT: the sum of id + 1 over finished jobs.
    pub id_sum: u64,
    /// Tandem.
    pub mean_time_in_system: f64,
    /// PHOLD: events sent.
    pub hops: u64,
    /// Life: live cells at the end.
    pub alive: u64,
    /// P1: the mean time in the system. P2: the mean wait.
    pub mean_delay: f64,
    /// P3.
    pub holds: u64,
}

/// The known means have four decimals.
const MEAN_TOLERANCE: f64 = 1e-4;
/// The known delays have six.
const DELAY_TOLERANCE: f64 = 1e-6;
/// Rounding times to ticks can reorder a node's draws.
const RELATIVE_HOP_TOLERANCE: f64 = 1e-4;

impl Outcome {
    pub fn agrees_with(&self, expected: &Self) -> bool {
        let exact = |o: &Self| (o.transitions, o.jobs, o.id_sum, o.alive, o.holds);
        let mean_error = (self.mean_time_in_system - expected.mean_time_in_system).abs();
        let hop_error = self.hops.abs_diff(expected.hops) as f64;
        exact(self) == exact(expected)
            && mean_error <= MEAN_TOLERANCE
            && (self.mean_delay - expected.mean_delay).abs() <= DELAY_TOLERANCE
            && hop_error <= RELATIVE_HOP_TOLERANCE * expected.hops as f64
    }
}
