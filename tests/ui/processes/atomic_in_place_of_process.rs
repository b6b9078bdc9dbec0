use devs_runtime::{prelude::*, process::*};

#[atomic]
struct Shop {}

impl Atomic for Shop {}

impl Process for Shop {
    async fn run(&self) {}
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
