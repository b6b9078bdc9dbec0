use devs_runtime::{prelude::*, process::*};

#[process]
struct Shop {}

impl Process for Shop {
    #[deny(unused_must_use)]
    async fn run(&self) {
        self.wait(1);
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
