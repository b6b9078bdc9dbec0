//! Much work at one instant is no loop, whatever memory its messages own.

use crate::runaways::Doubling;
use crate::support::{Relay, Sink, finished};
use devs_runtime::blocks::Pool;
use devs_runtime::prelude::*;

coupled! {
    /// A binary tree, whose leaves all send to one sink.
    struct Tree<T: Message>(message: T, leaves: usize) {
        spark: SingleFire<T> = SingleFire::new(message, 2),
        node: [Relay<T>; 2 * leaves] = |_| Relay::new(0.0),
        sink: Sink<T> = Sink::new(),
    }
    wires {
        spark.output -> node[1].x;
        for i in 1..leaves {
            node[i].y -> node[2 * i].x;
            node[i].y -> node[2 * i + 1].x;
            node[leaves + i].y -> sink.x;
        }
        node[leaves].y -> sink.x;
    }
}

coupled! {
    struct Broadcast(n: usize, bytes: usize) {
        spark: SingleFire<Vec<u8>> = SingleFire::new(vec![1_u8; bytes], 2),
        node: [Relay<Vec<u8>>; n] = |_| Relay::new(0.0),
        gather: Relay<Vec<u8>> = Relay::new(0.0),
        sink: Sink<Vec<u8>> = Sink::new(),
    }
    wires {
        spark.output -> node[_].x;
        node[_].y -> gather.x;
        gather.y -> sink.x;
    }
}

#[test]
#[ignore = "takes seconds"]
fn a_tree_with_a_million_leaves_passes() {
    assert_eq!(finished(Tree::new(7_u64, 1 << 20)).sink.bags[0].1.len(), 1 << 20);
    assert_eq!(finished(Tree::new(vec![1_u8; 800], 1 << 20)).sink.bags[0].1.len(), 1 << 20);
}

#[test]
#[ignore = "takes seconds"]
fn a_gigabyte_may_go_out_to_a_million_and_back() {
    assert_eq!(finished(Broadcast::new(1_000_000, 1000)).sink.bags[0].1.len(), 1_000_000);
}

#[test]
fn an_idle_model_gives_a_loop_room_for_only_forty_more_work() {
    let mut sim = Simulation::new(Doubling::new(0_u64, 10_000)).max_steps_per_instant(1000);
    assert!(sim.run().unwrap_err().cause().contains("too many messages"));
    // A step may do 41,000 + 40 × 10,003 work, and a `u64` counts 2. One more pair may be under way.
    assert!((1 << 17..=220_562).contains(&sim.model().held()), "{}", sim.model().held());
}

#[derive(Clone, Debug)]
struct Order {
    id: u64,
    customer: String,
    due: Time,
}

/// Sends `count` orders at time 0, and counts those that come back whole.
#[atomic]
struct Office {
    #[input]
    done: Order,
    #[output]
    new: Order,
    count: u64,
    #[state]
    returned: u64,
}

impl Atomic for Office {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(0);
    }

    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        let order = |id: u64| Order { id, customer: id.to_string(), due: cx.now() };
        out.new.extend((0..self.count).map(order));
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        let is_whole =
            |order: &Order| order.customer.parse() == Ok(order.id) && order.due == cx.now();
        self.returned += input.done.drain().filter(is_whole).count() as u64;
    }
}

coupled! {
    struct Depot(orders: u64, units: usize) {
        office: Office = Office::new(orders),
        pool: Pool<Order> = Pool::new(units, |order: &Order| order.id),
    }
    wires {
        office.new -> pool.seize;
        pool.granted -> pool.release;
        pool.released -> office.done;
    }
}

#[test]
fn three_thousand_orders_pass_under_a_thousandth_of_the_limits() {
    let mut sim = Simulation::new(Depot::new(3000, 100)).max_steps_per_instant(1000);
    sim.run().unwrap();
    assert_eq!(sim.model().office.returned, 3000);
}

#[test]
#[ignore = "takes seconds"]
fn three_million_orders_pass_through_a_pool_in_no_time() {
    for units in [10, 3_000_000] {
        assert_eq!(finished(Depot::new(3_000_000, units)).office.returned, 3_000_000);
    }
}

/// Sends itself each message twice, until it holds `most`.
#[atomic]
struct Doubler {
    #[input]
    x: Vec<u8>,
    #[output]
    y: Vec<u8>,
    most: usize,
    #[state(hidden, init = vec![vec![1; 1000]])]
    held: Vec<Vec<u8>>,
    #[stat]
    received: Counter,
}

impl Atomic for Doubler {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(0);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.y.extend(self.held.drain(..).flat_map(|bytes| [bytes.clone(), bytes]));
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.held.extend(input.x.drain());
        if self.held.len() < self.most {
            cx.hold(0);
        } else {
            self.received.add(self.held.len() as u64);
        }
    }
}

#[test]
#[ignore = "takes a gigabyte"]
fn a_finite_doubling_to_520_mb_passes_in_a_study_on_two_threads() {
    coupled! {
        struct Growth(most: usize) {
            doubler: Doubler = Doubler::new(most),
        }
        wires {
            doubler.y -> doubler.x;
        }
    }
    parameters! {
        struct Size {
            messages: usize = "524288",
        }
    }
    let results = Study::new(|size: Size| Growth::new(size.messages))
        .replications(4)
        .threads(2)
        .run()
        .unwrap();
    assert_eq!(results.scenarios()[0].values("doubler.received.count"), [Some(524_288.0); 4]);
}
