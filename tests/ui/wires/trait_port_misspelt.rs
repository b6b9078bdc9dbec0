#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    trait Storing {
        #[input] jobs: u64,
    }
}

coupled! {
    struct Bench<S: Storing>(subject: S) {
        source: Source = Source::new(),
        subject: S = subject,
    }
    wires {
        source.out -> subject.job;
    }
}

fn main() {
    Simulation::new(Bench::new(Store::new())).run().unwrap();
}
