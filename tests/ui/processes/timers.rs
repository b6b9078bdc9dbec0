use devs_runtime::{prelude::*, process::*};

#[process]
struct Shop {
    #[timers] alarms: Timers<u32>,
}

impl Process for Shop {
    async fn run(&self) {}
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
