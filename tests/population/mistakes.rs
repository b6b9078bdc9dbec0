//! Bad input ends the run with its cause, and the members can still be read.

use crate::models::{Guest, Hotel, hotel};
use devs_runtime::{ErrorKind, Ports, prelude::*};

/// At time 5, guest 0 is gone and guest 1 is alive.
fn error_of(request: impl FnOnce(&mut <Hotel as Ports>::Inputs)) -> String {
    let mut sim = hotel(&[(0, 1), (0, 9)]);
    sim.feed(5, request).unwrap();
    let error = sim.run().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Structure);
    assert_eq!(sim.model().guest.get(1).unwrap().stay, 9);
    assert_eq!(sim.report().get("guest.size.greatest"), Some(2.0));
    error.to_string()
}

#[test]
fn a_key_used_twice() {
    let refusal = "`guest` at time 5: cannot add a member with the key";
    assert_eq!(
        error_of(|input| input.book.push_to(1, 3)),
        format!("{refusal} 1: a living member has it")
    );
    assert_eq!(
        error_of(|input| input.book.push_to(0, 3)),
        format!("{refusal} 0: an earlier member had it")
    );
    let twice = error_of(|input| [9, 4, 4].into_iter().for_each(|key| input.book.push_to(key, 3)));
    assert_eq!(twice, format!("{refusal} 4: a living member has it"));
}

#[test]
fn no_key_is_left() {
    let error = error_of(|input| {
        input.book.push_to(usize::MAX, 3);
        input.walk_in.push(3);
    });
    assert_eq!(error, "`guest` at time 5: cannot add a member: the greatest key has been used");
}

#[test]
fn a_removal_of_nobody() {
    assert_eq!(
        error_of(|input| input.evict.push_to(0, ())),
        "`guest` at time 5: cannot remove member 0: it is already gone"
    );
    assert_eq!(
        error_of(|input| input.evict.push_to(2, ())),
        "`guest` at time 5: cannot remove member 2: no member has had that key yet"
    );
}

#[test]
fn an_address_that_nobody_has_had() {
    assert_eq!(
        error_of(|input| input.call.push_to(2, 0)),
        "`Hotel` at time 5: sent on `call` to `guest[2]`, but no member has had that key yet"
    );
}

#[atomic]
struct Porter {
    #[output(required)]
    knock: [usize],
}

impl Atomic for Porter {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(4);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.knock.send_to(0, 0);
    }
}

coupled! {
    struct Inn(stay: u32) {
        door: SingleFire<u32> = SingleFire::new(stay, 0),
        porter: Porter = Porter::new(),
        guest: Population<Guest> = |_, stay: u32| {
            assert!(stay > 0, "nobody stays for no time");
            Guest::new(stay)
        },
    }
    wires {
        door.output -> guest.add;
        porter.knock[@key] -> guest[@key].hear;
        guest[@key].leave -> guest.remove[@key];
    }
}

#[test]
fn a_required_message_to_a_member_that_is_gone() {
    Simulation::new(Inn::new(4)).run().unwrap();
    assert_eq!(
        Simulation::new(Inn::new(3)).run().unwrap_err().to_string(),
        "`porter` at time 4: sent on `knock` to `guest[0]`, which is gone, and the port is required"
    );
}

#[test]
fn a_panic_in_the_closure_names_the_population() {
    let error = Simulation::new(Inn::new(0)).run().unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::Panic, "guest"));
}

coupled! {
    struct Rabbits(delay: u32) {
        first: SingleFire<()> = SingleFire::new((), 0),
        rabbit: Population<ConstantGenerator<()>> = |_, (): ()| ConstantGenerator::new((), 1).first_at(delay),
    }
    wires {
        first.output -> rabbit.add;
        rabbit[_].output -> rabbit.add;
    }
}

#[test]
fn a_population_that_grows_without_end() {
    let mut sim = Simulation::new(Rabbits::new(1)).max_members(1_000);
    assert_eq!(
        sim.run().unwrap_err().to_string(),
        "`rabbit` at time 10: cannot add a member: 1000 are alive in all the populations, which is \
         the limit; if so many are intended, raise `Simulation::max_members`"
    );
    assert_eq!(sim.model().rabbit.len(), 1_000);

    let error = Simulation::new(Rabbits::new(0)).max_steps_per_instant(50).run().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::ZeroDelayLoop);
}

#[test]
#[ignore = "it fills the default limit"]
fn growth_stops_at_a_million_members_by_default() {
    let mut sim = Simulation::new(Rabbits::new(1));
    assert_eq!(sim.run().unwrap_err().time(), Time::new(20));
    assert_eq!(sim.model().rabbit.len(), 1_000_000);
}

coupled! {
    struct Branch {
        bud: SingleFire<()> = SingleFire::new((), 1),
        twig: Population<Self> = |_, (): ()| Self::new(),
    }
    wires { bud.output -> twig.add; }
}

#[test]
fn populations_that_nest_without_end() {
    let error = Simulation::new(Branch::new()).run().unwrap_err();
    assert_eq!(error.time(), Time::new(100));
    assert!(error.cause().starts_with("it is nested too deep"), "{error}");
}
