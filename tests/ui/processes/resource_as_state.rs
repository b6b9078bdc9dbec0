use devs_runtime::{prelude::*, process::*};

#[process]
struct Shop {
    #[state(init = Resource::new(1))] till: Resource,
}

impl Process for Shop {
    async fn run(&self) {}
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
