//! Blocks that were in the middle of overtime, services and holds when format 1 was written.
//!
//! `fixtures/format-1-rota.ron` was saved from it at 37, so it must stay as it is.

use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

fn work(id: &u64, _: &mut RandomStream) -> u64 {
    3 + id % 4
}

coupled! {
    pub struct Rota() {
        door: TableGenerator<u64> = TableGenerator::new((0..40).map(|id| (6 + 2 * id, id))),
        pub desk: Server<u64> = Server::new_with(1, work)
            .shifts(Timetable::new([(2, 3), (7, 1)]).repeat_every(10))
            .class(|id| id % 2),
        doctor: Server<u64> =
            Server::new_with(2, work).priority(|id| id % 3).preemptive(Preemption::Resume),
        pub beds: Pool<u64> = Pool::new(2, |id: &u64| *id),
        stay: Delay<u64> = Delay::new_with(work),
        press: Machine<u64> = Machine::new_with(work),
        exit: Sink<u64> = Sink::new().tally(|id: &u64, now| now - 2 * id),
    }
    wires {
        door.output -> desk.input;
        door.output -> doctor.input;
        door.output -> beds.seize;
        door.output -> press.input;
        beds.granted -> stay.input;
        stay.output -> beds.release;
        desk.output -> exit.input;
        doctor.output -> exit.input;
        beds.released -> exit.input;
        press.output -> exit.input;
    }
}

pub fn at_37() -> Simulation<Rota> {
    let mut sim = Simulation::new(Rota::new()).warm_up(5);
    sim.run_until(37).unwrap();
    sim
}
