#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    enum Node {
        #[input] jobs: u32,
        Store(Store),
        Spare(Store),
    }
}

fn main() {
    Simulation::new(Node::Store(Store::new())).run().unwrap();
}
