#[path = "../models.rs"]
mod models;

use devs_runtime::prelude::*;
use models::*;

coupled! {
    struct Shop {
        source: Source = Source::new(),
        phone: [Phone; 2] = |_| Phone::new(),
    }
    wires {
        phone[0].link <-> phone[1].link;
        source.lanes[@k] -> phone[@k].link;
    }
}

fn main() {
    Simulation::new(Shop::new()).run().unwrap();
}
