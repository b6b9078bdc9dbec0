#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    struct Shop {
        near: Phone = Phone::new(),
        far: Phone = Phone::new(),
    }
    wires {
        near.trunks[@k] <-> far.trunks[@k];
        near.link -> far.trunks[0];
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
