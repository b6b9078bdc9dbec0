//! Models with every kind of wire, and with names that mean something to Mermaid or Graphviz.

use devs_runtime::prelude::*;

#[derive(Clone, Debug)]
pub struct Job;

#[atomic]
pub struct Relay<T> {
    #[input]
    input: T,
    #[output]
    output: T,
}

impl<T: Message> Atomic for Relay<T> {
    fn external(&mut self, _: &mut Self::Inputs, _: &mut Cx) {}
}

#[atomic]
pub struct Router {
    #[input]
    jobs: Job,
    #[output]
    lane: [Job],
    #[output]
    refused: Job,
    #[inout(sends = String)]
    stock: u32,
}

impl Atomic for Router {
    fn external(&mut self, _: &mut Self::Inputs, _: &mut Cx) {}
}

#[atomic]
pub struct Store {
    #[inout(sends = u32)]
    counter: String,
}

impl Atomic for Store {
    fn external(&mut self, _: &mut Self::Inputs, _: &mut Cx) {}
}

coupled! {
    pub struct Cell {
        #[input] jobs: Job,
        #[output] done: Job,
        mill: Relay<Job> = Relay::new(),
        drill: Relay<Job> = Relay::new(),
    }
    wires {
        self.jobs -> mill.input;
        mill.output -> drill.input;
        drill.output -> self.done;
    }
}

coupled! {
    pub struct Shop(cells: usize, audited: bool) {
        #[input] orders: Job,
        #[output] shipped: u32,
        router: Router = Router::new(),
        store: Store = Store::new(),
        cell: [Cell; cells] = |_| Cell::new(),
        audit: Option<Box<Relay<Job>>> = audited.then(|| Box::new(Relay::new())),
    }
    wires {
        self.orders -> router.jobs;
        router.stock <-> store.counter;
        for i in 0..cells {
            router.lane[i] -> cell[i].jobs;
        }
        cell[_].done.map(|_| 1) -> self.shipped;
        cell[_].done -> audit.input;
    }
}

coupled! {
    pub struct Wired(len: usize, pairs: &[(usize, usize)]) {
        relay: [Relay<u8>; len] = |_| Relay::new(),
    }
    wires {
        for &(from, to) in pairs {
            relay[from].output -> relay[to].input;
        }
    }
}

/// Has `wires` wires, from each of some members to the next five in a circle of 101.
pub fn mesh(wires: usize) -> Wired {
    let pairs = (0..wires).map(|wire| (wire / 5, (wire / 5 + wire % 5 + 1) % 101));
    Wired::new(101, &pairs.collect::<Vec<_>>())
}

pub type Ten<T> = (T, T, T, T, T, T, T, T, T, T);
/// Its name has over 7,000 characters, so that only six arrows fit in Mermaid's 50,000.
pub type LongName = Ten<Ten<Ten<usize>>>;

coupled! {
    pub struct Wordy {
        a: Relay<LongName> = Relay::new(),
        b: Relay<LongName> = Relay::new(),
        c: Relay<LongName> = Relay::new(),
    }
    wires {
        a.output -> a.input;
        a.output -> b.input;
        a.output -> c.input;
        b.output -> a.input;
        b.output -> b.input;
        b.output -> c.input;
        c.output -> a.input;
        c.output -> b.input;
    }
}

#[atomic]
pub struct Peer {
    #[inout]
    link: [u8],
}

impl Atomic for Peer {
    fn external(&mut self, _: &mut Self::Inputs, _: &mut Cx) {}
}

coupled! {
    pub struct Ring(len: usize) {
        peer: [Peer; len] = |_| Peer::new(),
    }
    wires {
        for i in 0..len {
            peer[i].link[0] <-> peer[(i + 1) % len].link[1];
        }
    }
}

coupled! {
    pub struct Tree(height: u32, branches: usize) {
        #[input] input: u8,
        leaf: Relay<u8> = Relay::new(),
        branch: [Tree; if height > 0 { branches } else { 0 }] = |_| Tree::new(height - 1, branches),
    }
    wires {
        self.input -> leaf.input;
        leaf.output -> branch[_].input;
    }
}

#[derive(Clone, Debug)]
pub struct Tag<const LETTER: char>;

type Marks = (Tag<'"'>, Tag<'#'>, Tag<'`'>, Tag<'|'>, Tag<'\\'>, &'static [u8; 2]);

#[atomic]
pub struct Compass {
    #[input]
    n: Marks,
    #[output]
    e: Marks,
    #[output]
    _slanted_: Vec<Option<u8>>,
}

impl Atomic for Compass {
    fn external(&mut self, _: &mut Self::Inputs, _: &mut Cx) {}
}

coupled! {
    pub struct Awkward {
        #[input] 入口: Marks,
        end: Compass = Compass::new(),
        subgraph: Relay<Marks> = Relay::new(),
        style: Relay<Marks> = Relay::new(),
        node: Relay<Marks> = Relay::new(),
        r#type: Relay<Marks> = Relay::new(),
        очередь: [Relay<Marks>; 1] = |_| Relay::new(),
    }
    wires {
        self.入口 -> end.n;
        end.e -> subgraph.input;
        subgraph.output -> style.input;
        style.output -> node.input;
        node.output -> r#type.input;
        r#type.output -> очередь["</script>\n=1+1, \\N %%{x}%% $$a$$".len()].input;
    }
}
