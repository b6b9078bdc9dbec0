#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    enum Node {
        #[input] jobs: u64,
        Store(Store),
        Nothing,
    }
}

fn main() {
    Simulation::new(Node::Store(Store::new())).run().unwrap();
}
