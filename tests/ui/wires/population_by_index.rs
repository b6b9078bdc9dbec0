#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    struct Shop {
        source: Source = Source::new(),
        store: Population<Store> = |_, _: u64| Store::new(),
    }
    wires {
        source.out -> store[0].jobs;
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
