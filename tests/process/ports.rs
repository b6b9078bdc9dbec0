//! Process models among other models.

use crate::support::assert_reports;
use devs_runtime::blocks::*;
use devs_runtime::{prelude::*, process::*};

/// Answers each client's number with its square, one client at a time.
#[process]
struct Squarer {
    #[inout(sends = u64)]
    client: [u32],
    #[stat]
    served: std::collections::BTreeMap<usize, Counter>,
    #[stat]
    is_busy: Level,
}

impl Process for Squarer {
    async fn run(&self) {
        loop {
            let (client, number) = self.client.input.next().await;
            self.is_busy.set(true);
            self.wait(2).await;
            self.is_busy.add(-1);
            self.served.increment(client);
            self.client.output.send_to(client, u64::from(number).pow(2));
        }
    }
}

#[process]
struct Asker {
    #[inout(sends = u32)]
    server: u64,
    #[output(required)]
    answer: u64,
    number: u32,
}

impl Process for Asker {
    async fn run(&self) {
        self.server.output.send(self.number);
        self.answer.send(self.server.input.next().await);
    }
}

coupled! {
    struct Office {
        squarer: Squarer = Squarer::new(),
        asker: [Asker; 2] = |i| Asker::new(3 + i as u32),
        answers: Collector<u64> = Collector::new(),
    }
    wires {
        for i in 0..2 {
            asker[i].server <-> squarer.client[i];
        }
        asker[_].answer -> answers.input;
    }
}

#[test]
fn two_way_ports_and_arrays() {
    let mut sim = Simulation::new(Office::new());
    sim.run_until(8).unwrap();
    assert_eq!(sim.model().answers.items, [(Time::new(2), 9), (Time::new(4), 16)]);
    assert_reports(
        &sim.report(),
        &[("squarer.served[1].count", 1.0), ("squarer.is_busy.mean", 0.5)],
    );
    assert!(sim.report().remarks().is_empty());
}

#[test]
fn messages_are_kept_until_they_are_read() {
    let mut sim = Simulation::new(Squarer::new());
    sim.feed(0, |squarer| (0..5).for_each(|client| squarer.client.push_to(client, 1))).unwrap();
    sim.run_until(3).unwrap();
    assert_eq!(sim.model().client.input.unread(), 3);
    assert_eq!(sim.report().remarks()[0].text, "messages on `client` are still unread");
}

#[process]
struct Picky {
    #[input]
    offer: u32,
    #[output]
    taken: Option<u32>,
}

impl Process for Picky {
    async fn run(&self) {
        self.taken.send(self.timeout(5, self.offer.next_if(|offer| *offer > 10)).await);
        self.taken.send(self.timeout(0, self.offer.next()).await);
    }
}

coupled! {
    /// The good offer passes a pool that grants only when the instant has settled.
    struct Market(at: u32) {
        #[output] taken: Option<u32>,
        offers: TableGenerator<u32> = TableGenerator::new([(1, 3), (at, 20)]),
        agent: Pool<u32> = Pool::new(9, |offer: &u32| u64::from(*offer)).priority(|_| 0),
        picky: Picky = Picky::new(),
    }
    wires {
        offers.output -> agent.seize;
        agent.granted -> picky.offer;
        picky.taken -> self.taken;
    }
}

#[test]
fn a_message_at_the_very_instant_of_a_timeout_is_in_time() {
    for (at, first) in [(5, Some(20)), (6, None)] {
        let mut sim = Simulation::new(Market::new(at)).record_outputs();
        sim.run().unwrap();
        assert_eq!(sim.outputs(|out| &out.taken), [(Time::new(5), first), (Time::new(5), Some(3))]);
    }
}
