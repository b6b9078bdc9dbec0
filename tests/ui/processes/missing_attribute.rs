use devs_runtime::{prelude::*, process::*};

struct Shop {}

impl Process for Shop {
    async fn run(&self) {}
}

fn main() {
    let _ = Simulation::<SingleFire<()>>::new;
}
