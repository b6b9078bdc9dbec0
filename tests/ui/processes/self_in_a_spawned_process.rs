use devs_runtime::{prelude::*, process::*};

#[process]
struct Shop {}

impl Process for Shop {
    async fn run(&self) {
        self.spawn(async move |_| self.wait(1).await);
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
