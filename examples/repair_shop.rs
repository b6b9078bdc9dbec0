//! Machines run, fail, and wait for one of a crew to repair them: the finite-source queue.
//!
//! With the defaults, theory gives the crew a utilisation of 0.4481 and a wait of 0.1590.

use devs_runtime::{prelude::*, process::*};

parameters! {
    /// Machines that share a repair crew, with exponential times.
    pub struct Plan {
        /// Machines in the shop.
        machines: u64 = 10,
        /// People who each repair one machine at a time.
        crew: usize = 2,
        /// Failures per unit of time, for one running machine.
        failure_rate: f64 = 0.1,
        /// Repairs per unit of time, for one busy member of the crew.
        repair_rate: f64 = 1,
    }
}

#[process]
pub struct RepairShop {
    plan: Plan,
    #[setting(Resource::new(plan.crew))]
    crew: Resource,
    #[random]
    rng: RandomStream,
}

impl Process for RepairShop {
    async fn run(&self) {
        for number in 0..self.plan.machines {
            self.spawn(async move |shop| shop.machine(number).await).named("machine");
        }
    }
}

impl RepairShop {
    async fn machine(&self, number: u64) {
        let rng = &mut self.rng.fork(number);
        let up_time = Dist::exponential_rate(self.plan.failure_rate);
        let repair_time = Dist::exponential_rate(self.plan.repair_rate);
        loop {
            self.wait(up_time.sample(rng)).await;
            let _repairer = self.crew.acquire().await;
            self.wait(repair_time.sample(rng)).await;
        }
    }
}

fn main() -> std::process::ExitCode {
    Study::new(RepairShop::new)
        .warm_up(1_000)
        .until(100_000)
        .show(["crew.utilisation.mean", "crew.wait.mean"])
        .main()
}
