use crate::support::*;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

coupled! {
    /// Every machine of the first group fills one buffer, and every one of the second empties it.
    struct Shop(arrivals: Vec<(f64, Job)>, first: Vec<f64>, places: usize, second: Vec<f64>) {
        door: TableGenerator<Job> = TableGenerator::new(arrivals),
        deal: Branch<Job> = Branch::in_turn(first.len()),
        before: [Machine<Job>; first.len()] = |i| Machine::new(Dist::constant(first[i])).blocking(),
        rack: Buffer<Job> = Buffer::new(places),
        after: [Machine<Job>; second.len()] = |i| Machine::new(Dist::constant(second[i])),
        handed: Collector<Handover<Job>> = Collector::new(),
        done: Collector<Job> = Collector::new(),
    }
    wires {
        door.output -> deal.input;
        for i in 0..first.len() {
            deal.output[i] -> before[i].input;
            before[i].downstream -> rack.upstream[i];
            rack.upstream[i] -> before[i].downstream;
        }
        for i in 0..second.len() {
            rack.downstream[i] <-> after[i].upstream;
        }
        before[_].downstream -> handed.input;
        after[_].output -> done.input;
    }
}

fn shop(arrivals: &[f64], first: &[f64], places: usize, second: &[f64]) -> Simulation<Shop> {
    finished(Simulation::new(Shop::new(alike(0.0, arrivals), first.into(), places, second.into())))
}

fn handed_over(shop: &Shop) -> Vec<(f64, u64)> {
    let part = |(time, handover): &(Time, Handover<Job>)| match handover {
        Handover::Part(job) => Some((time.as_f64(), job.id)),
        Handover::Ready => None,
    };
    shop.handed.items.iter().filter_map(part).collect()
}

#[test]
fn c17_blocking_after_service() {
    let sim = shop(&[0.0, 1.0, 1.5, 3.0, 3.5], &[2.0], 1, &[5.0]);
    assert_eq!(handed_over(sim.model()), [(2.0, 1), (4.0, 2), (7.0, 3), (12.0, 4), (17.0, 5)]);
    assert_eq!(
        log(&sim.model().done.items),
        [(7.0, 1), (12.0, 2), (17.0, 3), (22.0, 4), (27.0, 5)]
    );
    let times = [
        ("before[0].blocked.mean", 7.0),
        ("before[0].busy.mean", 10.0),
        ("before[0].starved.mean", 10.0),
        ("after[0].starved.mean", 2.0),
        ("rack.stock.mean", 18.0),
    ];
    assert_reports(&sim.report(), &times.map(|(name, time)| (name, time / 27.0)));
}

#[test]
fn with_no_places_a_part_waits_for_the_next_machine() {
    let sim = shop(&[0.0; 3], &[2.0], 0, &[5.0]);
    assert_eq!(handed_over(sim.model()), [(2.0, 1), (7.0, 2), (12.0, 3)]);
    assert_reports(&sim.report(), &[("rack.stock.greatest", 0.0)]);
}

#[test]
fn machines_share_a_buffer_in_the_order_in_which_they_ask() {
    let sim = shop(&[0.0; 4], &[3.0, 1.0], 0, &[10.0, 20.0]);
    assert_eq!(handed_over(sim.model()), [(1.0, 2), (2.0, 4), (11.0, 1), (21.0, 3)]);
    assert_eq!(log(&sim.model().done.items), [(11.0, 2), (21.0, 1), (22.0, 4), (31.0, 3)]);
}

fn worked(machine: Machine<Job>, arrivals: Vec<(f64, Job)>) -> Simulation<Machine<Job>> {
    let mut sim = Simulation::new(machine).record_outputs();
    for (at, job) in arrivals {
        sim.feed(at, |machine| machine.input.push(job)).unwrap();
    }
    finished(sim)
}

fn machine() -> Machine<Job> {
    Machine::new_with(|job: &Job, _| job.work)
}

#[test]
fn a_machine_wears_only_while_it_works() {
    let frail = machine().breakdowns(Dist::constant(6.0)).repair(Dist::constant(1.0));
    let sim = worked(frail, alike(4.0, &[0.0, 10.0, 20.0, 30.0]));
    // The third part is done just as the up time runs out, so the fourth meets the breakdown.
    assert_eq!(log(sim.outputs(|out| &out.output)), [(4.0, 1), (15.0, 2), (24.0, 3), (35.0, 4)]);
    assert_reports(&sim.report(), &[("failures.count", 2.0), ("down.mean", 2.0 / 35.0)]);
}

#[test]
fn a_machine_has_priorities_patience_and_a_limit() {
    let picky =
        machine().priority(|job| job.priority).waiting_room(2).patience(Dist::constant(5.0));
    let arrivals = jobs(&[(0.0, 4.0, 2), (0.0, 4.0, 1), (2.0, 4.0, 0), (3.0, 4.0, 0)]);
    let sim = worked(picky, arrivals);
    assert_eq!(log(sim.outputs(|out| &out.output)), [(4.0, 2), (8.0, 3)]);
    assert_eq!(log(sim.outputs(|out| &out.balked)), [(3.0, 4)]);
    assert_eq!(log(sim.outputs(|out| &out.reneged)), [(5.0, 1)]);
}

coupled! {
    /// Machines that are never starved, and a shared crew.
    pub struct Plant(machines: usize, part: Dist, up_time: Dist, crew: Server<Breakdown>) {
        machine: [Machine<u64>; machines] =
            |_| Machine::new(part.clone()).supply(|n, _| n).breakdowns(up_time.clone()),
        crew: Server<Breakdown> = crew,
        made: Sink<u64> = Sink::new(),
        mended: Sink<Breakdown> = Sink::new().tally(|call: &Breakdown, now| now - call.at),
    }
    wires {
        machine[_].output -> made.input;
        for i in 0..machines {
            machine[i].broken -> crew.enter[i];
            crew.leave[i] -> machine[i].repaired;
            crew.leave[i] -> mended.input;
        }
    }
}

#[test]
fn machines_wait_for_a_shared_crew() {
    let crew = Server::new(1, Dist::constant(2.0));
    let mut sim = Simulation::new(Plant::new(2, Dist::constant(4.0), Dist::constant(5.0), crew));
    sim.run_until(10).unwrap();
    let down = [("machine[0].down.mean", 0.2), ("machine[1].down.mean", 0.4)];
    assert_reports(&sim.report(), &down);
    assert_reports(&sim.report(), &[("made.arrived.count", 3.0), ("mended.value.mean", 3.0)]);
}
