//! The workloads on xdevs, which wires boxed models by name at run time.

mod atomic;
mod coupled;

use xdevs_dynamic::{modeling::Coupled, simulation::Simulator};

use super::tally;
use crate::contender::{Contender, Model, Role};
use crate::{outcome::Outcome, workload::Workload};

pub const CONTENDER: Contender = Contender { name: "xdevs", role: Role::Peer, build };

/// xdevs visits every child at each event; beyond this many visits a run takes over 20 s.
const MOST_VISITS: f64 = 1e9;

fn build(workload: Workload) -> Option<Box<dyn Model>> {
    let in_reach = |children: usize, events: f64| children as f64 * events <= MOST_VISITS;
    let (root, until) = match workload {
        Workload::DevStone { topology, size } => (coupled::devstone(topology, size), f64::INFINITY),
        Workload::Gpt { jobs } => (coupled::gpt(jobs), f64::INFINITY),
        Workload::Tandem { servers, jobs } if in_reach(servers, (servers * jobs) as f64) => {
            (coupled::tandem(servers, jobs), f64::INFINITY)
        }
        Workload::Phold { nodes, until } if in_reach(nodes, nodes as f64 * until) => {
            (coupled::phold(nodes), until)
        }
        Workload::Life { side, until } => (coupled::life(side), until),
        Workload::Tandem { .. } | Workload::Phold { .. } | Workload::Process(_) => return None,
    };
    Some(Box::new(Run { root, until }))
}

struct Run {
    root: Coupled,
    until: f64,
}

impl Model for Run {
    // Not `RootCoordinator::simulate`, which would add the gathering of results to the time.
    fn run(&mut self) {
        let mut now = self.root.start(0.0);
        while now < self.until {
            self.root.collection(now);
            now = self.root.transition(now);
        }
    }

    fn finish(mut self: Box<Self>) -> Outcome {
        tally::collect(|| self.root.stop(self.until))
    }
}
