//! Models that several tests share.

use devs_runtime::prelude::*;

/// Stays for a given time, and remembers what it hears.
#[atomic]
pub struct Guest {
    #[input]
    hear: usize,
    #[output]
    leave: (),
    pub stay: u32,
    #[state]
    pub heard: Vec<usize>,
    #[state]
    pub luck: u64,
    #[random]
    rng: RandomStream,
    #[stat(init = Tally::with_limit(25))]
    rumours: Tally,
    #[stat]
    calls: Counter,
    #[stat]
    knows: Level,
}

impl Atomic for Guest {
    fn start(&mut self, cx: &mut Cx) {
        assert_eq!(cx.elapsed(), Time::ZERO);
        self.luck = self.rng.random();
        cx.hold(self.stay);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.leave.send(());
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for rumour in input.hear.drain() {
            self.heard.push(rumour);
            self.rumours.record(rumour);
            self.calls.increment();
        }
        self.knows.set(self.heard.len(), cx);
    }
}

coupled! {
    pub struct Hotel {
        #[input] walk_in: u32,
        #[input] book: [u32],
        #[input] evict: [()],
        #[input] call: [usize],
        #[input] announce: usize,
        #[output] left: [()],
        pub guest: Population<Guest> = |_, stay: u32| Guest::new(stay),
    }
    wires {
        self.walk_in -> guest.add;
        self.book[@key] -> guest.add[@key];
        self.evict[@key] -> guest.remove[@key];
        self.call[@key] -> guest[@key].hear;
        self.announce -> guest[_].hear;
        guest[@key].leave -> guest.remove[@key];
        guest[@key].leave -> self.left[@key];
    }
}

/// A hotel to which a guest comes at each `(time, stay)`.
pub fn hotel(guests: &[(u32, u32)]) -> Simulation<Hotel> {
    let mut sim = Simulation::new(Hotel::new());
    for &(time, stay) in guests {
        sim.feed(time, |input| input.walk_in.push(stay)).unwrap();
    }
    sim
}

/// Divides and dies at random, and greets the cell before it.
#[atomic]
pub struct Cell {
    #[input]
    greeted: u32,
    #[output]
    greet: [u32],
    #[output]
    divide: u32,
    #[output]
    die: (),
    key: usize,
    pub generation: u32,
    #[state]
    divides: bool,
    #[random]
    rng: RandomStream,
    #[stat]
    greetings: Tally,
}

impl Atomic for Cell {
    fn start(&mut self, cx: &mut Cx) {
        self.divides = self.rng.random_bool(1.0 / 3.0);
        cx.hold(Dist::exponential_rate(1.5).sample(&mut self.rng));
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.greet.send_to(self.key.saturating_sub(1), self.generation);
        if self.divides { out.divide.send(self.generation + 1) } else { out.die.send(()) }
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.start(cx);
    }

    fn external(&mut self, input: &mut Self::Inputs, _: &mut Cx) {
        input.greeted.drain().for_each(|generation| self.greetings.record(generation));
    }
}

coupled! {
    /// Twice `rate` cells are alive on average.
    pub struct Colony(rate: f64) {
        nursery: RandomDelayGenerator = RandomDelayGenerator::new(Dist::exponential_rate(rate)),
        pub cell: Population<Cell> = |key, generation: u32| Cell::new(key, generation),
    }
    wires {
        nursery.output.map(|_| 0) -> cell.add;
        cell[_].divide -> cell.add;
        cell[_].greet[@key] -> cell[@key].greeted;
        cell[@key].die -> cell.remove[@key];
    }
}
