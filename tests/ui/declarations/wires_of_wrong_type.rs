use devs_runtime::prelude::*;

#[atomic]
struct Desk {
    #[wires] wires: bool,
}

impl Atomic for Desk {}

fn main() {
    Simulation::new(Desk::new()).run().unwrap();
}
