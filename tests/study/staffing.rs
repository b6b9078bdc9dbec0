//! Staffing problems whose answers are known from Erlang's C formula. The benchmark uses them too.

use devs_runtime::blocks::*;
use devs_runtime::prelude::*;
use devs_runtime::study::Precision;

/// The chance of waiting and the mean queue of an M/M/c queue whose mean service is 1.
pub fn erlang_c(load: f64, servers: usize) -> (f64, f64) {
    let utilisation = load / servers as f64;
    let erlang_b = (1..=servers).fold(1.0, |b, n| load * b / (n as f64 + load * b));
    let waits = erlang_b / (1.0 - utilisation * (1.0 - erlang_b));
    (waits, waits * utilisation / (1.0 - utilisation))
}

parameters! {
    /// How many clerks does the bank need?
    pub struct Clerks {
        clerks: usize = "3,4,5,6,7,8,9",
    }
}

pub const BANK_LOAD: f64 = 4.0;

coupled! {
    pub struct Bank(plan: Clerks) {
        door: Arrivals = Arrivals::new(BANK_LOAD),
        desk: Server<u64> = Server::new(plan.clerks, Dist::exponential_mean(1.0)),
        exit: Sink<u64> = Sink::new(),
    }
    wires {
        door.output -> desk.input;
        desk.output -> exit.input;
    }
}

/// The search for the fewest clerks whose mean wait is within the limit, and the right answer.
pub fn fewest_clerks(limit: f64) -> (Study<'static>, usize) {
    let is_enough = |&clerks: &usize| erlang_c(BANK_LOAD, clerks).1 / BANK_LOAD <= limit;
    let study = Study::new(Bank::new).warm_up(30).until(330).minimise("clerks");
    (study.subject_to(&format!("desk.wait.mean <= {limit}")), (5..).find(is_enough).unwrap())
}

parameters! {
    /// How many agents should each group have?
    pub struct Agents {
        sales: usize,
        support: usize,
    }
}

pub const LOADS: [f64; 2] = [10.0, 20.0];
/// The limits on the share of the time for which sales are all busy, and on support's mean queue.
/// 15 in sales miss the first by a little, and 27 in support meet the second by a little.
pub const LIMITS: [f64; 2] = [0.09, 0.33];
pub const COST_TOLERANCE: f64 = 0.5;

/// Two M/M/c queues, as chains of births and deaths. Each starts in its steady state, so that a
/// short run has exactly Erlang's means, with the skewed noise of a real queue.
#[atomic]
pub struct Centre {
    agents: Agents,
    #[random]
    sales_rng: RandomStream,
    #[random]
    support_rng: RandomStream,
    /// The share of the time for which every agent in sales is busy.
    #[stat]
    sales_full: Tally,
    /// The number waiting for support.
    #[stat]
    support_queue: Tally,
}

impl Atomic for Centre {
    fn start(&mut self, _: &mut Cx) {
        self.sales_full.record(observe(LOADS[0], self.agents.sales, &mut self.sales_rng).0);
        self.support_queue.record(observe(LOADS[1], self.agents.support, &mut self.support_rng).1);
    }
}

/// One run's values of what [`erlang_c`] gives.
fn observe(load: f64, servers: usize, rng: &mut RandomStream) -> (f64, f64) {
    const STEPS: usize = 1000;
    let utilisation = load / servers as f64;
    let ratio = |present: usize| load / present.min(servers) as f64;
    // The steady state has a geometric tail, from the state in which all are just busy.
    let all_just_busy = erlang_c(load, servers).0 * (1.0 - utilisation);
    let mut chance = (1..=servers).fold(all_just_busy, |chance, present| chance / ratio(present));
    let (mut present, mut left) = (0, rng.random::<f64>() - chance);
    while left > 0.0 && chance > 0.0 {
        present += 1;
        chance *= ratio(present);
        left -= chance;
    }
    let (mut full, mut queue) = (0, 0);
    for _ in 0..STEPS {
        let event = rng.random::<f64>() * (load + servers as f64) - load;
        let departs = event >= 0.0 && event < present as f64;
        present = present + usize::from(event < 0.0) - usize::from(departs);
        full += usize::from(present >= servers);
        queue += present.saturating_sub(servers);
    }
    (full as f64 / STEPS as f64, queue as f64 / STEPS as f64)
}

pub fn cost(agents: &Agents, support_queue: f64) -> f64 {
    3.0 * agents.sales as f64 + 2.0 * agents.support as f64 + 2.0 * support_queue
}

/// The search for the least cost under both limits, among so many sizes of each group.
pub fn cheapest_agents(sizes: [usize; 2]) -> Study<'static> {
    Study::new(Centre::new)
        .sweep("sales", (11..).take(sizes[0]))
        .sweep("support", (21..).take(sizes[1]))
        .derive("cost", |agents, report| Some(cost(&agents, report.get("support_queue.mean")?)))
        .minimise("cost")
        .subject_to(&format!("sales_full.mean <= {}", LIMITS[0]))
        .subject_to(&format!("support_queue.mean <= {}", LIMITS[1]))
        .tolerance("cost", Precision::Absolute(COST_TOLERANCE))
        .max_replications(5000)
}

/// Whether the plan is feasible, and within the tolerance of the best, by the formula.
pub fn is_right(agents: &Agents) -> bool {
    let true_cost = |agents: &Agents| {
        let (full, queue) =
            (erlang_c(LOADS[0], agents.sales).0, erlang_c(LOADS[1], agents.support).1);
        (full <= LIMITS[0] && queue <= LIMITS[1]).then(|| cost(agents, queue))
    };
    let plans = (11..30).flat_map(|sales| (21..40).map(move |support| Agents { sales, support }));
    let least = plans.filter_map(|plan| true_cost(&plan)).fold(f64::INFINITY, f64::min);
    true_cost(agents).is_some_and(|cost| cost <= least + COST_TOLERANCE)
}
