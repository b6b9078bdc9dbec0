#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    struct Shop {
        source: Source = Source::new(),
        store: [Store; 2] = |_| Store::new(),
    }
    wires {
        source.out[@k] -> store[@k].jobs;
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
