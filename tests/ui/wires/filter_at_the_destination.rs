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
        source.out -> store.jobs.filter(|job| *job > 1);
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
