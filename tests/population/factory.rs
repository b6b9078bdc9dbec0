//! The factory from the examples of adevs 3.3.1, written anew from its description.
//!
//! Orders come every 0.5 to 2 days. A machine takes 3 days for an order and holds at most two, and
//! an order goes to an idle machine or else to the oldest with room. Whenever a machine becomes
//! idle or full, the idle ones are removed, and one is added if no other has room.

use devs_runtime::prelude::*;
use std::collections::{BTreeMap, VecDeque};

const DAYS_PER_ORDER: u32 = 3;

/// An order is the time at which it was placed.
#[atomic]
struct Machine {
    #[input]
    order: Time,
    #[output]
    done: Time,
    #[state]
    orders: VecDeque<Time>,
    #[stat]
    turnaround: Tally,
}

impl Atomic for Machine {
    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.orders.extend(input.order.drain());
        if cx.is_passive() {
            cx.hold(DAYS_PER_ORDER);
        }
    }

    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        let placed = self.orders.pop_front().unwrap();
        self.turnaround.record(cx.now() - placed);
        out.done.send(placed);
    }

    fn internal(&mut self, cx: &mut Cx) {
        if !self.orders.is_empty() {
            cx.hold(DAYS_PER_ORDER);
        }
    }
}

#[atomic]
struct Manager {
    #[input]
    order: (),
    #[input]
    done: [Time],
    #[output]
    assign: [Time],
    #[output]
    buy: [()],
    #[output]
    sell: [()],
    /// The number of orders at each machine.
    #[state]
    loads: BTreeMap<usize, u32>,
    #[state]
    bought: usize,
    #[state]
    assigned: Option<usize>,
    #[state(init = true)]
    must_review: bool,
}

impl Atomic for Manager {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(0);
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for (machine, _) in input.done.drain() {
            let load = self.loads.get_mut(&machine).unwrap();
            *load -= 1;
            self.must_review |= *load == 0;
        }
        if !input.order.is_empty() {
            let (&machine, load) = self.loads.iter_mut().min_by_key(|(_, load)| **load).unwrap();
            *load += 1;
            self.assigned = Some(machine);
            self.must_review |= *load == 2;
        }
        cx.hold(0);
    }

    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        out.assign.extend(self.assigned.take().map(|machine| (machine, cx.now())));
        if std::mem::take(&mut self.must_review) {
            let idle = self.loads.iter().filter(|(_, load)| **load == 0);
            out.sell.extend(idle.map(|(&machine, _)| (machine, ())));
            self.loads.retain(|_, load| *load > 0);
            if self.loads.values().all(|load| *load == 2) {
                out.buy.send_to(self.bought, ());
                self.loads.insert(self.bought, 0);
                self.bought += 1;
            }
        }
    }
}

coupled! {
    struct Factory(seed: u32) {
        demand: TableGenerator<()> = TableGenerator::from_gaps(gaps(seed).map(|gap| (gap, ()))),
        manager: Manager = Manager::new(),
        machine: Population<Machine> = |_, (): ()| Machine::new(),
    }
    wires {
        demand.output -> manager.order;
        manager.assign[@key] -> machine[@key].order;
        manager.buy[@key] -> machine.add[@key];
        manager.sell[@key] -> machine.remove[@key];
        machine[@key].done -> manager.done[@key];
    }
}

/// The original draws from the GNU C library's `rand_r`, which joins the upper bits of three steps
/// of a linear congruential generator.
fn gaps(mut state: u32) -> impl Iterator<Item = f64> {
    (0..1_000).map(move |_| {
        let number = [11, 10, 10].into_iter().fold(0, |number, bits| {
            state = state.wrapping_mul(1_103_515_245).wrapping_add(12_345);
            (number << bits) | ((state >> 16) % (1 << bits))
        });
        0.5 + 1.5 * f64::from(number) / f64::from(i32::MAX)
    })
}

#[test]
fn a_year_gives_the_figures_of_the_original() {
    let names = [
        "machine[_].turnaround.mean",
        "machine[_].turnaround.greatest",
        "machine[_].turnaround.least",
        "machine.size.mean",
        "machine.size.greatest",
    ];
    // The original prints six digits. The sizes come from its list of times and numbers of machines.
    let tolerances = [5e-6, 5e-6, 0.0, 1e-4, 0.0];
    let printed = [
        (1, [4.0667, 5.99326, 3.0, 2.667178, 4.0]),
        (2, [4.05145, 5.98939, 3.0, 2.649142, 4.0]),
        (3, [4.0867, 5.97766, 3.0, 2.671516, 4.0]),
    ];
    for (seed, figures) in printed {
        let mut sim = Simulation::new(Factory::new(seed));
        sim.run_until(365).unwrap();
        for ((name, figure), tolerance) in names.into_iter().zip(figures).zip(tolerances) {
            let ours = sim.report().get(name).unwrap();
            assert!((ours - figure).abs() <= tolerance, "seed {seed}: {name} is {ours}");
        }
    }
}
