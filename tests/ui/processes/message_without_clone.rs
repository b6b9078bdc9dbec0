use devs_runtime::{prelude::*, process::*};

#[derive(Debug)]
struct Order;

#[process]
struct Shop {
    #[input] order: Order,
}

impl Process for Shop {
    async fn run(&self) {}
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
