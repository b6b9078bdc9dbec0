use devs_runtime::{prelude::*, process::*};

#[process]
struct Shop {
    #[input] order: u32,
}

impl Process for Shop {
    async fn run(&self) {
        self.order.send(1);
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
