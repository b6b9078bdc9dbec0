//! No unit, item or message is lost when processes race, give up and are cancelled at random.
//!
//! Times are small whole numbers, 0 included, so that most instants are crowded with ties.

use devs_runtime::{prelude::*, process::*};

const MESSAGES: u32 = 60;

#[process]
struct Fray {
    #[input]
    letter: u32,
    #[setting([
        Resource::new(2),
        Resource::new(3).preemptive(),
        Resource::new(1).shifts(Timetable::new([(3, 0), (5, 3), (30, 1)])).preempt_at_shift_end(),
    ])]
    desks: [Resource; 3],
    #[setting([Store::new(2), Store::by_priority(3, |item: &u32| item % 5)])]
    racks: [Store<u32>; 2],
    #[setting(Stock::new(8, 4))]
    tank: Stock,
    #[state]
    items_made: u32,
    #[state]
    items_put: Vec<u32>,
    #[state]
    items_taken: Vec<u32>,
    #[state]
    letters_read: Vec<u32>,
    #[state(init = 4)]
    litres: i32,
    #[random]
    rng: RandomStream,
}

impl Process for Fray {
    async fn run(&self) {
        let mut workers = Vec::from_iter((0..12).map(|_| self.spawn(Self::worker)));
        for _ in 0..100 {
            self.wait(self.below(2)).await;
            let victim = self.below(12);
            match self.below(3) {
                0 => _ = workers[victim].interrupt(),
                _ => std::mem::replace(&mut workers[victim], self.spawn(Self::worker)).cancel(),
            }
        }
        workers.into_iter().for_each(Task::cancel);
        for rack in &self.racks {
            while let Some(item) = self.timeout(0, rack.take()).await {
                self.items_taken.update(|taken| taken.push(item));
            }
        }
        loop {
            let letter = self.letter.next().await;
            self.letters_read.update(|read| read.push(letter));
        }
    }
}

impl Fray {
    fn below(&self, end: usize) -> usize {
        self.rng.random_range(0..end)
    }

    async fn worker(&self) {
        loop {
            self.timeout(self.below(4), first(self.errand(), self.errand())).await;
            self.wait(self.below(2)).await;
        }
    }

    async fn errand(&self) {
        let (rack, amount) = (&self.racks[self.below(2)], self.below(4) as i32);
        let request = |desk: usize| self.desks[desk].acquire().priority(self.below(3));
        match self.below(9) {
            0 => request(self.below(3)).units(1 + self.below(2)).await.serve(self.below(4)).await,
            1 => _ = request(self.below(3)).await.work(self.below(4)).await,
            2 => {
                together([request(self.below(2)), request(2)]).await.serve(2).await;
            }
            3 | 4 => {
                let item = self.items_made.set(self.items_made.get() + 1);
                rack.put(item).await;
                self.items_put.update(|put| put.push(item));
            }
            5 => {
                let item = first(rack.take_if(|item| item % 2 == 0), self.racks[0].take()).await;
                self.items_taken.update(|taken| taken.push(item.into_inner()));
            }
            6 => {
                let letter = first(self.letter.next_if(|n| n % 3 == 0), self.letter.next()).await;
                self.letters_read.update(|read| read.push(letter.into_inner()));
            }
            7 => {
                self.tank.put(amount).await;
                self.litres.update(|litres| *litres += amount);
            }
            _ => {
                self.tank.take(amount).await;
                self.litres.update(|litres| *litres -= amount);
            }
        }
    }
}

#[test]
fn nothing_is_lost_under_random_cancelling() {
    let sorted = |mut numbers: Vec<u32>| {
        numbers.sort_unstable();
        numbers
    };
    let (mut items, mut preemptions) = (0, 0.0);
    for seed in 0..200 {
        let mut sim = Simulation::new(Fray::new()).seed(seed);
        for letter in 0..MESSAGES {
            sim.feed(letter / 2, |fray| fray.letter.push(letter)).unwrap();
        }
        sim.run().unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        let fray = sim.model();
        assert_eq!(sorted(fray.letters_read.get()), Vec::from_iter(0..MESSAGES), "seed {seed}");
        assert_eq!(sorted(fray.items_taken.get()), sorted(fray.items_put.get()), "seed {seed}");
        assert_eq!(fray.tank.level(), f64::from(fray.litres.get()), "seed {seed}");
        for desk in &fray.desks {
            assert_eq!((desk.in_use(), desk.available()), (0, desk.capacity()), "seed {seed}");
        }
        items += fray.items_put.with(Vec::len);
        preemptions += sim.report().get("desks[1].preemptions.count").unwrap();
    }
    assert!(items > 2_000 && preemptions > 200.0, "{items} items and {preemptions} pre-emptions");
}
