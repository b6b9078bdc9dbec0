//! Rounding stops a restored run just where it stops the unbroken one.

use crate::support::through_a_file;
use devs_runtime::prelude::*;

#[atomic]
struct Ticker {
    schedule: fn(&mut Cx, u32),
    #[state]
    ticks: u32,
}

impl Atomic for Ticker {
    fn start(&mut self, cx: &mut Cx) {
        self.internal(cx);
    }

    fn internal(&mut self, cx: &mut Cx) {
        (self.schedule)(cx, self.ticks);
        self.ticks += 1;
    }
}

coupled! {
    struct Pair(schedule: fn(&mut Cx, u32)) {
        idle: Ticker = Ticker::new(|_, _| {}),
        busy: Ticker = Ticker::new(schedule),
    }
    wires {}
}

#[test]
fn every_account_is_saved() {
    let schedules: [fn(&mut Cx, u32); 3] = [
        |cx, _| cx.hold(5.12e-9),
        |cx, n| cx.hold(5.12e-9 * f64::from(1 + n % 2)),
        |cx, n| cx.hold(if n < 1500 && n % 2 == 0 { 2e-6 } else { 1e-12 }),
    ];
    for schedule in schedules {
        let unbroken = Simulation::new(Pair::new(schedule)).run_until(1).unwrap_err();
        assert!(unbroken.cause().contains("use a smaller unit"), "{unbroken}");
        for split in [Time::ZERO, unbroken.time() / 2, unbroken.time() - 20e-9] {
            let mut first = Simulation::new(Pair::new(schedule));
            first.run_until(split).unwrap();
            let snapshot = through_a_file(&first.snapshot().unwrap());
            let mut second = snapshot.restore(Pair::new(schedule)).unwrap();
            assert_eq!(second.run_until(1).unwrap_err().to_string(), unbroken.to_string());
        }
    }
}

/// The file is of format 1, and holds the accounts of that release. It must never be regenerated.
#[test]
fn an_account_of_format_1_goes_on() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/control/fixtures/format-1-rounding.ron");
    let ticker = Ticker::new(|cx, _| cx.hold(5.12e-9));
    let mut sim = Snapshot::load(file).unwrap().restore(ticker).unwrap();
    assert_eq!(sim.model().ticks, 5);
    // The tenth hold comes after nine of 5 ticks.
    assert_eq!(sim.run().unwrap_err().time(), Time::new(45e-9));
}
