#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    trait Storing {
        #[input] notes: String,
    }
}

coupled! {
    struct Bench<S: Storing>(subject: S) {
        source: Source = Source::new(),
        subject: S = subject,
    }
    wires {
        source.out -> subject.notes;
    }
}

fn main() {
    Simulation::new(Bench::new(Store::new())).run().unwrap();
}
