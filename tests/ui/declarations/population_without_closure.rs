#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    struct Shop {
        source: Source = Source::new(),
        store: Population<Store> = Store::new(),
    }
    wires {
        source.out -> store[_].jobs;
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
