use devs_runtime::prelude::*;

coupled! {
    enum Node {
        #[input] jobs: u64,
    }
}

fn main() {}
