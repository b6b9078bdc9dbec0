//! Ships unload into a tank that feeds a refinery, and storms stop the one tug. Times are in hours.
//!
//! With the defaults, 1,500 runs of a SimPy model give 17.23 ± 0.11 hours in port.

use devs_runtime::{prelude::*, process::*};

parameters! {
    /// Compares the time that ships spend in port.
    pub struct Plan {
        /// Places to moor.
        berths: usize = 3,
        /// The mean rate of arrivals.
        ships_per_hour: f64 = 0.1,
    }
}

#[process]
pub struct Harbour {
    plan: Plan,
    #[setting(Resource::new(plan.berths))]
    berths: Resource,
    #[setting(Resource::new(2))]
    cranes: Resource,
    #[setting(Resource::new(1).preempt_at_shift_end())]
    tug: Resource,
    #[setting(Stock::new(400, 0))]
    tank: Stock,
    #[random]
    ships: RandomStream,
    #[random]
    weather: RandomStream,
    #[stat]
    in_port: Tally,
}

impl Process for Harbour {
    async fn run(&self) {
        self.spawn(Self::storms).named("storms");
        self.spawn(Self::refinery).named("refinery");
        loop {
            self.wait(self.ships.sample(&Dist::exponential_rate(self.plan.ships_per_hour))).await;
            let cargo = self.ships.sample(&Dist::uniform(60.0, 140.0));
            self.spawn(async move |port| port.visit(cargo).await).named("ship");
        }
    }
}

impl Harbour {
    async fn visit(&self, cargo: f64) {
        let came = self.now();
        let _berth = self.berths.acquire().await;
        self.tow(2).await;
        let crane = self.cranes.acquire().await;
        self.wait(cargo / 10.0).await;
        self.tank.put(cargo).await;
        drop(crane);
        self.tow(1).await;
        self.in_port.record(self.now() - came);
    }

    async fn tow(&self, priority: u8) {
        let mut tug = self.tug.acquire().priority(priority).await;
        tug.set_priority(0); // After a storm, this tow goes on before any other.
        tug.serve(1).await;
    }

    async fn storms(&self) {
        loop {
            self.wait(self.weather.sample(&Dist::exponential_mean(48.0))).await;
            self.tug.set_capacity(0);
            self.wait(self.weather.sample(&Dist::uniform(2.0, 6.0))).await;
            self.tug.set_capacity(1);
        }
    }

    async fn refinery(&self) {
        loop {
            self.wait(1).await;
            if self.tank.level() >= 13.0 {
                self.tank.take(13).await;
            }
        }
    }
}

fn main() -> std::process::ExitCode {
    Study::new(Harbour::new).until(8_760).show(["in_port.mean", "berths.wait.mean"]).main()
}
