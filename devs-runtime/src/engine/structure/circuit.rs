//! The model tree as numbered nodes, between which wires can be followed.

use super::{Inside, Outline, Surroundings};
use crate::Path;
use crate::base::path::{KeyedField, Keys};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A model's number in a [`Circuit`]. The root is 0.
pub(crate) type NodeId = usize;

/// A member of an array, and an index of its port.
pub(super) type Socket = (u32, usize);

/// The wires of one table, each from the end that is being followed, and sorted by that end.
pub(super) type Wires = Rc<[[Socket; 2]]>;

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
    /// Or the one that stands for a population.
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
    /// By population and place.
    members: FxHashMap<(NodeId, u32), NodeId>,
    /// What lies outside the root, if that is a member of a population.
    pub(super) surroundings: Option<&'a Surroundings>,
}

struct Node<'a> {
    model: &'a dyn Outline,
    place: Option<Place>,
    opened: Option<Rc<Opened<'a>>>,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub parent: NodeId,
    pub field: usize,
    pub member: u32,
}

/// A coupled model whose children have been numbered.
pub(crate) struct Opened<'a> {
    pub inside: Inside<'a>,
    /// The number of each field's first member. The others follow it.
    pub first_nodes: Vec<NodeId>,
}

impl<'a> Circuit<'a> {
    pub fn new(root: &'a dyn Outline) -> Self {
        let nodes = vec![Node { model: root, place: None, opened: None }];
        Self {
            nodes,
            tables: FxHashMap::default(),
            members: FxHashMap::default(),
            surroundings: None,
        }
    }

    pub fn model(&self, node: NodeId) -> &'a dyn Outline {
        self.nodes[node].model
    }

    /// `None` for the root.
    pub(super) fn place(&self, node: NodeId) -> Option<Place> {
        self.nodes[node].place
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
            let first = opened.first_nodes[field.expect("a path names children")];
            let member = member.unwrap_or(0);
            let Some(population) = self.model(first).population() else {
                return first + member as usize;
            };
            // Its wires are those of the model that stands for them all.
            *self.members.entry((first, member)).or_insert_with(|| {
                let (model, place) =
                    ((population.member)(member as usize), self.nodes[first].place);
                self.nodes.push(Node { model, place, opened: None });
                self.nodes.len() - 1
            })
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
            let path = path.child(&field.name);
            let keyed = field.names.map(|names| path.with_keys(Keys::Names(names)));
            let path = keyed.as_ref().map_or(path, KeyedField::path);
            for member in 0..field.len {
                let path = if field.is_array { path.member(member) } else { path };
                self.descend(first + member, &path, visit);
            }
        }
    }

    pub(super) fn wires(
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
    pub(super) fn ends<T>(self, [sender, receiver]: [T; 2]) -> [T; 2] {
        match self {
            Self::Downstream => [sender, receiver],
            Self::Upstream => [receiver, sender],
        }
    }
}
