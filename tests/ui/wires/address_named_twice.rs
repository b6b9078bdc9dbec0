#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    struct Shop {
        source: Source = Source::new(),
        phone: [Phone; 2] = |_| Phone::new(),
    }
    wires {
        phone[@k].trunks[@k] -> phone[@k].link;
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
