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
    const ODD: f64 = std::f64::consts::PI * 1e-9;
    let schedules: [fn(&mut Cx, u32); 4] = [
        |cx, _| cx.hold(5.12e-9),
        |cx, n| cx.hold(5.12e-9 * f64::from(1 + n % 2)),
        |cx, _| cx.hold_until(cx.now() + ODD),
        |cx, n| cx.hold(Time::new(ODD * f64::from(1 + n % 2))),
    ];
    for schedule in schedules {
        let unbroken = Simulation::new(Pair::new(schedule)).run_until(1e-4).unwrap_err();
        assert!(unbroken.cause().contains("use a smaller unit"), "{unbroken}");
        for split in [Time::ZERO, unbroken.time() / 2] {
            let mut first = Simulation::new(Pair::new(schedule));
            first.run_until(split).unwrap();
            let snapshot = through_a_file(&first.snapshot().unwrap());
            let mut second = snapshot.restore(Pair::new(schedule)).unwrap();
            assert_eq!(second.run_until(1e-4).unwrap_err().to_string(), unbroken.to_string());
        }
    }
}
