#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    struct Shops {
        source: Source = Source::new(),
        store: Named<Store> = [Store::new()],
    }
    wires {
        source.out -> store["Ulm"].jobs;
    }
}

fn main() {
    Simulation::new(Shops::new()).run().unwrap();
}
