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
        near.link.filter(|call| *call > 1) <-> far.link;
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
