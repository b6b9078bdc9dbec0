//! Members that only hold, so that little but the engine's own cost is left.

use anyhow::Result;
use devs_benches::{duel::time_of, random::SplitMix64};
use devs_runtime::prelude::*;

const MEAN_HOLD: i64 = 1 << 30;

#[atomic]
struct Ticker<const IN_STEP: bool> {
    random: SplitMix64,
    #[state]
    events: u64,
}

impl<const IN_STEP: bool> Atomic for Ticker<IN_STEP> {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(time_of(if IN_STEP { MEAN_HOLD } else { (self.random.next_u64() >> 33) as i64 }));
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.events += 1;
        self.start(cx);
    }
}

coupled! {
    struct Fixed<const IN_STEP: bool>(size: usize) {
        ticker: [Ticker<IN_STEP>; size] = |i| Ticker::new(SplitMix64::of_component(i)),
    }
    wires {}
}

coupled! {
    struct Changing<const IN_STEP: bool> {
        #[input] add: (),
        ticker: Population<Ticker<IN_STEP>> = |i, (): ()| Ticker::new(SplitMix64::of_component(i)),
    }
    wires { self.add -> ticker.add; }
}

fn end(size: usize, events: u64) -> Time {
    time_of(MEAN_HOLD * events as i64 / size as i64)
}

pub fn in_array<const IN_STEP: bool>(size: usize, events: u64) -> Result<u64> {
    let mut sim = Simulation::new(Fixed::<IN_STEP>::new(size));
    sim.run_until(end(size, events))?;
    Ok(sim.model().ticker.iter().map(|ticker| ticker.events).sum())
}

pub fn in_population<const IN_STEP: bool>(size: usize, events: u64) -> Result<u64> {
    let mut sim = Simulation::new(Changing::<IN_STEP>::new());
    sim.feed(0, |input| (0..size).for_each(|_| input.add.push(())))?;
    sim.run_until(end(size, events))?;
    Ok(sim.model().ticker.iter().map(|(_, ticker)| ticker.events).sum())
}
