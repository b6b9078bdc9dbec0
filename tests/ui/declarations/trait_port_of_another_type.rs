#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    trait Storing {
        #[input] notes: u64,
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

fn measure(subject: impl Storing) {
    Simulation::new(Bench::new(subject)).run().unwrap();
}

fn main() {
    measure(Store::new());
}
