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
        source.lanes[@k] -> store[@k].jobs;
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
