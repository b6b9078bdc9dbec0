use devs_runtime::{prelude::*, process::*};

#[process]
struct Shop {
    #[setting] till: Resource,
}

impl Process for Shop {
    async fn run(&self) {}
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
