#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    struct Shop {
        source: Source = Source::new(),
        store: Store = Store::new(),
    }
    wires {
        let least = 1;
        source.out.filter(|job| *job > least) -> store.jobs;
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
