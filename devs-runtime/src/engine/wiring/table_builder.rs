//! The wires of one table, as a `wires` block adds them.

use super::address_list::AddressList;
use super::table::Table;
use super::wire_end::{NamedChildren, WireEnd};

#[derive(Default)]
pub(super) struct TableBuilder {
    /// Empty as long as the senders follow `grid`.
    senders: AddressList,
    grid: Grid,
    receivers: AddressList,
    /// For their names.
    pub first_ends: Option<[WireEnd; 2]>,
}

/// Senders that come in order, once each, as loops over an array and its ports give them.
/// They need not be stored, sorted or checked for repeats.
#[derive(Default)]
struct Grid {
    first_member: usize,
    /// The indices that each member uses. While the first member lasts, those so far.
    width: usize,
    /// The sender that would continue the last member's row.
    next: (usize, usize),
}

impl Grid {
    /// Says whether the sender follows, and then counts it.
    #[inline]
    fn takes(&mut self, member: usize, index: usize) -> bool {
        if self.width == 0 {
            (self.first_member, self.next) = (member, (member, 0));
        }
        let in_first_row = member == self.first_member;
        let continues_row = (member, index) == self.next && (in_first_row || index < self.width);
        let begins_row = index == 0 && self.next == (member.wrapping_sub(1), self.width);
        if continues_row || begins_row {
            self.width += usize::from(in_first_row);
            self.next = (member, index + 1);
        }
        continues_row || begins_row
    }
}

impl TableBuilder {
    #[inline]
    pub fn push(&mut self, sender: (usize, Option<usize>), receiver: (usize, Option<usize>)) {
        let (member, index) = sender;
        if !(self.senders.members.is_empty() && self.grid.takes(member, index.unwrap_or(0))) {
            self.write_out_grid(index.is_some());
            self.senders.push(member, index);
        }
        self.receivers.push(receiver.0, receiver.1);
    }

    #[inline]
    fn write_out_grid(&mut self, indexed: bool) {
        let Grid { first_member, width, .. } = self.grid;
        for wire in self.senders.members.len()..self.receivers.members.len() {
            self.senders.push(first_member + wire / width, indexed.then_some(wire % width));
        }
    }

    pub fn into_table(self, named: &NamedChildren) -> Result<Table, String> {
        let Some([from, to]) = self.first_ends else { return Ok(Table::default()) };
        if self.senders.members.is_empty() {
            return Ok(Table::sole(self.grid.first_member, self.grid.width, self.receivers));
        }
        Table::new(self.senders, self.receivers).map_err(|[sender, receiver]| {
            let (from, to) = (from.describe(sender, named), to.describe(receiver, named));
            format!("the wire `{from} -> {to}` is made twice, which would double its messages")
        })
    }
}
