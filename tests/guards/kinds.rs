//! Each sort of fault has its kind, whatever its text says.

use crate::support::{Order, Relay, ordered};
use devs_runtime::{ErrorKind, prelude::*};

fn kind(model: impl Model) -> ErrorKind {
    Simulation::new(model).run().unwrap_err().kind()
}

#[test]
fn faults_in_a_transition() {
    let orders: [(Order, ErrorKind); 5] = [
        (|cx| cx.fail("jammed"), ErrorKind::Model),
        (|cx| cx.hold(-1), ErrorKind::InvalidTime),
        (|cx| cx.hold_until(1), ErrorKind::InvalidTime),
        (|cx| (0..10).for_each(|_| cx.hold(5.12e-9)), ErrorKind::Rounding),
        (|_| panic!("snapped"), ErrorKind::Panic),
    ];
    for (order, kind) in orders {
        assert_eq!(ordered(|_| {}, order).run().unwrap_err().kind(), kind);
    }
}

#[test]
fn bad_settings_and_wires() {
    coupled! {
        struct Short(last: usize) {
            relay: [Relay<u8>; 2] = |_| Relay::new(1.0),
        }
        wires {
            relay[0].y -> relay[last].x;
        }
    }
    assert_eq!(kind(Short::new(2)), ErrorKind::Structure);
    assert_eq!(kind(SingleFire::new((), f64::NAN)), ErrorKind::InvalidTime);
    assert_eq!(kind(Channel::<u8>::with_delay(5.12e-9)), ErrorKind::Rounding);
    assert_eq!(kind(Channel::<u8>::with_delay(1).loss(2.0)), ErrorKind::Model);
}
