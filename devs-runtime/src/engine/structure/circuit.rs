//! Follows wires through the coupled models, to the atomic models at their ends.

use super::{Inside, Outline};
use crate::Path;
use crate::base::path::{KeyedField, Keys};
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;
use std::rc::Rc;

/// A model's number in a [`Circuit`]. The root is 0.
pub(crate) type NodeId = usize;

/// A member of an array, and an index of its port.
type Address = (u32, usize);

/// The wires of one table, each from the end that is being followed, and sorted by that end.
type Wires = Rc<[[Address; 2]]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    /// From an output, along with the messages.
    Downstream,
    /// From an input, back to the senders.
    Upstream,
}

/// Where following a wire leads.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Terminal {
    Atomic(NodeId),
    /// A port of the root.
    Outside,
    /// A port of an enclosing model, at which the wire leaves that model and goes no further.
    LooseEnd,
    /// A coupled model whose wires are faulty. The run is about to fail with that fault.
    Faulty,
}

/// The model tree, opened only as far as the wires that are followed need it.
pub(crate) struct Circuit<'a> {
    nodes: Vec<Node<'a>>,
    /// By coupled model and table.
    tables: FxHashMap<(NodeId, usize, Direction), Wires>,
}

struct Node<'a> {
    model: &'a dyn Outline,
    place: Option<Place>,
    opened: Option<Rc<Opened<'a>>>,
}

#[derive(Clone, Copy)]
struct Place {
    parent: NodeId,
    field: usize,
    member: u32,
}

/// A coupled model whose children have been numbered.
pub(crate) struct Opened<'a> {
    pub inside: Inside<'a>,
    /// The number of each field's first member. The others follow it.
    pub first_nodes: Vec<NodeId>,
}

/// One port of a model, with its index. A plain port has the index 0.
pub(crate) type Pin = (NodeId, &'static str, usize);

type Visit<'v> = dyn FnMut(Terminal) -> ControlFlow<()> + 'v;

impl<'a> Circuit<'a> {
    pub fn new(root: &'a dyn Outline) -> Self {
        let nodes = vec![Node { model: root, place: None, opened: None }];
        Self { nodes, tables: FxHashMap::default() }
    }

    pub fn model(&self, node: NodeId) -> &'a dyn Outline {
        self.nodes[node].model
    }

    /// `None` for an atomic model.
    pub fn open(&mut self, node: NodeId) -> Option<Rc<Opened<'a>>> {
        if self.nodes[node].opened.is_none() {
            let inside = self.model(node).inside()?;
            let mut first_nodes = Vec::new();
            for (field, members) in inside.fields.iter().enumerate() {
                first_nodes.push(self.nodes.len());
                self.nodes.extend((0..members.len).map(|member| Node {
                    model: (members.member)(member),
                    place: Some(Place { parent: node, field, member: member as u32 }),
                    opened: None,
                }));
            }
            self.nodes[node].opened = Some(Rc::new(Opened { inside, first_nodes }));
        }
        self.nodes[node].opened.clone()
    }

    /// The model at a path, which is given as by [`Path::segments_upward`].
    pub fn find(&mut self, segments: &[(&'static str, Option<u32>)]) -> NodeId {
        segments.iter().rev().fold(0, |parent, (name, member)| {
            let opened = self.open(parent).expect("a path leads through coupled models");
            let field = opened.inside.fields.iter().position(|field| field.name == *name);
            opened.first_nodes[field.expect("a path names children")] + member.unwrap_or(0) as usize
        })
    }

    /// Shows every model below `node` with its path, in the order in which the models start.
    /// It goes into a model only if `visit` says so.
    pub fn descend(
        &mut self,
        node: NodeId,
        path: &Path<'_>,
        visit: &mut dyn FnMut(&mut Self, NodeId, &Path<'_>) -> bool,
    ) {
        let Some(opened) = visit(self, node, path).then(|| self.open(node)).flatten() else {
            return;
        };
        for (field, first) in opened.inside.fields.iter().zip(&opened.first_nodes) {
            let path = path.child(field.name);
            let keyed = field.names.map(|names| path.with_keys(Keys::Names(names)));
            let path = keyed.as_ref().map_or(path, KeyedField::path);
            for member in 0..field.len {
                let path = if field.is_array { path.member(member) } else { path };
                self.descend(first + member, &path, visit);
            }
        }
    }

    /// The indices of a port at which its model's parent has wires, in order.
    pub fn indices(&mut self, node: NodeId, port: &str, direction: Direction) -> Vec<usize> {
        let Some(Place { parent, field, member }) = self.nodes[node].place else { return vec![0] };
        let opened = self.open(parent).expect("a parent is coupled");
        let mut indices = Vec::new();
        for route in opened.inside.routes {
            match route.table {
                _ if direction.ends(route.ends)[0] != (Some(field), port) => {}
                None => indices.push(0),
                Some(table) => {
                    let wires = self.wires(parent, &opened, table, direction);
                    let own = between(&wires, (member, 0), (member, usize::MAX));
                    indices.extend(own.iter().map(|[(_, index), _]| index));
                }
            }
        }
        indices.sort_unstable();
        indices.dedup();
        indices
    }

    /// Shows where the wires on the outside of a port lead, until `visit` breaks.
    /// Says whether the port has any wire.
    pub fn follow(
        &mut self,
        (node, port, index): Pin,
        direction: Direction,
        visit: &mut Visit<'_>,
    ) -> ControlFlow<(), bool> {
        match self.nodes[node].place {
            None => visit(Terminal::Outside).map_continue(|()| true),
            Some(Place { parent, field, member }) => {
                self.follow_in(parent, (Some(field), port), (member, index), direction, visit)
            }
        }
    }

    /// Follows the wires of the coupled model `owner` from a port of a child, or from its own.
    fn follow_in(
        &mut self,
        owner: NodeId,
        from: (Option<usize>, &'static str),
        address: Address,
        direction: Direction,
        visit: &mut Visit<'_>,
    ) -> ControlFlow<(), bool> {
        let Some(opened) = self.open(owner) else {
            return visit(Terminal::Atomic(owner)).map_continue(|()| true);
        };
        if opened.inside.fault.is_some() {
            return visit(Terminal::Faulty).map_continue(|()| true);
        }
        let mut has_wire = false;
        for route in opened.inside.routes {
            let [near, (field, port)] = direction.ends(route.ends);
            if near != from {
                continue;
            }
            let table = route.table.map(|table| self.wires(owner, &opened, table, direction));
            let listed = table.iter().flat_map(|wires| between(wires, address, address));
            let everyone = match route.table {
                None => field.map_or(1, |field| opened.inside.fields[field].len),
                Some(_) => 0,
            };
            let unlisted = (0..everyone).map(|member| (member as u32, 0));
            for (member, index) in listed.map(|[_, far]| *far).chain(unlisted) {
                has_wire = true;
                if let Some(field) = field {
                    let child = opened.first_nodes[field] + member as usize;
                    self.follow_in(child, (None, port), (0, index), direction, visit)?;
                } else if !self.follow((owner, port, index), direction, visit)? {
                    visit(Terminal::LooseEnd)?;
                }
            }
        }
        ControlFlow::Continue(has_wire)
    }

    fn wires(
        &mut self,
        owner: NodeId,
        opened: &Opened<'_>,
        table: usize,
        direction: Direction,
    ) -> Wires {
        let sorted = self.tables.entry((owner, table, direction)).or_insert_with(|| {
            let mut wires = Vec::new();
            opened.inside.tables[table].for_each_wire(|ends| wires.push(direction.ends(ends)));
            wires.sort_unstable();
            wires.into()
        });
        Rc::clone(sorted)
    }
}

impl Direction {
    /// Puts a sender and a receiver in the order in which they are passed.
    fn ends<T>(self, [sender, receiver]: [T; 2]) -> [T; 2] {
        match self {
            Self::Downstream => [sender, receiver],
            Self::Upstream => [receiver, sender],
        }
    }
}

/// The wires whose near end is from `least` to `greatest`.
fn between(wires: &[[Address; 2]], least: Address, greatest: Address) -> &[[Address; 2]] {
    let rest = &wires[wires.partition_point(|[near, _]| *near < least)..];
    &rest[..rest.partition_point(|[near, _]| *near <= greatest)]
}
