//! Calls wait for their own group, overflow to an all-round one, give up and try again. Times are
//! in seconds.
//!
//! With the defaults, 1,500 runs of a SimPy model answer 0.554 ± 0.003 of the attempts in time.

use devs_runtime::{prelude::*, process::*};

parameters! {
    /// Compares the share of attempts that are answered within 20 seconds.
    pub struct Plan {
        /// The wait after which the all-round group may take a call.
        overflow_after: f64 = 20,
        /// The share of those who give up that try again.
        retry_share: f64 = 0.3,
    }
}

fn group([early, peak, late]: [usize; 3]) -> Resource {
    Resource::new(early).shifts(Timetable::new([(5_400, peak), (9_000, late)]))
}

#[process]
pub struct CallCentre {
    plan: Plan,
    #[setting(group([2, 4, 3]))]
    sales: Resource,
    #[setting(group([4, 8, 6]))]
    support: Resource,
    #[setting(group([1, 2, 1]))]
    all_round: Resource,
    #[random]
    rng: RandomStream,
    #[stat]
    answered_in_time: Tally,
}

impl Process for CallCentre {
    async fn run(&self) {
        let mut callers = 0..;
        for rate in [0.03, 0.06, 0.045] {
            let calls = async {
                for number in &mut callers {
                    self.wait(self.rng.sample(&Dist::exponential_rate(rate))).await;
                    self.spawn(async move |centre| centre.call(number).await).named("caller");
                }
            };
            self.timeout(3_600, calls).await;
        }
    }
}

impl CallCentre {
    async fn call(&self, number: u64) {
        let rng = &mut self.rng.fork(number);
        let is_sale = rng.random_bool(0.4);
        let (own, mean_talk) = if is_sale { (&self.sales, 180.0) } else { (&self.support, 240.0) };
        let [talk, patience] = [mean_talk, 120.0].map(|m| Dist::exponential_mean(m).sample(rng));
        loop {
            let came = self.now();
            let overflow = async {
                self.wait(self.plan.overflow_after).await;
                self.all_round.acquire().await
            };
            let agent = self.timeout(patience, first(own.acquire(), overflow)).await;
            self.answered_in_time.record(agent.is_some() && self.now() <= came + 20);
            if agent.is_some() {
                return self.wait(talk).await;
            } else if !rng.random_bool(self.plan.retry_share) {
                return;
            }
            self.wait(Dist::exponential_mean(300.0).sample(rng)).await;
        }
    }
}

fn main() -> std::process::ExitCode {
    Study::new(CallCentre::new).replications(100).show(["answered_in_time.mean"]).main()
}
