//! What processes cost in memory.

use devs_runtime::{prelude::*, process::*};

/// The most bytes that building and running a model ever holds.
fn peak_bytes<M: Model>(build: impl FnOnce() -> M, until: u32, check: impl FnOnce(&M)) -> u64 {
    let heap = allocation_counter::measure(|| {
        let mut sim = Simulation::new(build());
        sim.run_until(until).unwrap();
        check(sim.model());
    });
    heap.bytes_max
}

/// Its processes have no locals, and wake at scattered times from 10 on.
#[process]
struct Dormitory {
    sleepers: u32,
    #[state]
    asleep: u32,
}

impl Process for Dormitory {
    async fn run(&self) {
        for _ in 0..self.sleepers {
            self.spawn(async |dormitory| {
                dormitory.asleep.update(|asleep| *asleep += 1);
                dormitory.wait(10 + dormitory.asleep.get() % 1009).await;
            });
        }
    }
}

#[test]
fn a_million_suspended_processes_take_under_300_bytes_each() {
    const SLEEPERS: u32 = 1_000_000;
    let all_sleep = |model: &Dormitory| assert_eq!(model.asleep.get(), SLEEPERS);
    let each = peak_bytes(|| Dormitory::new(SLEEPERS), 1, all_sleep) / u64::from(SLEEPERS);
    println!("{each} bytes each");
    assert!(each < 300, "{each} bytes each");
}

/// A caller comes at each whole time, and gets a line long before its patience ends.
#[process]
struct Exchange {
    #[setting(Resource::new(3))]
    lines: Resource,
    #[state]
    served: u32,
}

impl Process for Exchange {
    async fn run(&self) {
        // Its limit comes before any caller's, so theirs never reach the front.
        self.spawn(async |exchange| exchange.timeout(1e8, exchange.wait(2e8)).await);
        loop {
            self.spawn(async |exchange| {
                let _line = exchange.timeout(1e9, exchange.lines.acquire()).await;
                exchange.wait(1).await;
                exchange.served.update(|served| *served += 1);
            });
            self.wait(1).await;
        }
    }
}

fn assert_flat_up_to(callers: u32) {
    let [few, many] = [20_000, callers].map(|callers| {
        peak_bytes(Exchange::new, callers, |model| assert_eq!(model.served.get(), callers))
    });
    println!("{few} bytes, and then {many}");
    assert!(many <= few + 1024, "{few} bytes grew to {many}");
}

#[test]
fn short_processes_leave_memory_flat() {
    assert_flat_up_to(200_000);
}

#[test]
#[ignore = "slow without --release"]
fn ten_million_short_processes_leave_memory_flat() {
    assert_flat_up_to(10_000_000);
}
