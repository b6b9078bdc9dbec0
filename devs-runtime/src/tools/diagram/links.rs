//! The wires of one coupled model, gathered into arrows between its boxes.

use super::parts::Part;
use crate::base::wording::grouped;
use crate::run::structure::{Address, Inside, ListedRoute};
use std::collections::BTreeMap;

/// All the wires of one route between two boxes.
pub(super) struct Link {
    pub from: End,
    pub to: End,
    filtered: bool,
    pub mapped: bool,
    pub two_way: bool,
    wires: u64,
}

pub(super) struct End {
    pub node: String,
    pub port: &'static str,
    /// The node is the port itself, not a box that has it.
    pub is_node: bool,
    /// The least and greatest index in use, for a port array.
    indices: Option<[usize; 2]>,
    /// Those in place of the member and of the index.
    addresses: [Option<Address>; 2],
    message: String,
}

struct Bundle {
    wires: u64,
    indices: [[usize; 2]; 2],
}

/// `fields` holds the boxes of each child.
pub(super) fn links(inside: &Inside<'_>, parent: &Part, fields: &[Vec<Part>]) -> Vec<Link> {
    let mut links = Vec::new();
    for route in inside.routes {
        let boxes = route
            .ends
            .map(|(child, _)| child.map_or(std::slice::from_ref(parent), |child| &fields[child]));
        for (places, Bundle { wires, indices }) in bundles(inside, route, boxes) {
            let [from, to] = [0, 1].map(|side| {
                let (child, port) = route.ends[side];
                // From within, a model's own input sends and its own output receives.
                let is_output = child.is_some() == (side == 0);
                let end = End::new(&boxes[side][places[side]], port, is_output, indices[side]);
                End { addresses: route.addresses[side], ..end }
            });
            links.push(Link {
                from,
                to,
                wires,
                filtered: route.filtered,
                mapped: route.mapped,
                two_way: route.two_way,
            });
        }
    }
    join_directions(links)
}

/// By the places of the sender's box and the receiver's.
fn bundles(
    inside: &Inside<'_>,
    route: &ListedRoute,
    boxes: [&[Part]; 2],
) -> BTreeMap<[usize; 2], Bundle> {
    let mut bundles = BTreeMap::new();
    let folded = boxes.map(|boxes| boxes.first().is_some_and(|part| part.folded));
    // An address can reach every member, and counts as one wire.
    let is_picked = route.addresses[1][0].is_some();
    let is_paired = route.addresses[1][0] == Some(Address::SendingMember)
        && folded == [false; 2]
        && route
            .ends
            .iter()
            .all(|(child, _)| child.is_some_and(|child| inside.fields[child].is_array));
    let reached = |from: usize| (0..boxes[1].len()).filter(move |&to| !is_paired || to == from);
    let Some(table) = route.table else {
        let members = |side: usize| match route.ends[side].0 {
            Some(child) if folded[side] => inside.fields[child].len as u64,
            _ => 1,
        };
        let wires = members(0) * if is_picked { 1 } else { members(1) };
        for from in 0..boxes[0].len() {
            let bundle = |to| ([from, to], Bundle { wires, indices: [[0; 2]; 2] });
            bundles.extend(reached(from).map(bundle));
        }
        return bundles;
    };
    inside.for_each_wire(table, |[(sender, from), (receiver, to)]| {
        let place = |side: usize, member: u32| if folded[side] { 0 } else { member as usize };
        let mut add = |places| {
            let first = Bundle { wires: 0, indices: [[from; 2], [to; 2]] };
            let bundle = bundles.entry(places).or_insert(first);
            let widen =
                |[least, greatest]: [usize; 2], index| [least.min(index), greatest.max(index)];
            bundle.indices = [widen(bundle.indices[0], from), widen(bundle.indices[1], to)];
            bundle.wires += 1;
        };
        let sender = place(0, sender);
        match is_picked {
            true => reached(sender).for_each(|receiver| add([sender, receiver])),
            false => add([sender, place(1, receiver)]),
        }
    });
    bundles
}

/// Makes one arrow of the two directions of a `<->`.
fn join_directions(links: Vec<Link>) -> Vec<Link> {
    let (mut joined, mut unanswered) = (Vec::<Link>::new(), BTreeMap::<_, usize>::new());
    for mut link in links {
        let [from, to] = [&link.from, &link.to].map(|end| (end.node.clone(), end.port));
        if link.two_way && from == to {
            link.wires /= 2;
        } else if link.two_way {
            if let Some(first) = unanswered.remove(&[to.clone(), from.clone()]) {
                joined[first].two_way = true;
                joined[first].to.message = link.from.message;
                continue;
            }
            // It stays one-way if the other direction shares its route with `->` wires.
            link.two_way = false;
            unanswered.insert([from, to], joined.len());
        }
        joined.push(link);
    }
    joined
}

impl End {
    fn new(part: &Part, name: &'static str, is_output: bool, indices: [usize; 2]) -> Self {
        let port = part.ports.iter().find(|port| port.name == name);
        let port = port.expect("the compiler has checked each wire's ports");
        let message = if is_output { &port.sends } else { &port.receives };
        Self {
            node: part.node(name),
            port: name,
            is_node: part.is_open(),
            indices: port.is_array.then_some(indices),
            addresses: [None; 2],
            message: message.clone().unwrap_or_default(),
        }
    }

    /// As in `lane`, `lane[2]` or `lane[0…9]`, and with addresses `lane[@k]` or `[@k].lane`.
    pub fn label(&self) -> String {
        let [member, index] = self.addresses.map(|address| match address? {
            Address::SendingMember => Some("[@i]"),
            Address::SendingIndex => Some("[@k]"),
        });
        let index = match (index, self.indices) {
            (Some(address), _) => address.to_owned(),
            (_, None) => String::new(),
            (_, Some([least, greatest])) if least == greatest => format!("[{least}]"),
            (_, Some([least, greatest])) => format!("[{least}…{greatest}]"),
        };
        let member = member.map(|address| format!("{address}.")).unwrap_or_default();
        format!("{member}{}{index}", self.port)
    }
}

impl Link {
    /// The lines beside an arrow in a picture whose boxes do not show their ports.
    pub fn label(&self) -> [String; 2] {
        let arrow = if self.two_way { "↔" } else { "→" };
        let count = self.count().map(|count| format!(" {count}")).unwrap_or_default();
        [format!("{} {arrow} {}", self.from.label(), self.to.label()), self.message() + &count]
    }

    pub fn message(&self) -> String {
        let (from, to) = (&self.from.message, &self.to.message);
        let message = match (self.mapped, from == to) {
            (true, _) => format!("map {from} → {to}"),
            (false, true) => from.clone(),
            (false, false) => format!("{from} ⇄ {to}"),
        };
        if self.filtered { format!("filter {message}") } else { message }
    }

    /// The lines beside an arrow that is drawn from port to port.
    pub fn remarks(&self) -> Vec<String> {
        let indexed =
            [&self.from, &self.to].map(|end| Some(end.label()).filter(|label| label != end.port));
        let indexed = match indexed {
            [Some(from), Some(to)] => Some(format!("{from} to {to}")),
            [from, to] => from.or(to),
        };
        [
            indexed,
            self.filtered.then(|| "filter".to_owned()),
            self.mapped.then(|| "map".to_owned()),
            self.count(),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    pub fn count(&self) -> Option<String> {
        (self.wires > 1).then(|| format!("× {}", grouped(self.wires)))
    }
}
