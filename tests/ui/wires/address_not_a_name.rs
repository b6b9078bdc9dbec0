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
        source.lanes[@k] -> store[@k + 1].jobs;
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
