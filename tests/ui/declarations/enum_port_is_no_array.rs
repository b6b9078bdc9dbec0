#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    enum Node {
        #[input] bays: u64,
        Store(Store),
    }
}

fn main() {
    Simulation::new(Node::Store(Store::new())).run().unwrap();
}
