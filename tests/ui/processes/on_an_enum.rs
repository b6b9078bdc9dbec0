use devs_runtime::{prelude::*, process::*};

#[process]
enum Shop {
    Open,
}

impl Process for Shop {
    async fn run(&self) {}
}

fn main() {
    let _ = Simulation::<SingleFire<()>>::new;
}
