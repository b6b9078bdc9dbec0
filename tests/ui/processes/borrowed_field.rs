use devs_runtime::process::*;

#[process]
struct Shop<'a> {
    name: &'a str,
}

fn main() {}
