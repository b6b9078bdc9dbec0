use devs_runtime::prelude::*;

#[atomic]
struct Desk {
    #[setting(init = 10)] seats: u32,
}

impl Atomic for Desk {}

fn main() {
    assert_eq!(Desk::new().seats, 10);
}
