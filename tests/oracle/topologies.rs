//! The coupled models. Their text is fixed, and a [`Part`] says how many members each child has
//! and how often, with which indices, each `for` makes its wire.

use crate::atomics::{Plain, Timed};
use crate::behaviour::Journal;
use crate::parts::{Kind, Part};
use devs_runtime::prelude::*;

/// Declares a model with the ports of an atomic one, and keeps its wires as text.
macro_rules! topology {
    (struct $name:ident $parameters:tt { $($children:tt)* } wires $wires:tt) => {
        coupled! {
            pub struct $name $parameters {
                #[input] x: u64,
                #[output] y: u64,
                #[output] z: u64,
                #[inout] link: u64,
                #[inout] bus: [u64],
                $($children)*
            }
            wires $wires
        }

        impl $name {
            pub const WIRES: &str = stringify!($wires);
        }
    };
}

coupled! {
    /// To the interpreter, this is just the model that it holds.
    pub enum Any {
        #[input] x: u64,
        #[output] y: u64,
        #[output] z: u64,
        #[inout] link: u64,
        #[inout] bus: [u64],
        Plain(Plain),
        Timed(Timed),
        Pair(Pair),
    }
}

impl Any {
    fn new(part: &Part, journal: &Journal) -> Self {
        match part.kind {
            Kind::Plain => Self::Plain(Plain::new(part, journal)),
            Kind::Timed => Self::Timed(Timed::new(part, journal)),
            _ => Self::Pair(Pair::new(part, journal)),
        }
    }
}

topology! {
    struct Net(part: &Part, journal: &Journal) {
        a: Timed = Timed::new(part.member("a", 0), journal),
        row: [Plain; part.len("row")] = |i| Plain::new(part.member("row", i), journal),
        nets: [Net; part.len("nets")] = |i| Net::new(part.member("nets", i), journal),
        maybe: Option<Box<Plain>> = part.optional("maybe", Plain::new, journal),
        inner: Option<Box<Net>> = part.optional("inner", Net::new, journal),
        wide: Option<Box<Wide>> = part.optional("wide", Wide::new, journal),
        crew: [Timed; part.len("crew")] = |i| Timed::new(part.member("crew", i), journal),
        mixed: [Any; part.len("mixed")] = |i| Any::new(part.member("mixed", i), journal),
    }
    wires {
        let mut next = part.uses();
        for w in next() { crew[w.a].link <-> crew[w.b].link; }
        for w in next() { row[w.a].bus[w.i] -> row[w.b].bus[w.j]; }
        for w in next() { row[w.a].y -> row[w.b].x; }
        for w in next() { row[w.a].bus[w.i] -> row[w.b].x; }
        for w in next() { row[w.a].y.map(|m| m ^ 1) -> row[w.b].x; }
        for w in next() { row[w.a].link <-> row[w.b].link; }
        for w in next() { row[w.a].y -> crew[w.b].x; }
        for w in next() { row[w.a].link <-> a.bus[w.j]; }
        for w in next() { row[w.a].y -> nets[w.b].x; }
        for w in next() { row[w.a].bus[w.i] -> self.bus[w.j]; }
        for _ in next() { row[_].y -> self.y; }
        for w in next() { crew[w.a].y -> crew[w.b].x; }
        for w in next() { crew[w.a].z -> row[w.b].x; }
        for w in next() { crew[w.a].bus[w.i] -> crew[w.b].x; }
        for w in next() { a.y -> row[w.b].x; }
        for _ in next() { a.y -> crew[_].x; }
        for _ in next() { a.y -> a.x; }
        for _ in next() { a.link <-> self.link; }
        for _ in next() { a.link <-> inner.link; }
        for w in next() { nets[w.a].y -> nets[w.b].x; }
        for w in next() { nets[w.a].z -> row[w.b].x; }
        for w in next() { nets[w.a].link <-> nets[w.b].link; }
        for w in next() { nets[w.a].bus[w.i] <-> self.bus[w.j]; }
        for w in next() { inner.bus[w.i] -> crew[w.b].bus[w.j]; }
        for w in next() { wide.link <-> crew[w.b].link; }
        for w in next() { self.bus[w.i] -> row[w.b].x; }
        for w in next() { self.x -> row[w.b].x; }
        for w in next() { self.link -> crew[w.b].x; }
        for w in next() { self.bus[w.i] -> inner.bus[w.j]; }
        for _ in next() { self.x -> nets[_].x; }
        for w in next() { mixed[w.a].y -> mixed[w.b].x; }
        for w in next() { mixed[w.a].link <-> mixed[w.b].link; }
        for w in next() { mixed[w.a].bus[w.i] -> mixed[w.b].bus[w.j]; }
        for w in next() { mixed[w.a].bus[w.i] -> row[w.b].x; }
        for w in next() { row[w.a].y -> mixed[w.b].x; }
        a.z -> row[_].x;
        mixed[_].y -> self.y;
        self.x -> mixed[_].x;
        a.y -> maybe.x;
        a.y -> wide.x;
        a.y -> self.y;
        row[_].z -> a.x;
        nets[_].y -> self.z;
        maybe.z -> inner.x;
        maybe.y -> inner.x;
        maybe.y.map(|m| m ^ 2) -> nets[_].x;
        inner.y -> a.x;
        inner.z -> self.y;
        wide.y -> a.x;
        wide.z -> self.z;
        crew[_].z -> self.z;
        self.x -> a.x;
        self.x.map(|m| m ^ 4) -> inner.x;
    }
}

// More named children than are compared one by one.
topology! {
    struct Wide(part: &Part, journal: &Journal) {
        a: Plain = Plain::new(part.member("a", 0), journal),
        b: Plain = Plain::new(part.member("b", 0), journal),
        c: Timed = Timed::new(part.member("c", 0), journal),
        pair: Pair = Pair::new(part.member("pair", 0), journal),
        row: [Plain; part.len("row")] = |i| Plain::new(part.member("row", i), journal),
        d: Plain = Plain::new(part.member("d", 0), journal),
        maybe: Option<Box<Plain>> = part.optional("maybe", Plain::new, journal),
        e: Timed = Timed::new(part.member("e", 0), journal),
        f: Any = Any::new(part.member("f", 0), journal),
        g: Plain = Plain::new(part.member("g", 0), journal),
    }
    wires {
        let mut next = part.uses();
        for w in next() { row[w.a].y -> row[w.b].x; }
        for w in next() { g.y -> row[w.b].x; }
        for w in next() { row[w.a].z -> c.x; }
        for w in next() { f.bus[w.i] <-> pair.bus[w.j]; }
        for _ in next() { e.y -> e.x; }
        for _ in next() { d.y -> a.x; }
        g.z -> a.x;
        a.y -> b.x;
        a.y -> maybe.x;
        b.y -> pair.x;
        c.link <-> self.link;
        pair.link <-> e.link;
        pair.y -> d.x;
        maybe.y -> g.x;
        f.y -> self.y;
        c.y -> self.y;
        e.z -> self.z;
        self.x -> f.x;
        self.x -> a.x;
    }
}

topology! {
    struct Pair(part: &Part, journal: &Journal) {
        a: Plain = Plain::new(part.member("a", 0), journal),
        b: Timed = Timed::new(part.member("b", 0), journal),
    }
    wires {
        let mut next = part.uses();
        for w in next() { a.bus[w.i] <-> self.bus[w.j]; }
        self.link <-> b.link;
        self.x -> a.x;
        a.y -> b.x;
        b.z -> self.y;
        b.y -> self.y;
    }
}
