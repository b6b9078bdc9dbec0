//! The source of the runtime's `library` folder, compiled as a user's crate would be.
//!
//! In that source, `crate::` now leads here, where only the runtime's public items can be found.
#![cfg(test)]
#![allow(dead_code, unused_imports, reason = "nothing is exported from here")]

#[path = "../../../devs-runtime/src/library/mod.rs"]
mod library;

use devs_runtime::*;
use library::{blocks, generators, network, process};

mod queue {
    use crate::library::blocks::{Server, Sink};
    use crate::library::generators::ConstantGenerator;
    use devs_runtime::{Simulation, coupled};

    coupled! {
        struct Shop {
            door: ConstantGenerator<u8> = ConstantGenerator::new(0, 2),
            till: Server<u8> = Server::new(1, devs_runtime::Dist::constant(3.0)),
            exit: Sink<u8> = Sink::new(),
        }
        wires {
            door.output -> till.input;
            till.output -> exit.input;
        }
    }

    /// Services end at 5, 8, 11, 14, 17 and 20.
    #[test]
    fn blocks_that_were_compiled_outside_the_runtime_run() {
        let mut sim = Simulation::new(Shop::new());
        sim.run_until(20).unwrap();
        assert_eq!(sim.report().get("exit.arrived.count"), Some(6.0));
    }
}
