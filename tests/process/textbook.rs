//! The classic examples of process simulation, with constant times and answers worked out by hand.

use crate::support::*;
use devs_runtime::blocks::Collector;
use devs_runtime::{prelude::*, process::*};

#[test]
fn bank_customers_renege() {
    // The third gives up at 5. The fourth gets the teller at 8, just as her patience ends.
    let sim = desks([Resource::new(1)]).run(|bank| {
        for (customer, (arrival, patience)) in (1..).zip([(0, 1), (1, 5), (2, 3), (6, 2)]) {
            bank.at(arrival, async move |bank| {
                if let Some(_teller) = bank.timeout(patience, bank.desks[0].acquire()).await {
                    bank.wait(4).await;
                    bank.note(customer);
                }
            });
        }
    });
    assert_eq!(sim.model().log.get(), [(4.0, 1), (8.0, 2), (12.0, 4)]);
    let expected = [("desks[0].reneges.count", 1.0), ("desks[0].wait.mean", 5.0 / 3.0)];
    assert_reports(&sim.report(), &expected);
    assert_reports(&sim.report(), &[("desks[0].queue.mean", 8.0 / 12.0)]);
}

#[test]
fn a_car_wash_runs_each_wash_as_a_process_with_a_result() {
    let log = desks([Resource::new(2)]).log(|wash| {
        for car in 1..=3 {
            wash.at(0, async move |wash| {
                let _bay = wash.desks[0].acquire().await;
                let grams_of_dirt = wash.spawn(async move |wash| {
                    wash.wait(4 + car).await;
                    10 * car
                });
                wash.note(grams_of_dirt.await);
            });
        }
    });
    assert_eq!(log, [(5.0, 10), (6.0, 20), (12.0, 30)]);
}

#[test]
fn a_machine_shop_breaks_down_and_calls_its_fitter_from_other_work() {
    // The machine fails at 7 with 3 to go, and is repaired by 11. That puts off the fitter's other
    // job of 20 by 4.
    let log = desks([Resource::new(1).preemptive()]).log(|shop| {
        let machine = shop.spawn(async |shop| {
            for part in 1..=2 {
                let mut left = Time::new(10);
                while let Err(stop) = shop.work(left).await {
                    left = stop.left;
                    shop.desks[0].acquire().priority(1).await.serve(4).await;
                }
                shop.note(part);
            }
        });
        shop.at(7, async move |shop| {
            assert!(machine.interrupt());
            shop.wait(1).await;
            assert!(!machine.interrupt(), "it is being repaired");
        });
        shop.at(0, async |shop| {
            shop.desks[0].acquire().priority(2).await.serve(20).await;
            shop.note(0);
        });
    });
    assert_eq!(log, [(14.0, 1), (24.0, 0), (24.0, 2)]);
}

#[test]
fn a_cinema_line_breaks_up_when_the_film_sells_out() {
    // Five seats: the first two take all of them, and the other two leave at that moment.
    let sim = desks([Resource::new(1)]).run(|cinema| {
        cinema.count.set(5);
        for (guest, seats) in (1..).zip([2, 3, 1, 1]) {
            cinema.at(0, async move |cinema| {
                let sold_out = cinema.wait_for(|| cinema.count.get() == 0);
                match first(sold_out, cinema.desks[0].acquire()).await {
                    Left(()) => cinema.note(guest),
                    Right(_counter) => {
                        cinema.wait(3).await;
                        cinema.count.update(|left| *left -= seats);
                    }
                }
            });
        }
    });
    assert_eq!(sim.model().log.get(), [(6.0, 3), (6.0, 4)]);
    assert_reports(&sim.report(), &[("desks[0].grants.count", 2.0)]);
}

#[test]
fn a_filling_station_calls_a_tanker_when_it_runs_low() {
    // The second car leaves 20 at time 1, so the tanker comes at 31. The third car waits for it.
    let setup = Setup { tank: Stock::new(100, 100), ..desks([Resource::new(2)]) };
    let sim = setup.run(|station| {
        station.spawn(async |station| {
            loop {
                station.wait_for(|| station.tank.level() < 25.0).await;
                station.wait(30).await;
                station.tank.put(station.tank.capacity() - station.tank.level()).await;
            }
        });
        for car in 0..3 {
            station.at(car, async move |station| {
                let _pump = station.desks[0].acquire().await;
                station.tank.take(40).await;
                station.wait(20).await;
                station.note(car);
            });
        }
    });
    assert_eq!(sim.model().log.get(), [(20.0, 0), (21.0, 1), (51.0, 2)]);
    assert_eq!(sim.model().tank.level(), 60.0);
}

#[process]
struct Newsroom {
    #[setting([(); 2].map(|()| Store::default()))]
    trays: [Store<u32>; 2],
    #[state]
    read: Vec<(usize, u32, Time)>,
}

impl Process for Newsroom {
    async fn run(&self) {
        for (reader, pace) in [(0, 1), (1, 5)] {
            self.spawn(async move |room| {
                loop {
                    let story = room.trays[reader].take().await;
                    room.read.update(|read| read.push((reader, story, room.now())));
                    room.wait(pace).await;
                }
            });
        }
        for story in 1..=2 {
            self.wait(2).await;
            all_of(self.trays.iter().map(|tray| tray.put(story))).await;
        }
    }
}

#[test]
fn a_slow_reader_gets_a_broadcast_late() {
    let mut sim = Simulation::new(Newsroom::new());
    sim.run().unwrap();
    let expected = [(0, 1, 2), (1, 1, 2), (0, 2, 4), (1, 2, 7)];
    assert_eq!(sim.model().read.get(), expected.map(|(who, what, at)| (who, what, Time::new(at))));
}

#[process]
struct Cable<T: Message> {
    #[input]
    near: T,
    #[output]
    far: T,
    latency: f64,
}

impl<T: Message + 'static> Process for Cable<T> {
    async fn run(&self) {
        loop {
            let message = self.near.next().await;
            self.spawn(async move |cable| {
                cable.wait(cable.latency).await;
                cable.far.send(message);
            });
        }
    }
}

coupled! {
    struct Link {
        sender: TableGenerator<char> = TableGenerator::new([(1, 'a'), (2, 'b'), (2, 'c')]),
        cable: Cable<char> = Cable::new(7.5),
        receiver: Collector<char> = Collector::new(),
    }
    wires {
        sender.output -> cable.near;
        cable.far -> receiver.input;
    }
}

#[test]
fn a_cable_delays_messages_that_are_under_way_together() {
    let mut sim = Simulation::new(Link::new());
    sim.run().unwrap();
    let expected = [(8.5, 'a'), (9.5, 'b'), (9.5, 'c')].map(|(at, sent)| (Time::new(at), sent));
    assert_eq!(sim.model().receiver.items, expected);
}
