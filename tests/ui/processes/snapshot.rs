use devs_runtime::{prelude::*, process::*};

#[process]
struct Shop {}

impl Process for Shop {
    async fn run(&self) {}
}

fn main() {
    Simulation::new(Shop::new()).snapshot().unwrap();
}
