#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    enum Node {
        #[input] jobs: u64,
        #[inout] lnk: u64,
        Store(Store),
        Phone(Phone),
    }
}

fn main() {
    Simulation::new(Node::Store(Store::new())).run().unwrap();
}
