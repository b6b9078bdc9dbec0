//! Random networks of every block, in which no entity and no unit may go astray.
//!
//! Times are small whole numbers, 0 included, so that most instants are crowded with ties.

use devs_runtime::blocks::*;
use devs_runtime::prelude::*;
use devs_runtime::rand::SeedableRng;
use devs_runtime::rand::rngs::Xoshiro256PlusPlus as Dice;

const ENTITIES: u64 = 60;

fn whole(dice: &mut Dice, least: u8) -> Dist {
    Dist::empirical((least..=dice.random_range(least..5)).map(f64::from))
}

fn preemption(dice: &mut Dice) -> Preemption {
    if dice.random() { Preemption::Resume } else { Preemption::Restart }
}

/// Applies each of the options, or not.
macro_rules! some_of {
    ($dice:ident, $block:expr; $($method:ident($($argument:expr),*)),*) => {{
        let block = $block;
        $(let block = if $dice.random_bool(0.4) { block.$method($($argument),*) } else { block };)*
        block
    }};
}

macro_rules! with_any_line {
    ($dice:ident, $block:expr) => {
        some_of!($dice, $block; lifo(), priority(|id: &u64| id % 3), patience(whole($dice, 0)),
            waiting_room($dice.random_range(0..3_usize)))
    };
}

fn rota(most: usize) -> Timetable<usize> {
    Timetable::new([(0, most), (2, 1), (8, 0)]).repeat_every(10)
}

fn any_server(dice: &mut Dice) -> Server<u64> {
    let mut server = Server::new(dice.random_range(1..4), whole(dice, 0));
    if dice.random_bool(0.4) {
        server = some_of!(dice, server.shifts(rota(3)); preempt_at_shift_end(preemption(dice)));
    }
    if dice.random_bool(0.3) {
        server = server.breakdowns(whole(dice, 1)).repair(whole(dice, 0));
    }
    match dice.random_bool(0.3) {
        true => some_of!(dice, server.priority(|id| id % 4).preemptive(preemption(dice));
            lifo(), patience(whole(dice, 0)), waiting_room(1)),
        false => with_any_line!(dice, server),
    }
}

/// A plain pool has a fixed number of units, and gives each entity one for as long as it likes.
fn any_pool(is_plain: bool, dice: &mut Dice) -> Pool<u64> {
    let mut pool = Pool::new(dice.random_range(2..5), |id: &u64| *id);
    if is_plain {
        return with_any_line!(dice, pool);
    }
    pool = some_of!(dice, pool; units_each(|id| 1 + *id as usize % 2));
    if dice.random_bool(0.4) {
        pool = some_of!(dice, pool.shifts(rota(3)); preempt_at_shift_end());
    }
    match dice.random_bool(0.3) {
        true => pool.priority(|id| id % 4).preemptive(),
        false => with_any_line!(dice, pool),
    }
}

fn any_machine(dice: &mut Dice) -> Machine<u64> {
    let mut machine = Machine::new(whole(dice, 0));
    if dice.random_bool(0.4) {
        machine = some_of!(dice, machine.shifts(rota(1)); preempt_at_shift_end());
    }
    if dice.random() { machine.breakdowns(whole(dice, 1)).repair(whole(dice, 0)) } else { machine }
}

coupled! {
    /// Takes an entity one of five ways. A bed is held through a server, and its second stage.
    struct Cell(has_plain_beds: bool, dice: &mut Dice) {
        #[input] input: u64,
        #[output] output: u64,
        #[output] lost: u64,
        way: Branch<u64> = Branch::by_probability([0.3, 0.2, 0.2, 0.2, 0.1]),
        beds: Pool<u64> = any_pool(has_plain_beds, dice),
        ousted: Sink<u64> = Sink::new(),
        nurse: Server<u64> = some_of!(dice, any_server(dice); stage(0, Stage::new(whole(dice, 0)))),
        desk: Server<u64> = any_server(dice),
        rota: TableGenerator<usize> = TableGenerator::new([(1, 0), (2, 2)]).repeat_every(9),
        feeder: Branch<u64> = Branch::shortest_queue(2),
        saw: [Machine<u64>; 2] = |_| with_any_line!(dice, any_machine(dice)).blocking(),
        rack: Buffer<u64> = Buffer::new(dice.random_range(0..3)),
        lathe: [Machine<u64>; 2] = |_| any_machine(dice),
        batch: Batch<u64> = Batch::new(dice.random_range(1..4)).timeout(dice.random_range(0..4)),
        split: Split<u64> = Split::new(),
        delay: Delay<u64> = Delay::new(whole(dice, 0)),
        gate: Gate<u64> = Gate::closed(),
        lights: TableGenerator<bool> = TableGenerator::new([(1, true), (3, false)]).repeat_every(4),
    }
    wires {
        self.input -> way.input;
        way.output[0] -> beds.seize;
        beds.granted -> nurse.input;
        nurse.output -> nurse.enter[0];
        nurse.leave[0] -> beds.release;
        nurse.balked -> beds.release;
        nurse.reneged -> beds.release;
        beds.released -> self.output;
        beds.preempted -> ousted.input;
        beds.balked -> self.lost;
        beds.reneged -> self.lost;

        way.output[1] -> desk.input;
        rota.output -> desk.capacity;
        desk.output -> self.output;
        desk.balked -> self.lost;
        desk.reneged -> self.lost;

        way.output[2] -> feeder.input;
        for i in 0..2 {
            feeder.output[i] -> saw[i].input;
            saw[i].downstream <-> rack.upstream[i];
            rack.downstream[i] <-> lathe[i].upstream;
        }
        for i in 0..2 {
            saw[i].balked.map(|_| ()) -> feeder.left[i];
        }
        saw[_].balked -> self.lost;
        saw[_].reneged -> self.lost;
        lathe[_].output -> self.output;

        way.output[3] -> batch.input;
        batch.output -> split.input;
        split.output -> delay.input;
        delay.output -> self.output;

        way.output[4] -> gate.input;
        lights.output -> gate.open;
        gate.output -> self.output;
    }
}

impl Cell {
    fn entities(&self) -> impl Iterator<Item = &u64> {
        (self.saw.iter().chain(self.lathe.iter()).flat_map(Machine::entities))
            .chain(self.way.entities().chain(self.feeder.entities()))
            .chain(self.beds.entities().chain(self.nurse.entities()).chain(self.desk.entities()))
            .chain(self.rack.entities().chain(self.batch.entities()).chain(self.split.entities()))
            .chain(self.delay.entities().chain(self.gate.entities()))
    }
}

coupled! {
    struct Network(cells: usize, has_plain_beds: bool, dice: &mut Dice) {
        source: RandomDelayGenerator =
            RandomDelayGenerator::new(Dist::empirical([0.0, 0.0, 1.0])).limit(ENTITIES),
        made: Sink<u64> = Sink::new(),
        cell: [Cell; cells] = |_| Cell::new(has_plain_beds, dice),
        next: [Branch<u64>; cells] = |_| Branch::by_probability([0.4, 0.4, 0.2]),
        exit: Collector<u64> = Collector::new(),
    }
    wires {
        source.output -> made.input;
        source.output -> cell[0].input;
        for i in 0..cells {
            cell[i].output -> next[i].input;
            for way in 0..2 {
                let to = dice.random_range(0..cells);
                next[i].output[way] -> cell[to].input;
            }
        }
        next[_].output[2] -> exit.input;
        cell[_].lost -> exit.input;
    }
}

#[test]
fn every_entity_is_in_exactly_one_place_and_no_unit_leaks() {
    let mut happenings =
        [".preemptions", ".balks", ".reneges", ".failures"].map(|name| (name, 0.0));
    for seed in 0..150 {
        let dice = &mut Dice::seed_from_u64(seed);
        let has_plain_beds = seed % 2 == 0;
        let network = Network::new(dice.random_range(1..4), has_plain_beds, dice);
        let mut sim = Simulation::new(network).seed(seed);
        let mut time = 0;
        while sim.model().exit.arrived.count() < ENTITIES {
            assert!(time < 2000, "seed {seed}: the network has not emptied");
            sim.run_until(time).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            let Network { made, cell, next, exit, .. } = sim.model();
            let mut found: Vec<_> = exit.items.iter().map(|(_, id)| *id).collect();
            found.extend(cell.iter().flat_map(Cell::entities));
            found.extend(next.iter().flat_map(Branch::entities));
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter(0..made.arrived.count()), "seed {seed} at {time}");
            for Cell { beds, nurse, .. } in cell.iter() {
                if has_plain_beds {
                    assert_eq!(beds.in_use(), nurse.in_service() + nurse.waiting(), "seed {seed}");
                    assert!(beds.waiting() == 0 || beds.utilisation.value() == 1.0, "seed {seed}");
                }
                let down = nurse.down.as_ref().map_or(0.0, Level::value);
                let is_full = nurse.busy.value() + down >= nurse.on_duty.value();
                assert!(nurse.waiting() == 0 || is_full, "seed {seed}");
            }
            time += 1;
        }
        assert!(sim.model().cell.iter().all(|cell| cell.beds.in_use() == 0), "seed {seed}");
        for (name, value) in sim.report().iter().filter(|(name, _)| name.ends_with(".count")) {
            for (_, total) in happenings.iter_mut().filter(|(kind, _)| name.contains(kind)) {
                *total += value.unwrap();
            }
        }
    }
    assert!(happenings.iter().all(|(_, total)| *total > 100.0), "{happenings:?}");
}
