use devs_runtime::{prelude::*, process::*};

#[process]
struct Shop {}

impl Process for Shop {
    async fn run(&self) {
        self.wait(std::time::Duration::from_secs(1)).await;
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
