//! Shares within a limit, and ratios pooled over replications.

use crate::desk::assert_near;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;
use devs_runtime::process::*;
use devs_runtime::stats::Report;

fn within(report: &Report, tally: &str) -> [Option<f64>; 2] {
    ["count", "share"].map(|measure| report.get(&format!("{tally}.within.{measure}")))
}

#[test]
fn the_share_is_exact_at_the_boundary_of_a_long_tally() {
    let mut tally = Tally::with_limit(20.0);
    for _ in 0..5000 {
        [20f64.next_down(), 20.0, 20f64.next_up(), 20.01].into_iter().for_each(|x| tally.record(x));
    }
    assert_eq!(tally.share_within(), Some(0.5));
    tally.record_revocably(1, Time::new(1));
    tally.withdraw(1);
    assert_eq!(tally.share_within(), Some(0.5));
    assert_eq!(tally.emptied().share_within(), None);
}

/// A limit that a tick cannot hold exactly, and that rounds upwards.
const TWO_THIRDS: f64 = 2.0 / 3.0;

/// After a warm-up, four come at once and wait 0, 2/3, 4/3 and 2.
fn desk() -> Simulation<Server<u32>> {
    let desk = Server::new(1, Dist::constant(TWO_THIRDS)).class(|job: &u32| *job % 2);
    let mut sim = Simulation::new(desk.wait_limit(TWO_THIRDS)).warm_up(5);
    sim.feed(0, |desk| desk.input.push(0)).unwrap();
    sim.feed(5, |desk| [0, 1, 3, 5].into_iter().for_each(|job| desk.input.push(job))).unwrap();
    sim
}

#[test]
fn a_server_keeps_its_limit_through_the_warm_up_and_gives_it_to_each_class() {
    let mut sim = desk();
    sim.run().unwrap();
    assert_eq!(within(&sim.report(), "wait"), [Some(2.0), Some(0.5)]);
    assert_eq!(within(&sim.report(), "wait_by_class[1]"), [Some(1.0), Some(1.0 / 3.0)]);
}

#[test]
fn a_snapshot_keeps_the_limit_and_refuses_another() {
    let desk = |limit: u32| Server::<u32>::new(1, Dist::constant(1.0)).wait_limit(limit);
    let mut sim = Simulation::new(desk(10));
    sim.feed(0, |desk| (0..3000).for_each(|job| desk.input.push(job))).unwrap();
    sim.run_until(2500).unwrap();
    let snapshot = sim.snapshot().unwrap();
    let mut restored = snapshot.restore(desk(10)).unwrap();
    restored.run().unwrap();
    assert_eq!(restored.report().get("wait.within.count"), Some(11.0));
    assert!(snapshot.restore(desk(11)).err().unwrap().to_string().contains("wait_limit"));
}

#[process]
struct Counter3 {
    clerk: Resource,
}

impl Process for Counter3 {
    async fn run(&self) {
        for _ in 0..3 {
            self.spawn(async |shop| shop.clerk.acquire().await.serve(2).await);
        }
    }
}

/// Each has the values 0, 2 and 4.
#[test]
fn the_other_blocks_and_a_resource_count_against_a_limit() {
    fn report<M: Model>(mut sim: Simulation<M>) -> Report {
        sim.run_until(10).unwrap();
        sim.report()
    }
    let mut machine = Simulation::new(Machine::new(Dist::constant(2.0)).wait_limit(2));
    let mut pool = Simulation::new(Pool::new(1, |job: &u32| u64::from(*job)).wait_limit(2));
    let mut gate = Simulation::new(Gate::closed().wait_limit(2));
    let mut sink = Simulation::new(Sink::new().value_limit(2).tally(|_: &u32, now| now));
    for time in [0, 2, 4] {
        machine.feed(0, |machine| machine.input.push(time)).unwrap();
        pool.feed(0, |pool| pool.seize.push(time)).unwrap();
        pool.feed(time + 2, |pool| pool.release.push(time)).unwrap();
        gate.feed(time, |gate| gate.input.push(time)).unwrap();
        sink.feed(time, |sink| sink.input.push(time)).unwrap();
    }
    gate.feed(4, |gate| gate.open.push(true)).unwrap();
    let process = Simulation::new(Counter3::new(Resource::new(1).wait_limit(2)));
    for (report, tally) in [
        (report(machine), "wait"),
        (report(pool), "wait"),
        (report(gate), "wait"),
        (report(sink), "value"),
        (report(process), "clerk.wait"),
    ] {
        assert_eq!(within(&report, tally), [Some(2.0), Some(2.0 / 3.0)], "{report}");
    }
}

#[test]
fn a_bad_limit_is_refused_at_the_start() {
    #[track_caller]
    fn refuses(model: impl Model, cause: &str) {
        let error = Simulation::new(model).run().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    refuses(Pool::new(1, |job: &u64| *job).wait_limit(-1), "invalid wait limit");
    refuses(Gate::<u32>::opened().wait_limit(1).wait_limit(2), "`wait_limit` is set twice");
    refuses(Sink::<u32>::new().value_limit(1), "`value_limit` needs `tally`");
    refuses(Counter3::new(Resource::new(1).wait_limit(f64::NAN)), "in its wait limit");
    refuses(Counter3::new(Resource::new(1).wait_limit(1).wait_limit(1)), "set twice");
}

/// A day with so many calls in time, and so many late.
#[atomic]
struct Day {
    calls: fn(u64, &mut RandomStream) -> (u32, u32),
    #[random]
    rng: RandomStream,
    #[stat(init = Tally::with_limit(20))]
    wait: Tally,
}

impl Atomic for Day {
    fn start(&mut self, cx: &mut Cx) {
        let (in_time, late) = (self.calls)(cx.replication(), &mut self.rng);
        (0..in_time + late).for_each(|call| self.wait.record(if call < in_time { 20 } else { 21 }));
    }
}

fn three_days() -> Study<'static> {
    Study::new(|()| Day::new(|day, _| [(9, 1), (10, 10), (11, 19)][day as usize])).replications(3)
}

#[test]
fn a_share_and_a_ratio_are_pooled_with_the_interval_of_the_delta_method() {
    let study = three_days().derive("calls", |(), report| report.get("wait.count"));
    let results = study.ratio("good", "wait.within.count", "calls").run().unwrap();
    let days = &results.scenarios()[0];
    for name in ["good", "wait.within.share"] {
        assert_eq!(days.values(name), [Some(0.9), Some(0.5), Some(11.0 / 30.0)]);
        // 30 of 60. The residuals are 4, 0 and -4, and the mean day has 20 calls.
        assert_near(days.estimate(name).mean(), 0.5, 1e-15);
        assert_near(days.estimate(name).half_width(), 4.302653 * 4.0 / 20.0 / 3f64.sqrt(), 1e-6);
        assert!(results.to_string().contains(name));
    }
}

/// Half the days have 9 of 10 in time, and the others 15 of 30: 60% of all calls, where the mean
/// of the daily shares is 70%.
#[test]
fn the_interval_covers_the_true_share() {
    let covers = |seed| {
        let day = |()| Day::new(|_, rng| if rng.random_bool(0.5) { (9, 1) } else { (15, 15) });
        let results = Study::new(day).replications(40).seed(seed).threads(1).run().unwrap();
        let share = results.scenarios()[0].estimate("wait.within.share");
        (share.mean().unwrap() - 0.6).abs() <= share.half_width().unwrap()
    };
    let covered = (0..200).filter(|&seed| covers(seed)).count();
    assert!((180..=198).contains(&covered), "{covered}");
}

#[test]
fn a_bad_ratio_is_refused() {
    let ratio = |name, numerator| three_days().ratio(name, numerator, "wait.count");
    for (study, cause) in [
        (ratio("a.b", "wait.count"), "a name is a letter"),
        (ratio("a", "wait.count").ratio("a", "wait.count", "wait.count"), "it is given twice"),
        (ratio("a", "wait.count").derive("a", |(), _| None), "a derived statistic has that name"),
        (ratio("a", "wait.within.share"), "itself a ratio"),
        (ratio("a", "wait.witin.count"), "the nearest is `wait.within.count`"),
    ] {
        let error = study.run().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
