//! Generators, blocks and processes as members, which start later than time 0.

use devs_runtime::{ErrorKind, blocks::*, prelude::*, process::*};

coupled! {
    struct Tickers {
        #[output] tick: u64,
        plain: ConstantGenerator<u64> = ConstantGenerator::new(1, 4),
        table: TableGenerator<u64> = TableGenerator::new([(1, 2)]),
        once: SingleFire<u64> = SingleFire::new(3, 2),
        random: RandomDelayGenerator = RandomDelayGenerator::new(Dist::constant(50.0)),
    }
    wires {
        plain.output -> self.tick;
        table.output -> self.tick;
        once.output -> self.tick;
        random.output -> self.tick;
    }
}

coupled! {
    struct Clocks {
        #[output] tick: u64,
        order: SingleFire<()> = SingleFire::new((), 100),
        clock: Population<Tickers> = |_, (): ()| Tickers::new(),
    }
    wires {
        order.output -> clock.add;
        clock[_].tick -> self.tick;
    }
}

#[test]
fn a_generator_counts_from_its_own_start() {
    let mut sim = Simulation::new(Clocks::new()).record_outputs();
    sim.run_until(105).unwrap();
    let ticks = [(100, 0), (101, 2), (102, 3), (104, 1)].map(|(time, n)| (Time::new(time), n));
    assert_eq!(sim.outputs(|out| &out.tick), ticks);
}

coupled! {
    struct Booth {
        #[input] input: u32,
        #[output] output: u32,
        desk: Server<u32> = Server::new(1, Dist::constant(4.0)),
    }
    wires {
        self.input -> desk.input;
        desk.output -> self.output;
    }
}

coupled! {
    struct Drain {
        #[input] input: u32,
    }
    wires {}
}

coupled! {
    struct Fair(has_exit: bool) {
        #[input] open: (),
        #[input] close: [()],
        #[input] visit: [u32],
        booth: Population<Booth> = |_, (): ()| Booth::new(),
        drain: Drain = Drain::new(),
        exit: Sink<u32> = Sink::new(),
    }
    wires {
        self.open -> booth.add;
        self.close[@key] -> booth.remove[@key];
        self.visit[@key] -> booth[@key].input;
        booth[_].output -> drain.input;
        if has_exit {
            booth[_].output -> exit.input;
        }
    }
}

/// Booth 0 is open from 0 to 10 with one visitor, and booth 1 from 10 with four.
fn fair(has_exit: bool) -> Simulation<Fair> {
    let mut sim = Simulation::new(Fair::new(has_exit));
    sim.feed(0, |input| input.open.push(())).unwrap();
    sim.feed(1, |input| input.visit.push_to(0, 0)).unwrap();
    sim.feed(10, |input| input.open.push(())).unwrap();
    sim.feed(10, |input| input.close.push_to(0, ())).unwrap();
    sim.feed(14, |input| (0..4).for_each(|visitor| input.visit.push_to(1, visitor))).unwrap();
    sim
}

#[test]
fn servers_pool_their_waits_and_those_still_waiting() {
    let mut sim = fair(true);
    sim.run_until(20).unwrap();
    let report = sim.report();
    assert_eq!(report.get("exit.arrived.count"), Some(2.0));
    assert_eq!(report.get("booth[_].desk.wait.mean"), Some(4.0 / 3.0));
    assert_eq!(report.get("booth[_].desk.utilisation.mean"), Some(0.5));
    let [waits] = report.unfinished() else { panic!("{report}") };
    assert_eq!((&*waits.statistic, waits.count, waits.time), ("booth[_].desk.wait", 2, 12.0));
}

#[test]
fn a_required_port_in_a_member_must_lead_somewhere() {
    assert_eq!(
        fair(false).run().unwrap_err().to_string(),
        "`booth[0].desk` at time 5: sent on the required port `output`, which no wire leaves"
    );
}

#[process]
struct Ship {
    #[input]
    cargo: u32,
    #[output]
    sail: Time,
    #[setting(Resource::new(1).shifts(Timetable::new([(0, 1), (8, 0), (13, 1)])))]
    crane: Resource,
}

impl Process for Ship {
    async fn run(&self) {
        let came = self.now();
        let cargo = self.cargo.next().await;
        let crane = self.crane.acquire().await;
        self.wait(cargo).await;
        drop(crane);
        self.sail.send(self.now() - came);
    }
}

coupled! {
    struct Port {
        #[output] stayed: Time,
        sea: TableGenerator<()> = TableGenerator::new([(2, ()), (10, ())]),
        quay: TableGenerator<u32> = TableGenerator::new([(3, 4), (11, 2)]),
        ship: Population<Ship> = |_, (): ()| Ship::new(),
    }
    wires {
        sea.output -> ship.add;
        quay.output -> ship[_].cargo;
        ship[_].sail -> self.stayed;
        ship[@key].sail -> ship.remove[@key];
    }
}

#[test]
fn a_process_begins_when_it_is_added_and_its_shifts_follow_the_clock() {
    let mut sim = Simulation::new(Port::new()).record_outputs();
    sim.run().unwrap();
    let stays = [(7, 5), (15, 5)].map(|(time, stay)| (Time::new(time), Time::new(stay)));
    assert_eq!(sim.outputs(|out| &out.stayed), stays);
    assert_eq!(sim.report().get("ship[_].crane.wait.mean"), Some(1.0));
}

coupled! {
    /// Each entity takes both pools, in opposite orders.
    struct Crossing {
        east: SingleFire<u64> = SingleFire::new(1, 1),
        west: SingleFire<u64> = SingleFire::new(2, 1),
        a: Pool<u64> = Pool::new(1, |id| *id),
        b: Pool<u64> = Pool::new(1, |id| *id),
    }
    wires {
        east.output -> a.seize;
        west.output -> b.seize;
        a.granted -> b.seize;
        b.granted -> a.seize;
    }
}

coupled! {
    struct Roads {
        order: SingleFire<()> = SingleFire::new((), 5),
        crossing: Population<Crossing> = |_, (): ()| Crossing::new(),
    }
    wires { order.output -> crossing.add; }
}

#[test]
fn a_deadlock_within_a_member_is_found() {
    let error = Simulation::new(Roads::new()).run().unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::Deadlock, "crossing[0].a"), "{error}");
}

coupled! {
    enum Stall {
        #[input] input: u32,
        Staffed(Booth),
        Shut(SingleFire<u32>),
    }
}

coupled! {
    struct Market {
        opening: TableGenerator<bool> = TableGenerator::new([(1, true), (9, false)]),
        visitor: SingleFire<u32> = SingleFire::new(0, 2),
        stall: Population<Stall> = |_, is_staffed: bool| match is_staffed {
            true => Stall::Staffed(Booth::new()),
            false => Stall::Shut(SingleFire::new(0, 0)),
        },
    }
    wires {
        opening.output -> stall.add;
        visitor.output -> stall[_].input;
    }
}

#[test]
fn a_member_may_be_an_enum_whose_variant_is_checked_when_it_is_added() {
    let mut sim = Simulation::new(Market::new());
    sim.run_until(3).unwrap();
    let mut sim = sim.snapshot().unwrap().restore(Market::new()).unwrap();
    assert_eq!(
        sim.run().unwrap_err().to_string(),
        "`stall[1]` at time 9: a wire needs the input `input`, which the variant `Shut` lacks"
    );
    assert_eq!(sim.report().get("stall[_].desk.busy.mean"), Some(0.5));
}
