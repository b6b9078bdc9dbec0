#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    trait Storing {
        #[output(required)] out: u64,
    }
}

coupled! {
    struct Bench<S: Storing>(subject: S) {
        source: Source = Source::new(),
        subject: S = subject,
    }
    wires {
        
    }
}

fn main() {
    Simulation::new(Bench::new(Source::new())).run().unwrap();
}
