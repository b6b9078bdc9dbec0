#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    struct Shop {
        source: Source = Source::new(),
        store: Population<String> = |_, _: u64| String::new(),
    }
    wires {
        source.out -> store.add;
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
