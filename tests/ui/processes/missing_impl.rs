use devs_runtime::{prelude::*, process::*};

#[process]
struct Shop {}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
