//! Turns a random [`Design`] into a tree of numbered models with legal wires.

use crate::behaviour::{Behaviour, INDICES, Journal, Port, Temper};
use crate::cases::{Design, Pick};
use crate::topologies::{Net, Pair, Wide};
use crate::wire_text::{End, Statement, statements};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    Timed,
    Net,
    Wide,
    Pair,
    /// An enum, whose variant is one of the others.
    Any,
}

/// One model. Numbers follow the places in the struct, and then the members' indices.
pub struct Part {
    pub number: usize,
    pub kind: Kind,
    temper: Temper,
    pub children: Vec<(&'static str, Vec<Part>)>,
    pub statements: Vec<Statement>,
    /// For each statement.
    pub uses: Vec<Vec<Use>>,
}

/// The indices for one wire: `from[a].port[i] -> to[b].port[j]`.
#[derive(Clone, Copy, Default)]
pub struct Use {
    pub a: usize,
    pub i: usize,
    pub b: usize,
    pub j: usize,
}

/// A model's number, and one of its ports.
pub type Socket = (usize, Port);

impl Part {
    pub fn root(kind: Kind, design: &Design) -> Self {
        Self::new(kind, design, design.tempers[0], &mut 0)
    }

    fn new(kind: Kind, design: &Design, temper: Temper, count: &mut usize) -> Self {
        use Kind::{Plain, Timed};
        let number = std::mem::replace(count, *count + 1);
        let kind = match kind {
            Kind::Any => [Plain, Timed, Kind::Pair][(number + temper.seed as usize) % 3],
            kind => kind,
        };
        let own = |name, kind, len| (name, kind, vec![design; len]);
        let (row, maybe) = (design.row, usize::from(design.maybe));
        let (wires, fields) = match kind {
            Plain | Timed | Kind::Any => ("", vec![]),
            Kind::Net => (
                Net::WIRES,
                vec![
                    own("a", Timed, 1),
                    own("row", Plain, row),
                    (
                        "nets",
                        Kind::Net,
                        design.nets.iter().cycle().take(design.net_count()).collect(),
                    ),
                    own("maybe", Plain, maybe),
                    ("inner", Kind::Net, design.inner.as_deref().into_iter().collect()),
                    ("wide", Kind::Wide, design.wide.as_deref().into_iter().collect()),
                    own("crew", Timed, design.crew),
                    own("mixed", Kind::Any, design.crew % 7),
                ],
            ),
            Kind::Wide => (
                Wide::WIRES,
                vec![
                    own("a", Plain, 1),
                    own("b", Plain, 1),
                    own("c", Timed, 1),
                    own("pair", Kind::Pair, 1),
                    own("row", Plain, row),
                    own("d", Plain, 1),
                    own("maybe", Plain, maybe),
                    own("e", Timed, 1),
                    own("f", Kind::Any, 1),
                    own("g", Plain, 1),
                ],
            ),
            Kind::Pair => (Pair::WIRES, vec![own("a", Plain, 1), own("b", Timed, 1)]),
        };
        let children = (fields.into_iter().zip(design.tempers.iter().cycle()))
            .map(|((name, kind, members), &temper)| {
                (
                    name,
                    members.iter().map(|design| Self::new(kind, design, temper, count)).collect(),
                )
            })
            .collect();
        let statements = statements(wires);
        let mut part = Self { number, kind, temper, children, statements, uses: Vec::new() };
        if !wires.is_empty() {
            part.uses = part.legal_uses(&design.picks);
        }
        part
    }

    /// Leaves out what would make a wire twice, or share a port of a `<->`.
    fn legal_uses(&self, picks: &[Pick]) -> Vec<Vec<Use>> {
        let (repeated, fixed): (Vec<_>, Vec<_>) =
            (0..self.statements.len()).partition(|&place| self.statements[place].repeated);
        let picked = picks.iter().flat_map(|pick| {
            let place = repeated[pick.statement % repeated.len()];
            self.spread(pick, &self.statements[place]).into_iter().map(move |used| (place, used))
        });
        let mut uses = vec![Vec::new(); self.statements.len()];
        let (mut made, mut exclusive) = (BTreeSet::new(), BTreeMap::new());
        for (place, used) in fixed.into_iter().map(|place| (place, Use::default())).chain(picked) {
            let statement @ &Statement { two_way, map, .. } = &self.statements[place];
            let wires = self.wires(statement, used);
            let taken = |socket| exclusive.get(&socket).is_some_and(|&other| other || two_way);
            let clashes = |&(from, to): &(Socket, Socket)| {
                made.contains(&(from, to, map)) || taken(from) || taken(to) || two_way && from == to
            };
            if !wires.iter().any(clashes) {
                for (from, to) in wires {
                    made.insert((from, to, map));
                    exclusive.extend([(from, two_way), (to, two_way)]);
                }
                uses[place].push(used);
            }
        }
        uses
    }

    fn spread(&self, pick: &Pick, statement: &Statement) -> Vec<Use> {
        let [senders, receivers] = [&statement.from, &statement.to].map(|end| match &*end.child {
            "self" => 1,
            _ if end.every_member => 1,
            child if ["maybe", "inner", "wide"].contains(&child) => 1,
            child => self.len(child),
        });
        if senders == 0 || receivers == 0 {
            return Vec::new();
        }
        let indices = if statement.from.port == "bus" { pick.indices } else { 1 };
        let members = (0..pick.count.min(senders.max(receivers)))
            .map(|n| ((pick.from + n) % senders, (pick.to + n * pick.stride) % receivers));
        let index = |index: usize| INDICES[index % INDICES.len()];
        let with_indices = |(a, b)| {
            (0..indices).map(move |n| Use { a, b, i: index(pick.i + n), j: index(pick.j + n) })
        };
        members.flat_map(with_indices).collect()
    }

    /// What one use of a statement connects, from left to right.
    pub fn wires(&self, statement: &Statement, used: Use) -> Vec<(Socket, Socket)> {
        let receivers = self.sockets(&statement.to, used.b, used.j);
        let senders = self.sockets(&statement.from, used.a, used.i).into_iter();
        senders.flat_map(|from| receivers.iter().map(move |&to| (from, to))).collect()
    }

    fn sockets(&self, end: &End, member: usize, index: usize) -> Vec<Socket> {
        let port = match &*end.port {
            "x" => Port::X,
            "y" => Port::Y,
            "z" => Port::Z,
            "link" => Port::Link,
            _ => Port::Bus(index),
        };
        let models = match &*end.child {
            "self" => std::slice::from_ref(self),
            child if end.every_member => self.members(child),
            child => self.members(child).get(member..=member).unwrap_or_default(),
        };
        models.iter().map(|model| (model.number, port)).collect()
    }

    fn members(&self, child: &str) -> &[Self] {
        &self.children.iter().find(|(name, _)| *name == child).unwrap().1
    }

    pub fn len(&self, child: &str) -> usize {
        self.members(child).len()
    }

    pub fn member(&self, child: &str, member: usize) -> &Self {
        &self.members(child)[member]
    }

    pub fn optional<M>(
        &self,
        child: &str,
        new: fn(&Self, &Journal) -> M,
        journal: &Journal,
    ) -> Option<Box<M>> {
        self.members(child).first().map(|part| Box::new(new(part, journal)))
    }

    /// Gives the uses of each `for` in turn. These come first in their block.
    pub fn uses(&self) -> impl FnMut() -> Vec<Use> {
        let mut uses = self.uses.iter();
        move || uses.next().unwrap().clone()
    }

    pub fn behaviour(&self, journal: &Journal) -> Behaviour {
        Behaviour::new(self.number, self.temper, journal)
    }
}
