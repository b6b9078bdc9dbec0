//! Wires regrouped the way messages travel: by sending port, then by receiving port.

use super::wire::{End, Wire};

pub struct Routes<'a> {
    /// The sound wires, each with its place in the block.
    pub wires: &'a [(usize, &'a Wire)],
    /// By first mention in the block, which decides the order in a bag.
    pub sources: Vec<Source<'a>>,
    pub tables: usize,
}

/// A port that sends.
pub struct Source<'a> {
    pub routes: Vec<Route<'a>>,
}

/// All that goes from one port to another through the same `filter` and `map`, or through neither.
pub struct Route<'a> {
    pub legs: Vec<Leg<'a>>,
    /// `None` if the one statement says all, and the route is direct code.
    pub table: Option<usize>,
}

/// One direction of a wire.
#[derive(Clone, Copy)]
pub struct Leg<'a> {
    pub place: usize,
    pub wire: &'a Wire,
    pub reversed: bool,
}

impl<'a> Leg<'a> {
    pub fn from(self) -> &'a End {
        if self.reversed { &self.wire.to } else { &self.wire.from }
    }

    pub fn to(self) -> &'a End {
        if self.reversed { &self.wire.from } else { &self.wire.to }
    }
}

impl<'a> Source<'a> {
    pub fn end(&self) -> &'a End {
        self.routes[0].legs[0].from()
    }

    pub fn legs(&self) -> impl Iterator<Item = Leg<'a>> {
        self.routes.iter().flat_map(|route| &route.legs).copied()
    }

    pub fn tables(&self) -> impl Iterator<Item = usize> {
        self.routes.iter().filter_map(|route| route.table)
    }

    fn add(&mut self, leg: Leg<'a>) {
        let joinable = |route: &&mut Route<'_>| {
            let first = route.legs[0];
            first.wire.is_plain()
                && leg.wire.is_plain()
                && alike(first.to(), leg.to())
                && first.wire.addresses() == leg.wire.addresses()
        };
        match self.routes.iter_mut().find(joinable) {
            Some(route) => route.legs.push(leg),
            None => self.routes.push(Route { legs: vec![leg], table: None }),
        }
    }
}

/// Ends that disagree about an index stay apart, so that the compiler checks each.
fn alike(end: &End, other: &End) -> bool {
    end.same_port(other) && end.index.is_some() == other.index.is_some()
}

impl<'a> Routes<'a> {
    pub fn new(wires: &'a [(usize, &'a Wire)]) -> Self {
        let mut sources: Vec<Source<'_>> = Vec::new();
        for &(place, wire) in wires {
            for reversed in [false, true].into_iter().filter(|&reversed| wire.two_way || !reversed)
            {
                let leg = Leg { place, wire, reversed };
                match sources.iter_mut().find(|source| alike(source.end(), leg.from())) {
                    Some(source) => source.add(leg),
                    None => sources
                        .push(Source { routes: vec![Route { legs: vec![leg], table: None }] }),
                }
            }
        }
        sources.sort_by_cached_key(|source| {
            let mut mentions = wires.iter().flat_map(|(_, wire)| [&wire.from, &wire.to]);
            mentions.position(|end| end.same_port(source.end()))
        });
        let mut tables = 0;
        for route in sources.iter_mut().flat_map(|source| &mut source.routes) {
            if route.legs.len() > 1 || !route.legs[0].wire.is_fixed() {
                route.table = Some(tables);
                tables += 1;
            }
        }
        Self { wires, sources, tables }
    }

    /// Whether some `<->` mentions this port, so that its uses must be counted.
    pub fn is_joined(&self, end: &End) -> bool {
        let joins =
            |wire: &Wire| wire.two_way && (wire.from.same_port(end) || wire.to.same_port(end));
        self.wires.iter().any(|(_, wire)| joins(wire))
    }
}
