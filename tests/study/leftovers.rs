//! Studies of blocks that are overloaded, lose their units or are deadlocked.

use crate::launch::Place;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;
use devs_runtime::study::Results;

parameters! {
    struct Size {
        units: usize = 1,
    }
}

/// The results, and the two texts that people read.
fn published(study: Study<'_>) -> (Results, [String; 2]) {
    let place = Place::new();
    let results = study.out(place.path("a")).run().unwrap();
    let texts = [results.to_string(), place.read("a/report.html")];
    (results, texts)
}

/// The number in the remark about this block.
#[track_caller]
fn left_in(block: &str, state: &str, text: &str) -> f64 {
    let label = format!("`{block}`: ");
    let remarks = text.split(&label).filter_map(|rest| rest.split_once(' '));
    let mut counts = remarks.filter(|(_, rest)| rest.starts_with(state));
    counts.next().unwrap_or_else(|| panic!("{text}")).0.parse().unwrap()
}

coupled! {
    struct Stack(size: Size) {
        door: Arrivals = Arrivals::new(0.16),
        desk: Server<u64> = Server::new(size.units, Dist::exponential_mean(12.0)).lifo(),
        exit: Sink<u64> = Sink::new(),
    }
    wires {
        door.output -> desk.input;
        desk.output -> exit.input;
    }
}

#[test]
fn an_overloaded_desk_is_not_said_to_have_the_shorter_wait() {
    let study = |units: [usize; 2]| {
        let study = Study::new(Stack::new).sweep("units", units).warm_up(1000).until(10_000);
        published(study.show(["desk.wait.mean"]))
    };
    let (results, texts) = study([2, 1]);
    let [two, one] = results.scenarios() else { panic!("{results}") };
    assert!(one.minus(two, "desk.wait.mean").mean().unwrap() < 0.0);
    assert!(one.is_incomplete("desk.wait.mean") && !one.is_incomplete("desk.queue.mean"));
    for text in &texts {
        // The line grows by 0.16 - 1/12 in each unit of time, to 767 with a standard error of 16.
        let waiting = left_in("desk", "still waiting", text.split_once("With units=1").unwrap().1);
        assert!((700.0..830.0).contains(&waiting) && !text.contains("▼ lower"), "{text}");
    }
    let (_, [table, page]) = study([3, 4]);
    assert!(!table.contains("still waiting") && !page.contains("still waiting"));
    assert!(page.contains("▼ lower"));
}

coupled! {
    struct Ward(returns_beds: bool) {
        door: Arrivals = Arrivals::new(0.1),
        beds: Pool<u64> = Pool::new(5, |id: &u64| *id).waiting_room(0),
        doctor: Server<u64> =
            Server::new(1, Dist::exponential_mean(8.0)).patience(Dist::constant(2.0)),
        exit: Sink<u64> = Sink::new(),
    }
    wires {
        door.output -> beds.seize;
        beds.granted -> doctor.input;
        doctor.output -> beds.release;
        if returns_beds {
            doctor.reneged -> beds.release;
        }
        beds.released -> exit.input;
    }
}

#[test]
fn beds_that_vanish_are_still_held() {
    let texts = |returns_beds| published(Study::new(|()| Ward::new(returns_beds)).until(5000)).1;
    // With one bed left nobody waits for the doctor, so the last bed is not lost.
    for text in texts(false) {
        assert!((4.0..=5.0).contains(&left_in("beds", "still held", &text)), "{text}");
    }
    assert!(texts(true).iter().all(|text| !text.contains("still held")));
}

coupled! {
    /// Two jobs take the two tools in opposite orders.
    struct Workshop(has_clock: bool) {
        clock: Option<Box<ConstantGenerator<()>>> =
            has_clock.then(|| Box::new(ConstantGenerator::new((), 1))),
        job: [SingleFire<u64>; 2] = |job| SingleFire::new(job as u64, 0),
        tool: [Pool<u64>; 2] = |_| Pool::new(1, |id: &u64| *id),
        work: [Delay<u64>; 2] = |_| Delay::new(Dist::constant(2.0)),
    }
    wires {
        for index in 0..2 {
            job[index].output -> tool[index].seize;
            tool[index].granted -> work[index].input;
            work[index].output -> tool[1 - index].seize;
        }
    }
}

#[test]
fn a_deadlock_fails_the_replication_or_shows_in_the_results() {
    let study = |has_clock| Study::new(move |()| Workshop::new(has_clock)).until(100);
    let error = study(false).run().unwrap_err().to_string();
    for part in ["replication 0 (seed 0) failed", "deadlock", "`tool[0]`", "`tool[1]`"] {
        assert!(error.contains(part), "{error}");
    }
    for text in published(study(true)).1 {
        assert_eq!(left_in("tool[1]", "still waiting", &text), 1.0);
    }
}
