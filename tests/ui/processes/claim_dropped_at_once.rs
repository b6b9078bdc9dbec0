use devs_runtime::{prelude::*, process::*};

#[process]
struct Shop {
    #[setting(Resource::new(1))] till: Resource,
}

impl Process for Shop {
    #[deny(unused_must_use)]
    async fn run(&self) {
        self.till.acquire().await;
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
