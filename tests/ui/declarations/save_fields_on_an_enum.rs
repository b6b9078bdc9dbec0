#[derive(devs_runtime::SaveFields)]
enum Rule {
    InTurn,
}

fn main() {}
