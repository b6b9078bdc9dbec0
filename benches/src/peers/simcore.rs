//! P1 to P3 on simcore, in its async mode.

use std::{cell::RefCell, rc::Rc};

use simcore::async_mode::UnboundedQueue;
use simcore::{Simulation, SimulationContext, StaticEventHandler};

use crate::contender::{Contender, Model, Role};
use crate::models::process::{Case, Holds, Services, Totals, UNITS};
use crate::{models::tandem::Gaps, outcome::Outcome, workload::Workload};

pub const CONTENDER: Contender = Contender {
    name: "simcore",
    role: Role::Peer,
    build: |workload| match workload {
        Workload::Process(case) => Some(Box::new(Run::new(case))),
        _ => None,
    },
};

struct Run {
    simulation: Simulation,
    shop: Rc<Shop>,
}

struct Shop {
    cx: SimulationContext,
    /// The arrival times of those who wait.
    line: UnboundedQueue<f64>,
    /// It has no resources, so the free units are tokens in a queue.
    free: UnboundedQueue<()>,
    totals: RefCell<Totals>,
}

impl Run {
    fn new(case: Case) -> Self {
        let mut simulation = Simulation::new(0);
        let shop = Rc::new(Shop {
            cx: simulation.create_context("shop"),
            line: simulation.create_queue("line"),
            free: simulation.create_queue("free"),
            totals: RefCell::default(),
        });
        // A component can spawn only once it has a handler.
        simulation.add_static_handler("shop", shop.clone());
        match case {
            Case::Queue { customers } => simulation.spawn(shop.clone().queue(customers)),
            Case::Units { customers } => simulation.spawn(shop.clone().units(customers)),
            Case::Holds { processes } => simulation.spawn(shop.clone().crowd(processes)),
        }
        Self { simulation, shop }
    }
}

impl Model for Run {
    fn run(&mut self) {
        self.simulation.step_until_no_events();
    }

    fn finish(self: Box<Self>) -> Outcome {
        self.shop.totals.borrow().outcome()
    }
}

impl StaticEventHandler for Shop {
    fn on(self: Rc<Self>, _: simcore::Event) {
        unreachable!("every event is awaited");
    }
}

impl Shop {
    async fn queue(self: Rc<Self>, customers: usize) {
        self.cx.spawn(self.clone().serve(customers));
        for gap in Gaps::new(customers) {
            self.cx.sleep(gap).await;
            self.line.put(self.cx.time());
        }
    }

    async fn serve(self: Rc<Self>, customers: usize) {
        let mut services = Services::of_queue();
        for _ in 0..customers {
            let came = self.line.take().await;
            self.cx.sleep(services.draw()).await;
            self.totals.borrow_mut().add_customer(self.cx.time() - came);
        }
    }

    async fn units(self: Rc<Self>, customers: usize) {
        (0..UNITS).for_each(|_| self.free.put(()));
        let mut services = Services::of_units();
        for gap in Gaps::new(customers) {
            self.cx.sleep(gap).await;
            self.cx.spawn(self.clone().visit(services.draw()));
        }
    }

    async fn visit(self: Rc<Self>, service: f64) {
        let came = self.cx.time();
        self.free.take().await;
        self.totals.borrow_mut().add_customer(self.cx.time() - came);
        self.cx.sleep(service).await;
        self.free.put(());
    }

    async fn crowd(self: Rc<Self>, processes: usize) {
        for holds in (0..processes).map(Holds::new) {
            self.cx.spawn(self.clone().hold(holds));
        }
    }

    async fn hold(self: Rc<Self>, mut holds: Holds) {
        while let Some(hold) = holds.next(self.cx.time()) {
            self.cx.sleep(hold).await;
            self.totals.borrow_mut().add_hold();
        }
    }
}
