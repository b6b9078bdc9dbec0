//! P1 to P3 on odem-rs, as jobs in a `Pool`, which recycles their memory.

use std::{cell::RefCell, collections::VecDeque, pin::pin};

use odem_rs::prelude::*;

use crate::contender::{Contender, Model, Role};
use crate::models::process::{Case, END, Holds, Services, Totals, UNITS};
use crate::{models::tandem::Gaps, outcome::Outcome, workload::Workload};

pub const CONTENDER: Contender = Contender {
    name: "odem-rs",
    role: Role::Peer,
    build: |workload| match workload {
        Workload::Process(case) => Some(Box::new(Run { case, totals: RefCell::default() })),
        _ => None,
    },
};

struct Run {
    case: Case,
    totals: RefCell<Totals>,
}

impl Model for Run {
    fn run(&mut self) {
        let totals = &self.totals;
        let result = match self.case {
            Case::Queue { customers } => {
                simulation(async |sim| queue(sim, customers, totals).await)
            }
            Case::Units { customers } => {
                simulation(async |sim| units(sim, customers, totals).await)
            }
            Case::Holds { processes } => {
                simulation(async |sim| holds(sim, processes, totals).await)
            }
        };
        result.expect("the workload is sound");
    }

    fn finish(self: Box<Self>) -> Outcome {
        self.totals.into_inner().outcome()
    }
}

async fn queue(sim: &Sim, customers: usize, totals: &RefCell<Totals>) {
    let line: Channel<VecDeque<f64>> = Channel::default();
    let door = pin!(Job::new(async {
        for gap in Gaps::new(customers) {
            sim.advance(gap).await;
            line.try_send(sim.now()).expect("the line has no limit");
        }
    }));
    sim.activate(door);
    let mut services = Services::of_queue();
    for _ in 0..customers {
        let came = line.recv().await.expect("the line stays open");
        sim.advance(services.draw()).await;
        totals.borrow_mut().add_customer(sim.now() - came);
    }
}

/// Its `Facility` has one unit only, so the free units are tokens in a channel.
async fn units(sim: &Sim, customers: usize, totals: &RefCell<Totals>) {
    let free: Channel<VecDeque<()>> = Channel::default();
    let release = || free.try_send(()).expect("the channel has no limit");
    let visit = async |service: f64| {
        let came = sim.now();
        free.recv().await.expect("the channel stays open");
        totals.borrow_mut().add_customer(sim.now() - came);
        sim.advance(service).await;
        release();
    };
    (0..UNITS).for_each(|_| release());
    let pool = pin!(Pool::dynamic());
    let mut services = Services::of_units();
    for gap in Gaps::new(customers) {
        sim.advance(gap).await;
        pool.activate(sim, Job::new(visit(services.draw())));
    }
    // The run ends with this function, so it waits behind the last customer for every unit.
    sim.advance(1.0).await;
    for _ in 0..UNITS {
        free.recv().await.expect("the channel stays open");
    }
}

async fn holds(sim: &Sim, processes: usize, totals: &RefCell<Totals>) {
    let pool = pin!(Pool::with_capacity(processes));
    for mut holds in (0..processes).map(Holds::new) {
        let job = Job::new(async move {
            while let Some(hold) = holds.next(sim.now()) {
                sim.advance(hold).await;
                totals.borrow_mut().add_hold();
            }
        });
        pool.activate(sim, job);
    }
    sim.advance(END).await;
}
