//! Many timers at once, which the executor keeps in another way than a few.

use devs_runtime::{prelude::*, process::*};

/// Each process naps again and again, and gives a nap up if it would take longer than a limit.
#[process]
struct Dormitory {
    sleepers: u64,
    /// Delays are below 2 to this power, in ticks. A small power gives many ties.
    most_bits: u32,
    #[random]
    rng: RandomStream,
    #[state]
    naps: u64,
    /// The time, whether it gave up, and the number of the nap, in order of waking.
    #[state]
    woken: Vec<(Time, bool, u64)>,
}

impl Process for Dormitory {
    async fn run(&self) {
        for _ in 0..self.sleepers {
            self.spawn(Self::sleep);
        }
    }
}

impl Dormitory {
    async fn sleep(&self) {
        for _ in 0..20 {
            let [nap, limit] = [(); 2].map(|()| self.delay());
            let (began, number) = (self.now(), self.naps.set(self.naps.get() + 1));
            let gave_up = self.timeout(limit, self.wait(nap)).await.is_none();
            assert_eq!((self.now(), gave_up), (began + nap.min(limit), limit < nap));
            self.woken.update(|woken| woken.push((self.now(), gave_up, number)));
        }
    }

    fn delay(&self) -> Time {
        let bits = self.rng.with(|rng| rng.random_range(0..=self.most_bits));
        Time::new(1e-9) * self.rng.with(|rng| rng.random_range(1..=1_i64 << bits))
    }
}

#[test]
fn timers_end_on_time_and_in_order_however_many_are_set_or_cancelled() {
    for sleepers in [1, 20, 30, 100, 2_000] {
        for most_bits in [2, 10, 56] {
            let mut sim = Simulation::new(Dormitory::new(sleepers, most_bits));
            sim.run().unwrap();
            let woken = sim.model().woken.get();
            assert_eq!(woken.len() as u64, 20 * sleepers);
            assert!(woken.is_sorted(), "{sleepers} sleepers and {most_bits} bits");
            // A cancelled timer must not move the clock.
            assert_eq!(sim.now(), woken[woken.len() - 1].0);
        }
    }
}
