//! From a log of calls to a staffing plan that answers 80% of the calls within 20 seconds in every
//! half hour. It searches 81 plans around the Erlang C profile for the fewest agent hours. Times are
//! in seconds from the opening at 8:00.
//!
//! The log is synthetic: five mornings of Poisson arrivals, with 14, 22, 32, 38, 34, 26, 20 and 14
//! calls expected in the half hours, and talk times drawn from `lognormal(5.6, 0.6)`.
//!
//! The intervals take the estimated rates and the fitted talk time to be exact.

use devs_runtime::data::{Csv, Unit};
use devs_runtime::study::Precision;
use devs_runtime::{prelude::*, process::*};
use std::error::Error;

const LOG: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/synthetic_calls.csv");
const DAYS_LOGGED: f64 = 5.0;
const DAY: f64 = 86_400.0;
const HALF_HOUR: f64 = 1_800.0;
const PERIODS: usize = 8;
const WAIT_LIMIT: f64 = 20.0;
const TARGET: f64 = 0.8;

#[derive(serde::Deserialize)]
struct Call {
    arrived: Time,
    talk_seconds: f64,
}

#[derive(Clone)]
struct Demand {
    /// Calls per second in each half hour.
    rates: [f64; PERIODS],
    talk: Dist,
    mean_talk: f64,
}

impl Demand {
    fn from_log() -> Result<Self, Box<dyn Error>> {
        let calls: Vec<Call> =
            Csv::new(LOG).unit(Unit::Seconds).origin("2024-03-04 08:00").load()?;
        let mut rates = [0.0; PERIODS];
        for call in &calls {
            let period = (call.arrived.as_f64() % DAY / HALF_HOUR) as usize;
            let rate = rates.get_mut(period).ok_or("the log has a call outside opening hours")?;
            *rate += 1.0 / (DAYS_LOGGED * HALF_HOUR);
        }
        let talks = calls.iter().map(|call| call.talk_seconds);
        let fits = Dist::fit(talks.clone())?;
        println!("Talk times of {} calls\n{fits}\n", calls.len());
        let mean_talk = talks.sum::<f64>() / calls.len() as f64;
        Ok(Self { rates, talk: fits.best().dist(), mean_talk })
    }
}

/// The fewest agents that meet the target by Erlang's C formula. It takes the rate to last for ever
/// and talk times to be exponential, so it is only where the search begins.
fn erlang_c_agents(rate: f64, mean_talk: f64) -> usize {
    let load = rate * mean_talk;
    let (mut agents, mut erlang_b) = (0.0, 1.0);
    loop {
        agents += 1.0;
        erlang_b = load * erlang_b / (agents + load * erlang_b);
        let delayed = agents * erlang_b / (agents - load * (1.0 - erlang_b));
        let late = delayed * ((load - agents) * WAIT_LIMIT / mean_talk).exp();
        if agents > load && 1.0 - late >= TARGET {
            return agents as usize;
        }
    }
}

parameters! {
    /// The agents to add to the Erlang C profile in each hour.
    struct Offsets {
        at_8: isize = "-1,0,1",
        at_9: isize = "-1,0,1",
        at_10: isize = "-1,0,1",
        at_11: isize = "-1,0,1",
    }
}

impl Offsets {
    fn added_to(&self, profile: [usize; PERIODS]) -> [usize; PERIODS] {
        let hourly = [self.at_8, self.at_9, self.at_10, self.at_11];
        std::array::from_fn(|period| profile[period].saturating_add_signed(hourly[period / 2]))
    }
}

#[process]
struct Centre {
    demand: Demand,
    agents: Resource,
    #[random]
    rng: RandomStream,
    /// The share of calls that are answered in time.
    #[stat]
    in_time: Tally,
}

impl Process for Centre {
    async fn run(&self) {
        for rate in self.demand.rates {
            let arrivals = async {
                loop {
                    self.wait(self.rng.sample(&Dist::exponential_rate(rate))).await;
                    // Drawn on arrival, so that every plan meets the same calls.
                    let talk = self.rng.sample(&self.demand.talk);
                    self.spawn(async move |centre| centre.call(talk).await).named("call");
                }
            };
            self.timeout(HALF_HOUR, arrivals).await;
        }
    }
}

impl Centre {
    fn staffed(demand: &Demand, plan: [usize; PERIODS]) -> Self {
        let shifts = Timetable::new((0..PERIODS).map(|i| (i as f64 * HALF_HOUR, plan[i])));
        Self::new(demand.clone(), Resource::new(0).shifts(shifts))
    }

    /// A call is counted late as soon as the limit passes. Counted when it is answered, it could
    /// fall in the next half hour, or after the end of the run.
    async fn call(&self, talk: f64) {
        let mut request = self.agents.acquire();
        let answered = self.timeout(WAIT_LIMIT, &mut request).await;
        self.in_time.record(answered.is_some());
        let _agent = match answered {
            Some(agent) => agent,
            None => request.await,
        };
        self.wait(talk).await;
    }
}

fn agent_hours(plan: [usize; PERIODS]) -> f64 {
    plan.iter().sum::<usize>() as f64 / 2.0
}

fn main() -> Result<(), Box<dyn Error>> {
    let demand = Demand::from_log()?;
    let erlang = demand.rates.map(|rate| erlang_c_agents(rate, demand.mean_talk));
    let closing = PERIODS as f64 * HALF_HOUR;

    let search = Study::new(|offsets: Offsets| Centre::staffed(&demand, offsets.added_to(erlang)))
        .until(closing)
        .periods(HALF_HOUR)
        .derive("agent_hours", |offsets: Offsets, _| Some(agent_hours(offsets.added_to(erlang))))
        .minimise("agent_hours")
        .subject_to(&format!("in_time.mean >= {TARGET} in every period"))
        // A plan within five points of the target takes long to decide, and may be passed over.
        .tolerance("in_time.mean", Precision::Absolute(0.05))
        .run()?;
    println!("{search}");
    let best = search.best().ok_or("no plan was shown to meet the target")?;
    let chosen = best.parameters_as::<Offsets>().added_to(erlang);

    // Another seed gives mornings that the search has not seen.
    let check = |name: &str, plan: [usize; PERIODS]| -> Result<bool, Box<dyn Error>> {
        let study = Study::new(|()| Centre::staffed(&demand, plan)).seed(1).replications(1_000);
        let results = study.until(closing).periods(HALF_HOUR).show(["in_time.mean"]).run()?;
        let shares = results.scenarios()[0].periods("in_time.mean");
        println!("\n{name}: {} agent hours\n from  calls  agents  in time", agent_hours(plan));
        for (i, (_, share)) in shares.iter().enumerate() {
            let (hour, minute, calls) = (8 + i / 2, i % 2 * 30, demand.rates[i] * HALF_HOUR);
            println!("{hour:2}:{minute:02}  {calls:5.1}  {:6}  {share:.3}", plan[i]);
        }
        Ok(shares.iter().all(|(_, share)| share.mean() >= Some(TARGET)))
    };
    check("Erlang C", erlang)?;
    assert!(check("Chosen", chosen)?, "the chosen plan misses the target on new mornings");
    Ok(())
}
