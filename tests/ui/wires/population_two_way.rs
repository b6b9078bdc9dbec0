#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    struct Shop {
        source: Source = Source::new(),
        phone: Phone = Phone::new(),
        line: Population<Phone> = |_, _: u64| Phone::new(),
    }
    wires {
        phone.link <-> line[_].link;
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
