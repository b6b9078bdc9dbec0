#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    enum Node {
        #[input] jobs: u64,
        source: Source = Source::new(),
        Store(Store),
    }
}

fn main() {
    Simulation::new(Node::Store(Store::new())).run().unwrap();
}
