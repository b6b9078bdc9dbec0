use devs_runtime::{prelude::*, process::*};

#[process]
struct Bank {
    #[input]
    enter: char,
    #[output]
    leave: char,
    #[setting(Resource::new(1))]
    teller: Resource,
    #[state]
    served: u32,
}

impl Process for Bank {
    async fn run(&self) {
        loop {
            let name = self.enter.next().await;
            self.spawn(async move |bank| {
                let Some(_teller) = bank.timeout(2, bank.teller.acquire()).await else { return };
                bank.wait(4).await;
                bank.served.update(|served| *served += 1);
                bank.leave.send(name);
            })
            .named("customer");
        }
    }
}

#[test]
fn a_trace_shows_what_each_process_began_waited_for_and_got() {
    let mut sim = Simulation::new(Bank::new()).observe(Trace::new());
    sim.feed(0, |bank| bank.enter.push('a')).unwrap();
    sim.feed(1, |bank| bank.enter.push('b')).unwrap();
    sim.run().unwrap();
    insta::assert_snapshot!(sim.observer());
}
