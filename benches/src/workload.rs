//! The workloads, their sizes and the results that they must give.

use std::fmt;

use anyhow::{Result, ensure};

use crate::models::{devstone::Topology, process::Case};
use crate::{outcome::Outcome, reference};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Workload {
    /// Width and depth are both `size`. One message enters at time 0.
    DevStone { topology: Topology, size: usize },
    /// A generator, a processor and a transducer.
    Gpt { jobs: usize },
    /// A source and a line of first-come-first-served servers, run until empty.
    Tandem { servers: usize, jobs: usize },
    /// One event per node, hopping over random wires before time `until`.
    Phold { nodes: usize, until: f64 },
    /// Conway's Life on a torus, one model per cell.
    Life { side: usize, until: f64 },
    /// A model written as sequential processes.
    Process(Case),
}

/// Families weigh equally in the score, whatever their number of workloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    DevStone,
    Gpt,
    Tandem,
    Phold,
    Life,
    Process,
}

impl Workload {
    /// The workloads of the table.
    pub fn full() -> Vec<Self> {
        let mut all = Vec::new();
        for topology in Topology::ALL {
            let sizes: &[usize] = match topology {
                Topology::HoMod => &[10, 20],
                _ => &[20, 100, 400],
            };
            all.extend(sizes.iter().map(|&size| Self::DevStone { topology, size }));
        }
        all.push(Self::Gpt { jobs: 10_000_000 });
        all.extend(
            [1, 10, 1000].map(|servers| Self::Tandem { servers, jobs: 10_000_000 / servers }),
        );
        all.extend([100, 10_000, 1_000_000].map(Self::full_phold));
        all.push(Self::Life { side: 256, until: 200.5 });
        all.extend(Case::all(1_000_000, 100_000).map(Self::Process));
        all
    }

    /// PHOLD for about five million hops.
    pub fn full_phold(nodes: usize) -> Self {
        let until = 5e6 / nodes as f64;
        Self::Phold { nodes, until }
    }

    /// Every kind of workload, small enough for a debug build.
    pub fn tiny() -> Vec<Self> {
        let devstone = Topology::ALL.map(|topology| Self::DevStone { topology, size: 4 });
        let others = [
            Self::Gpt { jobs: 1000 },
            Self::Tandem { servers: 1, jobs: 1000 },
            Self::Tandem { servers: 10, jobs: 1000 },
            Self::Phold { nodes: 100, until: 20.0 },
            Self::Life { side: 16, until: 20.5 },
        ];
        devstone.into_iter().chain(others).chain(Case::all(1000, 100).map(Self::Process)).collect()
    }

    pub fn family(self) -> Family {
        match self {
            Self::DevStone { .. } => Family::DevStone,
            Self::Gpt { .. } => Family::Gpt,
            Self::Tandem { .. } => Family::Tandem,
            Self::Phold { .. } => Family::Phold,
            Self::Life { .. } => Family::Life,
            Self::Process(_) => Family::Process,
        }
    }

    /// How many of its units the workload holds.
    pub fn units(self) -> u64 {
        match self {
            Self::DevStone { .. } | Self::Life { .. } => self.expected().transitions,
            Self::Gpt { jobs } => jobs as u64,
            Self::Tandem { servers, jobs } => (servers * jobs) as u64,
            Self::Phold { .. } => self.expected().hops,
            Self::Process(Case::Holds { .. }) => self.expected().holds,
            Self::Process(_) => self.expected().jobs,
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::DevStone { .. } | Self::Life { .. } => "transition",
            Self::Gpt { .. } => "job",
            Self::Tandem { .. } => "service",
            Self::Phold { .. } => "hop",
            Self::Process(Case::Holds { .. }) => "hold",
            Self::Process(_) => "customer",
        }
    }

    pub fn check(self, outcome: Outcome) -> Result<()> {
        let expected = self.expected();
        ensure!(
            outcome.agrees_with(&expected),
            "wrong result for {self}: got {outcome:?}, expected {expected:?}"
        );
        Ok(())
    }

    /// Full sizes have known results, which pin the workloads' definitions.
    fn expected(self) -> Outcome {
        let mut expected = Outcome::default();
        match self {
            Self::DevStone { topology, size } => {
                expected.transitions = reference::devstone_transitions(topology, size as u64);
            }
            Self::Gpt { jobs } => {
                expected.jobs = jobs as u64;
                expected.id_sum = expected.jobs * (expected.jobs + 1) / 2;
            }
            Self::Tandem { servers, jobs } => {
                expected.jobs = jobs as u64;
                expected.mean_time_in_system = match (servers, jobs) {
                    (1, 10_000_000) => 3.9980,
                    (10, 1_000_000) => 40.3136,
                    (1000, 10_000) => 3153.5941,
                    _ => reference::tandem_mean_time(servers, jobs),
                };
            }
            Self::Phold { nodes, until } => {
                expected.hops = match (nodes, until) {
                    (100, 50_000.0) => 4_997_518,
                    (10_000, 500.0) => 4_998_604,
                    (1_000_000, 5.0) => 5_002_770,
                    _ => reference::phold_hops(nodes, until),
                };
            }
            Self::Life { side, until } => {
                (expected.transitions, expected.alive) = match (side, until) {
                    (256, 200.5) => (5_507_682, 4483),
                    _ => reference::life_transitions_and_alive(side, until as usize),
                };
            }
            Self::Process(Case::Queue { customers }) => {
                expected.jobs = customers as u64;
                expected.mean_delay = match customers {
                    1_000_000 => 9.470_934,
                    _ => reference::queue_mean_time(customers),
                };
            }
            Self::Process(Case::Units { customers }) => {
                expected.jobs = customers as u64;
                expected.mean_delay = match customers {
                    1_000_000 => 7.825_562,
                    _ => reference::units_mean_wait(customers),
                };
            }
            Self::Process(Case::Holds { processes }) => {
                expected.holds = match processes {
                    100_000 => 5_001_403,
                    _ => reference::holds(processes),
                };
            }
        }
        expected
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let family = self.family().name();
        match self {
            Self::DevStone { topology, size } => write!(f, "{} {size}", topology.name()),
            Self::Gpt { .. } => f.write_str(family),
            Self::Process(case) => f.write_str(case.name()),
            Self::Tandem { servers: size, .. }
            | Self::Phold { nodes: size, .. }
            | Self::Life { side: size, .. } => write!(f, "{family} {size}"),
        }
    }
}

impl Family {
    pub fn name(self) -> &'static str {
        match self {
            Self::DevStone => "DEVStone",
            Self::Gpt => "GPT",
            Self::Tandem => "Tandem",
            Self::Phold => "PHOLD",
            Self::Life => "Life",
            Self::Process => "Process",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_in_any_field_fails_the_check() {
        let errors: [fn(&mut Outcome); 9] = [
            |o| o.transitions += 1,
            |o| o.jobs += 1,
            |o| o.id_sum += 1,
            |o| o.mean_time_in_system += 0.001,
            |o| o.mean_time_in_system = f64::NAN,
            |o| o.hops += 1 + o.hops / 5000,
            |o| o.alive += 1,
            |o| o.mean_delay += 1e-5,
            |o| o.holds += 1,
        ];
        for workload in Workload::full().into_iter().chain(Workload::tiny()) {
            assert!(workload.check(Outcome::default()).is_err(), "{workload}");
            for spoil in errors {
                let mut outcome = workload.expected();
                spoil(&mut outcome);
                assert!(workload.check(outcome).is_err(), "{workload}: {outcome:?}");
            }
        }
    }
}
