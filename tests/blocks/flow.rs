//! The blocks that route, gather, hold and end entities.

use crate::support::*;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

coupled! {
    struct Lanes(branch: Branch<Job>, lanes: usize, arrivals: Vec<(f64, Job)>, is_told: bool) {
        door: TableGenerator<Job> = TableGenerator::new(arrivals),
        branch: Branch<Job> = branch,
        lane: [Server<Job>; lanes] = |_| server(1),
        notice: [Detour<()>; lanes] = |_| Detour::new(2),
        done: [Collector<Job>; lanes] = |_| Collector::new(),
    }
    wires {
        door.output -> branch.input;
        for i in 0..lanes {
            branch.output[i] -> lane[i].input;
            lane[i].output -> done[i].input;
            if is_told {
                lane[i].output.map(|_| ()) -> notice[i].input;
                notice[i].output -> branch.left[i];
            }
        }
    }
}

fn ids_by_lane(lanes: Lanes) -> Vec<Vec<u64>> {
    let lanes = finished(Simulation::new(lanes)).into_model();
    lanes.done.iter().map(|done| done.items.iter().map(|(_, job)| job.id).collect()).collect()
}

#[test]
fn a_branch_takes_turns() {
    let lanes = Lanes::new(Branch::in_turn(3), 3, alike(1.0, &[0.0; 5]), false);
    assert_eq!(ids_by_lane(lanes), [vec![1, 4], vec![2, 5], vec![3]]);
}

#[test]
fn the_shortest_queue_counts_this_instants_arrivals_and_departures() {
    let arrivals = jobs(&[(0.0, 9.0, 0), (0.0, 2.0, 0), (2.0, 5.0, 0), (3.0, 1.0, 0)]);
    let lanes = Lanes::new(Branch::shortest_queue(2), 2, arrivals, true);
    assert_eq!(ids_by_lane(lanes), [[1, 4], [2, 3]]);
}

#[test]
fn a_branch_follows_its_probabilities() {
    let branch = Branch::by_probability([0.25, 0.0, 0.75]);
    let sim = finished(Simulation::new(Lanes::new(branch, 3, alike(0.0, &[0.0; 4800]), false)));
    let sent = |way| sim.report().get(&format!("branch.sent[{way}].count")).unwrap();
    // The standard deviation is 30.
    assert!((sent(0) - 1200.0).abs() < 120.0);
    assert_eq!((sent(1), sent(0) + sent(2)), (0.0, 4800.0));
}

#[test]
fn a_batch_times_out_from_its_first_member() {
    let mut sim = Simulation::new(Batch::new(2).timeout(5)).record_outputs();
    for (id, at) in (1..).zip([0, 0, 0, 0, 0, 5, 7, 20]) {
        sim.feed(at, |batch| batch.input.push(id)).unwrap();
    }
    let sim = finished(sim);
    let batches = [(0, vec![1, 2]), (0, vec![3, 4]), (5, vec![5]), (7, vec![6, 7]), (25, vec![8])];
    assert_eq!(sim.outputs(|out| &out.output), batches.map(|(at, ids)| (Time::new(at), ids)));
    assert_reports(&sim.report(), &[("size.mean", 1.6), ("queue.mean", 12.0 / 25.0)]);
}

#[test]
fn a_gate_holds_only_while_closed() {
    let mut sim = Simulation::new(Gate::opened()).record_outputs();
    for (at, job) in alike(0.0, &[1.0, 2.0, 3.0, 6.0]) {
        sim.feed(at, |gate| gate.input.push(job)).unwrap();
    }
    for (at, is_open) in [(2, false), (5, true)] {
        sim.feed(at, |gate| gate.open.push(is_open)).unwrap();
    }
    let sim = finished(sim);
    assert_eq!(log(sim.outputs(|out| &out.output)), [(1.0, 1), (5.0, 2), (5.0, 3), (6.0, 4)]);
    assert_reports(&sim.report(), &[("wait.mean", 1.25), ("queue.mean", 5.0 / 6.0)]);
}

#[test]
fn a_delay_keeps_the_order_of_ties() {
    let mut sim = Simulation::new(Delay::new_with(|job: &Job, _| job.work)).record_outputs();
    for (at, job) in jobs(&[(0.0, 1.0, 0), (0.0, 4.0, 0), (2.0, 2.0, 0), (4.0, 0.0, 0)]) {
        sim.feed(at, |delay| delay.input.push(job)).unwrap();
    }
    let sim = finished(sim);
    assert_eq!(log(sim.outputs(|out| &out.output)), [(1.0, 1), (4.0, 2), (4.0, 3), (4.0, 4)]);
    assert_reports(&sim.report(), &[("present.mean", 7.0 / 4.0)]);
}

#[test]
fn a_sink_stops_the_run_once_and_counts_by_class() {
    let mut sim = Simulation::new(Sink::new().class(|n: &u32| n % 2 == 1).stop_after(3));
    for n in 1..=5 {
        sim.feed(n, |sink| sink.input.push(n)).unwrap();
    }
    sim.run().unwrap();
    assert_eq!(sim.now(), Time::new(3));
    let counts = [("arrived_by_class[true].count", 3.0), ("arrived_by_class[false].count", 2.0)];
    assert_reports(&finished(sim).report(), &counts);
}
