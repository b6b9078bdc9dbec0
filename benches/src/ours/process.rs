//! P1 to P3 as process models.

use devs_runtime::{prelude::*, process::*};

use super::run_before;
use crate::contender::Model;
use crate::models::process::{Case, Holds, Services, Totals, UNITS};
use crate::models::tandem::Gaps;

pub fn build(case: Case) -> Box<dyn Model> {
    let end = Time::NEVER;
    match case {
        Case::Queue { customers } => {
            run_before(end, Queue::new(customers), |model| model.totals.get().outcome())
        }
        Case::Units { customers } => {
            run_before(end, Bank::new(customers), |model| model.totals.get().outcome())
        }
        Case::Holds { processes } => {
            run_before(end, Crowd::new(processes), |model| model.totals.get().outcome())
        }
    }
}

#[process]
struct Queue {
    customers: usize,
    #[setting]
    line: Store<Time>,
    #[state]
    totals: Totals,
}

impl Process for Queue {
    async fn run(&self) {
        self.spawn(Self::serve);
        for gap in Gaps::new(self.customers) {
            self.wait(gap).await;
            self.line.put(self.now()).await;
        }
    }
}

impl Queue {
    async fn serve(&self) {
        let mut services = Services::of_queue();
        loop {
            let came = self.line.take().await;
            self.wait(services.draw()).await;
            self.totals.update(|totals| totals.add_customer((self.now() - came).as_f64()));
        }
    }
}

#[process]
struct Bank {
    customers: usize,
    #[setting(Resource::new(UNITS))]
    tellers: Resource,
    #[state]
    totals: Totals,
}

impl Process for Bank {
    async fn run(&self) {
        let mut services = Services::of_units();
        for gap in Gaps::new(self.customers) {
            self.wait(gap).await;
            let service = services.draw();
            self.spawn(async move |bank| bank.visit(service).await);
        }
    }
}

impl Bank {
    async fn visit(&self, service: f64) {
        let came = self.now();
        let _teller = self.tellers.acquire().await;
        self.totals.update(|totals| totals.add_customer((self.now() - came).as_f64()));
        self.wait(service).await;
    }
}

#[process]
struct Crowd {
    processes: usize,
    #[state]
    totals: Totals,
}

impl Process for Crowd {
    async fn run(&self) {
        for mut holds in (0..self.processes).map(Holds::new) {
            self.spawn(async move |crowd| {
                while let Some(hold) = holds.next(crowd.now().as_f64()) {
                    crowd.wait(hold).await;
                    crowd.totals.update(Totals::add_hold);
                }
            });
        }
    }
}
