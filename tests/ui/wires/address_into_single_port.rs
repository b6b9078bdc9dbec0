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
        source.lanes[@k] -> store[0].jobs[@k];
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
