//! The search for the best plan, on problems whose answers are known.

use crate::launch::Place;
use crate::staffing::{Agents, Clerks, cheapest_agents, fewest_clerks, is_right};
use devs_runtime::prelude::*;
use devs_runtime::process::*;
use devs_runtime::study::{Precision, Results, Scenario};

parameters! {
    struct Dial {
        level: f64 = "1,2,3",
        noise: f64 = 1,
    }
}

/// Its value is normal, with the mean `level` and the deviation `noise`. Each level has its own stream.
#[atomic]
struct Gauge {
    dial: Dial,
    #[random]
    rng: RandomStream,
    #[stat]
    value: Tally,
    /// At level 1 it counts 100 in every 25th replication, which is 4 on average.
    #[stat]
    accidents: Counter,
}

impl Atomic for Gauge {
    fn start(&mut self, cx: &mut Cx) {
        let noise = Dist::normal(0.0, 1.0).sample(&mut self.rng.fork(self.dial.level.to_bits()));
        self.value.record(self.dial.level + self.dial.noise * noise);
        let is_unlucky = self.dial.level == 1.0 && cx.replication() % 25 == 24;
        self.accidents.add(100 * u64::from(is_unlucky));
    }
}

fn gauges() -> Study<'static> {
    Study::new(Gauge::new).threads(1)
}

fn best_level(results: &Results) -> Option<f64> {
    results.best().map(|best| best.parameters_as::<Dial>().level)
}

fn sizes(results: &Results) -> Vec<u64> {
    results.scenarios().iter().map(Scenario::replications).collect()
}

/// The benchmark has this and the next for 200 seeds, and with 2,000 plans.
#[test]
fn it_finds_the_clerks_that_erlang_c_asks_for() {
    for (limit, clerks) in [(0.3, 6), (0.1, 7)] {
        let (study, right) = fewest_clerks(limit);
        let results = study.run().unwrap();
        assert_eq!([results.best().unwrap().parameters_as::<Clerks>().clerks, right], [clerks; 2]);
        // Three clerks are overloaded, and nine are never in question.
        assert_eq!((sizes(&results)[0], sizes(&results)[6]), (10, 10));
    }
}

#[test]
fn it_finds_the_least_cost_under_two_constraints() {
    let results = cheapest_agents([8, 9]).run().unwrap();
    assert!(is_right(&results.best().unwrap().parameters_as::<Agents>()), "{results}");
    let (used, most) = (sizes(&results).iter().sum::<u64>(), sizes(&results).into_iter().max());
    assert!(5 * used < 72 * most.unwrap(), "{results}");
}

#[test]
fn a_plan_that_looks_feasible_by_luck_is_not_chosen() {
    let (mut right, mut lucky) = (0, 0);
    for seed in 0..40 {
        let study = gauges().sweep("level", [1.0, 2.2, 2.3, 2.4]).seed(seed).maximise("level");
        let results = study.subject_to("value.mean <= 2").run().unwrap();
        right += usize::from(best_level(&results) == Some(1.0));
        let first_ten =
            |one: &Scenario| one.values("value.mean")[..10].iter().flatten().sum::<f64>();
        lucky += usize::from(results.scenarios()[1..].iter().any(|one| first_ten(one) <= 20.0));
    }
    // The mean of ten misleads about one of the three with a chance of 45%.
    assert!(right >= 38 && lucky >= 10, "{right} {lucky}");
}

#[test]
fn a_noisy_objective_is_settled_to_its_tolerance() {
    let study = |seed, tolerance| {
        let study = gauges().sweep("level", [1.4, 1.0, 1.5, 5.0]).seed(seed).minimise("value.mean");
        study.tolerance("value.mean", Precision::Absolute(tolerance)).run().unwrap()
    };
    assert!((0..20).filter(|&seed| best_level(&study(seed, 0.2)) == Some(1.0)).count() >= 19);
    assert!(sizes(&study(0, 0.2))[1] > 3 * sizes(&study(0, 2.0))[1]);
    assert_eq!(best_level(&gauges().maximise("value.mean").run().unwrap()), Some(3.0));
}

#[test]
fn the_best_has_fresh_replications_and_any_precision() {
    let study = gauges().minimise("level").subject_to("value.mean >= 1.5").max_replications(500);
    let results = study.precision("value.mean", Precision::Absolute(0.12)).run().unwrap();
    let (best, chosen) = (results.best().unwrap(), &results.scenarios()[1]);
    assert!(results.is_precise() && best.estimate("value.mean").half_width().unwrap() <= 0.12);
    let plain = gauges().sweep("level", [2]).replications(500 + best.replications()).run().unwrap();
    let all = plain.scenarios()[0].values("value.mean");
    assert_eq!(best.values("value.mean"), &all[500..]);
    assert_eq!(chosen.values("value.mean"), &all[..chosen.replications() as usize]);
}

#[test]
fn a_rare_event_that_has_not_happened_yet_meets_no_limit() {
    let study = gauges().minimise("level").subject_to("accidents.count <= 1").max_replications(200);
    assert_eq!(best_level(&study.run().unwrap()), Some(2.0));
    let study = gauges().minimise("accidents.count").max_replications(200);
    assert_ne!(best_level(&study.run().unwrap()), Some(1.0));
}

#[test]
fn a_plan_on_the_limit_is_called_too_close_and_not_a_miss() {
    let is_too_close = |&seed: &u64| {
        let study = gauges().sweep("level", [2, 20]).seed(seed).minimise("level");
        let study = study.subject_to("value.mean >= 2");
        let results = study.tolerance("value.mean", Precision::Absolute(5.0)).run().unwrap();
        results.to_string().contains("too close to value.mean")
    };
    // Its mean is below the limit in half of the seeds, and its whole interval in 1 of 40.
    assert!((0..40).filter(is_too_close).count() >= 35);
}

#[test]
fn it_says_when_no_plan_is_feasible_or_one_is_undecided() {
    let place = Place::new();
    let study = gauges().minimise("level").subject_to("value.mean >= 5").out(place.path("a"));
    let results = study.run().unwrap();
    assert!(results.best().is_none() && results.undecided().count() == 0);
    for text in [results.to_string(), place.read("a/report.html")] {
        assert!(text.contains("No plan was shown to be feasible") && text.contains("misses value"));
    }
    assert_eq!(place.read("a/best.csv"), "level,noise,statistic,mean,half_width,replications\n");

    let on_the_limit =
        || gauges().minimise("level").subject_to("value.mean >= 2").max_replications(200);
    let results = on_the_limit().run().unwrap();
    assert_eq!((best_level(&results), results.undecided().count()), (Some(3.0), 1));
    assert!(results.to_string().contains("undecided after 200 replications: 1"), "{results}");
    let results = on_the_limit().tolerance("value.mean", Precision::Absolute(0.5)).run().unwrap();
    assert_eq!((best_level(&results), results.undecided().count()), (Some(3.0), 0));
}

#[test]
fn an_incomplete_wait_meets_no_constraint() {
    // With three clerks the line grows without end, though the waits that end are within the limit.
    let results = fewest_clerks(1000.0).0.sweep("clerks", [3, 6]).run().unwrap();
    assert_eq!(results.best().unwrap().parameters_as::<Clerks>().clerks, 6);
    assert!(results.to_string().contains("desk.wait.mean is incomplete"), "{results}");
}

/// In each unit of time two calls come, but six in the ninth of every ten. Each takes a quarter.
#[process]
struct Desk {
    agents: Resource,
}

impl Process for Desk {
    async fn run(&self) {
        for time in 0.. {
            for _ in 0..if time % 10 == 8 { 6 } else { 2 } {
                self.spawn(async |desk| {
                    let _agent = desk.agents.acquire().await;
                    desk.wait(0.25).await;
                });
            }
            self.wait(1).await;
        }
    }
}

#[test]
fn a_constraint_can_be_asked_of_every_period_of_a_process_model() {
    let best = |constraint: &str| {
        let study = Study::new(|plan: Clerks| Desk::new(Resource::new(plan.clerks)));
        let study = study.until(19.9).periods(1).cycle(10).replications(2).max_replications(3);
        let results = study.minimise("clerks").subject_to(constraint).run().unwrap();
        (results.best().unwrap().parameters_as::<Clerks>().clerks, results.to_string())
    };
    // In the peak the mean wait is 3/24, 2/24 and 1/24 with 3, 4 and 5 agents. Over all it is a quarter of that.
    assert_eq!(best("agents.wait.mean <= 0.05").0, 3);
    let (clerks, text) = best("*.wait.mean <= 0.05 in every period");
    assert!(
        clerks == 5 && text.contains("0.00833 in agents.wait.mean in the period from 8"),
        "{text}"
    );
}
