//! A panic comes back as an error that names who panicked.

use crate::support::{Sink, assert_error};
use devs_runtime::observe::{Arrival, ObserverError, Sent, Transition};
use devs_runtime::prelude::*;
use devs_runtime::{ErrorKind, Observer};

fn snap_if(fuse: &str, place: &str) {
    assert!(fuse != place, "snapped in {place}");
}

#[derive(Debug)]
struct Note(&'static str);

impl Clone for Note {
    fn clone(&self) -> Self {
        snap_if(self.0, "clone");
        Self(self.0)
    }
}

/// Is due at 2 and 4, and has input at 1 and 4.
#[atomic]
struct Fragile {
    #[input]
    x: u8,
    #[output]
    y: Note,
    fuse: &'static str,
}

impl Atomic for Fragile {
    fn start(&mut self, cx: &mut Cx) {
        snap_if(self.fuse, "start");
        cx.hold(2);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        snap_if(self.fuse, "output");
        out.y.send(Note(self.fuse));
    }

    fn internal(&mut self, cx: &mut Cx) {
        snap_if(self.fuse, "internal");
        cx.hold(2);
    }

    fn external(&mut self, _: &mut Self::Inputs, _: &mut Cx) {
        snap_if(self.fuse, "external");
    }

    fn confluent(&mut self, _: &mut Self::Inputs, _: &mut Cx) {
        snap_if(self.fuse, "confluent");
    }
}

coupled! {
    struct Shelf(fuse: &'static str) {
        knock: TableGenerator<u8> = TableGenerator::new([(1, 0), (4, 0)]),
        vase: [Fragile; 3] = |i| Fragile::new(if i == 1 { fuse } else { "" }),
        copy: [Sink<Note>; 2] = |_| Sink::new(),
        mapped: Sink<()> = Sink::new(),
    }
    wires {
        knock.output -> vase[_].x;
        for i in 0..3 {
            vase[i].y -> copy[_].x;
        }
        vase[_].y.map(|note: &Note| snap_if(note.0, "map")) -> mapped.x;
    }
}

coupled! {
    struct Shop(fuse: &'static str) {
        shelf: Shelf = Shelf::new(fuse),
    }
    wires {}
}

#[test]
fn a_panic_names_the_model_the_time_and_the_message_and_stays() {
    let methods = [("start", 0), ("external", 1), ("output", 2), ("internal", 2), ("confluent", 4)];
    let methods = methods.map(|(place, time)| (place, time, "it"));
    for (place, time, who) in methods.into_iter().chain([("map", 2, "`y`"), ("clone", 2, "`y`")]) {
        let mut sim = Simulation::new(Shop::new(place));
        let cause = format!("{who} panicked: snapped in {place}");
        assert_error(sim.run(), "shelf.vase[1]", time, &cause);
        assert_error(sim.step(), "shelf.vase[1]", time, &cause);
        assert_error(sim.run_until(9), "shelf.vase[1]", time, &cause);
    }
    assert_eq!(Simulation::new(Shop::new("")).run(), Ok(()));
}

#[test]
fn the_trace_up_to_a_panic_is_kept() {
    let mut sim = Simulation::new(Shop::new("confluent")).observe(Trace::new());
    assert_error(sim.run(), "shelf.vase[1]", 4, "it panicked");
    assert!(sim.observer().to_string().contains("shelf.mapped"));
}

struct Clumsy(&'static str);

impl Observer for Clumsy {
    fn sent(&mut self, _: &Sent<'_>) {
        snap_if(self.0, "sent");
    }

    fn arrived(&mut self, _: &Arrival<'_>) {
        snap_if(self.0, "arrived");
    }

    fn transition(&mut self, _: &Transition<'_>) {
        snap_if(self.0, "transition");
    }

    fn step_ended(&mut self) -> Result<(), ObserverError> {
        snap_if(self.0, "step");
        Ok(())
    }

    fn run_ended(&mut self, _: Time) -> Result<(), ObserverError> {
        snap_if(self.0, "run");
        Ok(())
    }
}

#[test]
fn a_panic_of_the_observer_is_no_model_s_fault() {
    for (place, time) in [("sent", 1), ("arrived", 1), ("transition", 0), ("step", 0), ("run", 4)] {
        let mut sim = Simulation::new(Shop::new("")).observe(Clumsy(place));
        let cause = format!("the observer panicked: snapped in {place}");
        assert_error(sim.run(), "Shop", time, &cause);
        let again = sim.run().unwrap_err();
        assert_eq!((again.kind(), again.cause()), (ErrorKind::Observer, &*cause));
    }
}
