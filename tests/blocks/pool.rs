use crate::support::*;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

coupled! {
    /// Jobs hold a bed for their work, and are three steps in giving it back. Urgent ones are
    /// three steps in asking.
    struct Ward(beds: Pool<Job>, arrivals: Vec<(f64, Job)>) {
        door: TableGenerator<Job> = TableGenerator::new(arrivals),
        sort: Branch<Job> = Branch::by(|job: &Job, _| usize::from(job.priority < 0)),
        way_in: Detour<Job> = Detour::new(3),
        beds: Pool<Job> = beds,
        stay: Delay<Job> = Delay::new_with(|job: &Job, _| job.work),
        way_out: Detour<Job> = Detour::new(3),
        home: Collector<Job> = Collector::new(),
        gone: Collector<Job> = Collector::new(),
    }
    wires {
        door.output -> sort.input;
        sort.output[0] -> beds.seize;
        sort.output[1] -> way_in.input;
        way_in.output -> beds.seize;
        beds.granted -> stay.input;
        stay.output -> way_out.input;
        way_out.output -> beds.release;
        beds.released -> home.input;
        beds.reneged -> gone.input;
        beds.balked -> gone.input;
    }
}

fn beds(units: usize) -> Pool<Job> {
    Pool::new(units, |job: &Job| job.id)
}

fn ward(beds: Pool<Job>, arrivals: Vec<(f64, Job)>) -> Simulation<Ward> {
    let sim = finished(Simulation::new(Ward::new(beds, arrivals)));
    assert_eq!(sim.model().beds.in_use(), 0);
    sim
}

#[test]
fn c15_reneging() {
    let arrivals = alike(5.0, &[0.0, 1.0, 2.0, 4.0, 8.0, 9.0]);
    let sim = ward(beds(1).patience(Dist::constant(3.5)), arrivals);
    assert_eq!(log(&sim.model().home.items), [(5.0, 1), (10.0, 3), (15.0, 5)]);
    assert_eq!(log(&sim.model().gone.items), [(4.5, 2), (7.5, 4), (12.5, 6)]);
    assert_reports(&sim.report(), &[("beds.wait.mean", 5.0 / 3.0), ("beds.utilisation.mean", 1.0)]);
    assert_reports(&sim.report(), &[("beds.queue.mean", 15.5 / 15.0), ("beds.reneges.count", 3.0)]);
}

#[test]
fn hops_do_not_beat_priority() {
    let arrivals = jobs(&[(0.0, 2.0, 0), (0.0, 2.0, -1)]);
    let sim = ward(beds(1).priority(|job| job.priority), arrivals);
    assert_eq!(log(&sim.model().home.items), [(2.0, 2), (4.0, 1)]);
}

#[test]
fn a_slow_release_is_in_time_for_a_timeout_or_a_full_room_at_the_same_instant() {
    for (beds, second) in
        [(beds(1).patience(Dist::constant(3.0)), 1.0), (beds(1).waiting_room(0), 4.0)]
    {
        let sim = ward(beds, alike(4.0, &[0.0, second, second]));
        assert_eq!(log(&sim.model().home.items), [(4.0, 1), (8.0, 2)]);
        assert_eq!(log(&sim.model().gone.items), [(4.0, 3)]);
    }
}

#[test]
fn an_entity_may_hold_several_units() {
    let sim = ward(beds(2), vec![(0.0, job(1, 1.0, 0)), (0.0, job(1, 2.0, 0))]);
    assert_reports(&sim.report(), &[("beds.utilisation.mean", 0.75)]);
}
