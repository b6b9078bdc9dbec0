//! The workloads on `devs-runtime`, through its public macros.

mod devstone;
mod gpt;
mod life;
mod phold;
mod process;
mod tandem;

use devs_runtime::{IntoTime, Simulation, Time};

use crate::contender::{Contender, Model, Role};
use crate::{outcome::Outcome, workload::Workload};

pub const CONTENDER: Contender = Contender {
    name: "devs",
    role: Role::Ours,
    build: |workload| {
        Some(match workload {
            Workload::DevStone { topology, size } => devstone::build(topology, size),
            Workload::Gpt { jobs } => gpt::build(jobs),
            Workload::Tandem { servers, jobs } => tandem::build(servers, jobs),
            Workload::Phold { nodes, until } => phold::build(nodes, until),
            Workload::Life { side, until } => life::build(side, until),
            Workload::Process(case) => process::build(case),
        })
    },
};

struct Run<M: devs_runtime::Model> {
    simulation: Simulation<M>,
    end: Time,
    outcome: fn(&M) -> Outcome,
}

fn run_before<M>(end: impl IntoTime, model: M, outcome: fn(&M) -> Outcome) -> Box<dyn Model>
where
    M: devs_runtime::Model + 'static,
{
    Box::new(Run { simulation: Simulation::new(model), end: Time::new(end), outcome })
}

impl<M: devs_runtime::Model> Model for Run<M> {
    fn run(&mut self) {
        self.simulation.run_before(self.end).expect("the workload is sound");
    }

    fn finish(self: Box<Self>) -> Outcome {
        (self.outcome)(self.simulation.model())
    }
}
