//! Follows the wires from one port, through the coupled models, to the atomic models at their ends.
//!
//! Of a wire's two ends, the *near* one is where it is entered and the *far* one where it is left.

use super::circuit::{Circuit, Direction, NodeId, Opened, Place, Socket, Terminal};
use super::{Address, ListedRoute};
use std::ops::{ControlFlow, Range};

/// One port of a model, with its index. A plain port has the index 0.
type Pin = (NodeId, &'static str, usize);

/// A port within a coupled model: of the child with that number, or of the model itself.
type InnerPort = (Option<usize>, &'static str);

type Visit<'v> = dyn FnMut(Terminal) -> ControlFlow<()> + 'v;

impl Circuit<'_> {
    /// The indices of a port at which its model's parent has wires, in order. Those in one range
    /// are wired alike, so it is enough to follow the first. Only an address makes a longer range.
    pub fn spans(&mut self, node: NodeId, port: &str, direction: Direction) -> Vec<Range<usize>> {
        match (self.place(node), self.surroundings) {
            (Some(Place { parent, field, member }), _) => {
                self.spans_in(parent, (Some(field), port), member, direction)
            }
            (None, Some(outside)) => {
                outside.of(port, direction).map(|(span, _)| span.clone()).collect()
            }
            (None, None) => [0..usize::MAX; 1].into(),
        }
    }

    fn spans_in(
        &mut self,
        owner: NodeId,
        from: (Option<usize>, &str),
        member: u32,
        direction: Direction,
    ) -> Vec<Range<usize>> {
        let Some(opened) = self.open(owner) else { return [0..usize::MAX; 1].into() };
        // `edges` are where the addresses begin to lead somewhere else.
        let (mut indices, mut edges) = (Vec::new(), Vec::new());
        for route in opened.inside.routes {
            let [near, far] = direction.ends(route.ends);
            let [[_, address], [far_member, far_index]] = direction.ends(route.addresses);
            match route.table {
                _ if near != from => {}
                _ if address.is_some() => {
                    edges.extend([0, usize::MAX]);
                    if far_member == address {
                        edges.extend(far.0.map(|field| opened.inside.fields[field].len));
                    }
                    if far_index == address {
                        let beyond = self.spans_beyond(owner, &opened, far, 0, direction);
                        edges.extend(beyond.into_iter().flat_map(|span| [span.start, span.end]));
                    }
                }
                None => indices.push(0),
                Some(table) => {
                    let wires = self.wires(owner, &opened, table, direction);
                    let member = listed_socket(route, (member, 0), direction).0;
                    let own = between(&wires, (member, 0), (member, usize::MAX));
                    indices.extend(own.iter().map(|[(_, index), _]| index));
                }
            }
        }
        let mut spans = Vec::from_iter(indices.iter().map(|&index| index..index.saturating_add(1)));
        if !edges.is_empty() {
            edges.extend(spans.iter().flat_map(|span| [span.start, span.end]));
            edges.sort_unstable();
            edges.dedup();
            spans = edges.windows(2).map(|ends| ends[0]..ends[1]).collect();
        }
        spans.sort_unstable_by_key(|span| span.start);
        spans.dedup();
        spans
    }

    /// The spans of the wires that go on from a far end.
    fn spans_beyond(
        &mut self,
        owner: NodeId,
        opened: &Opened<'_>,
        (field, port): InnerPort,
        member: usize,
        direction: Direction,
    ) -> Vec<Range<usize>> {
        match field {
            None => self.spans(owner, port, direction),
            Some(field) if opened.inside.fields[field].len == 0 => Vec::new(),
            Some(field) => {
                self.spans_in(opened.first_nodes[field] + member, (None, port), 0, direction)
            }
        }
    }

    /// Shows where the wires on the outside of a port lead, until `visit` breaks.
    /// Says whether the port has any wire.
    pub fn follow(
        &mut self,
        (node, port, index): Pin,
        direction: Direction,
        visit: &mut Visit<'_>,
    ) -> ControlFlow<(), bool> {
        match (self.place(node), self.surroundings) {
            (Some(Place { parent, field, member }), _) => {
                self.follow_in(parent, (Some(field), port), (member, index), direction, visit)
            }
            (None, None) => visit(Terminal::Outside).map_continue(|()| true),
            (None, Some(outside)) => {
                let found = outside.of(port, direction).find(|(span, _)| includes(span, index));
                found.and_then(|(_, terminal)| *terminal).into_iter().try_for_each(visit)?;
                ControlFlow::Continue(found.is_some())
            }
        }
    }

    /// Follows the wires of the coupled model `owner` from a port of a child, or from its own.
    fn follow_in(
        &mut self,
        owner: NodeId,
        from: InnerPort,
        socket: Socket,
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
            let [near, far @ (field, port)] = direction.ends(route.ends);
            if near != from {
                continue;
            }
            let [near_addresses, far_addresses] = direction.ends(route.addresses);
            // A population's keys are not known, so its addresses may have any value.
            let known = [
                (!self.is_population(&opened, near.0)).then_some(socket.0 as usize),
                Some(socket.1),
            ];
            let value = |address: Option<Address>| {
                (0..2)
                    .filter(|&part| address.is_some() && near_addresses[part] == address)
                    .find_map(|part| known[part])
            };
            let len = field.map_or(1, |field| opened.inside.fields[field].len);
            let members = match value(far_addresses[0]) {
                Some(member) if !self.is_population(&opened, field) => {
                    member..len.min(member.saturating_add(1))
                }
                _ => 0..len,
            };
            let table = route.table.map(|table| self.wires(owner, &opened, table, direction));
            let listed = listed_socket(route, socket, direction);
            let wires =
                table.as_ref().map_or(&[[(0, 0); 2]][..], |wires| between(wires, listed, listed));
            // A table lists a whole child where an address picks the receiver.
            let is_whole =
                table.is_none() || direction == Direction::Downstream && far_addresses[0].is_some();
            for &[_, (member, index)] in wires {
                let member = member as usize;
                let members = if is_whole {
                    members.clone()
                } else {
                    members.start.max(member)..members.end.min(member + 1)
                };
                for member in members {
                    has_wire = true;
                    let indices = match (far_addresses[1], value(far_addresses[1])) {
                        (Some(_), None) => {
                            let spans = self.spans_beyond(owner, &opened, far, member, direction);
                            spans.into_iter().map(|span| span.start).collect()
                        }
                        _ => Vec::new(),
                    };
                    let sole = indices.is_empty().then(|| value(far_addresses[1]).unwrap_or(index));
                    for index in indices.into_iter().chain(sole) {
                        if let Some(field) = field {
                            let child = opened.first_nodes[field] + member;
                            self.follow_in(child, (None, port), (0, index), direction, visit)?;
                        } else if !self.follow((owner, port, index), direction, visit)? {
                            visit(Terminal::LooseEnd)?;
                        }
                    }
                }
            }
        }
        ControlFlow::Continue(has_wire)
    }

    fn is_population(&self, opened: &Opened<'_>, field: Option<usize>) -> bool {
        let field = field.filter(|&field| opened.inside.fields[field].len == 1);
        field.is_some_and(|field| self.model(opened.first_nodes[field]).population().is_some())
    }
}

/// The range for the greatest index is empty, since it cannot end after that.
pub(super) fn includes(span: &Range<usize>, index: usize) -> bool {
    span.start == index || span.contains(&index)
}

/// A near end as the route's table has it: with 0 for an addressed index or receiving member.
fn listed_socket(route: &ListedRoute, (member, index): Socket, direction: Direction) -> Socket {
    let [[member_address, index_address], _] = direction.ends(route.addresses);
    let is_picked = direction == Direction::Upstream && member_address.is_some();
    (if is_picked { 0 } else { member }, if index_address.is_some() { 0 } else { index })
}

/// The wires whose near end is from `least` to `greatest`.
fn between(wires: &[[Socket; 2]], least: Socket, greatest: Socket) -> &[[Socket; 2]] {
    let rest = &wires[wires.partition_point(|[near, _]| *near < least)..];
    &rest[..rest.partition_point(|[near, _]| *near <= greatest)]
}
