//! The wires between one pair of ports, where indices or conditions decide them.

use super::address_list::AddressList;
use super::wire_end::Address;
use crate::base::hint::{prefetch, unlikely};
use crate::engine::routing::{Hop, MOST_RECEIVERS, Receiver, Sender};
use crate::model::port::PortIndex;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Beyond the rows of every table.
const NO_ROW: usize = usize::MAX;

/// Receivers by sender. A sender's row is `(member - first_member) * width + index`.
#[derive(Clone, Default)]
pub struct Table {
    receivers: AddressList,
    first_member: usize,
    width: usize,
    /// In the layout `Sole`, the receiving members are here: one comparison finds the usual case.
    sole: Vec<u32>,
    /// Whether the receivers of each row are adjacent and in order, as those of `b[_]` are.
    spans: bool,
    layout: Layout,
}

#[derive(Clone, Default)]
#[repr(u8)]
enum Layout {
    /// One receiver in every row.
    #[default]
    Sole,
    /// This many receivers in every row.
    Strided(usize),
    Offsets(Vec<usize>),
    /// For senders too scattered to have a row each.
    Scattered(FxHashMap<Address, Range<usize>>),
}

impl Table {
    /// One receiver for each sender in turn.
    pub(super) fn sole(first_member: usize, width: usize, mut receivers: AddressList) -> Self {
        receivers.shrink_to_fit();
        let sole = std::mem::take(&mut receivers.members);
        Self { receivers, sole, first_member, width, ..Self::default() }
    }

    /// For at least one wire. Fails with the two ends of a wire that occurs twice.
    pub(super) fn new(
        mut senders: AddressList,
        mut receivers: AddressList,
    ) -> Result<Self, [Address; 2]> {
        let wires = senders.members.len();
        if !(0..wires).map(|wire| senders.get(wire)).is_sorted() {
            let mut order: Vec<usize> = (0..wires).collect();
            order.sort_by_key(|&wire| senders.get(wire));
            senders.reorder(&order);
            receivers.reorder(&order);
        }
        find_repeat(&senders, &receivers).map_or(Ok(()), Err)?;
        receivers.shrink_to_fit();

        let first_member = senders.members[0] as usize;
        let width = senders.indices.iter().max().map_or(1, |index| index.saturating_add(1));
        let rows = (senders.members[wires - 1] as usize - first_member + 1).saturating_mul(width);
        let adjacent = |run: Range<usize>| {
            receivers.members[run].windows(2).all(|pair| pair[0] + 1 == pair[1])
        };
        let spans = senders.runs().all(|(_, run)| adjacent(run));
        let mut table = Self { spans, receivers, first_member, width, ..Self::default() };
        if wires.is_multiple_of(rows) && senders.runs().all(|(_, run)| run.len() == wires / rows) {
            match wires / rows {
                1 => return Ok(Self::sole(first_member, width, table.receivers)),
                stride => table.layout = Layout::Strided(stride),
            }
        } else if rows <= 4 * wires + 64 {
            let mut offsets = Vec::with_capacity(rows + 1);
            for ((member, index), run) in senders.runs() {
                offsets.resize(table.row(member as usize, index) + 1, run.start);
            }
            offsets.push(wires);
            table.layout = Layout::Offsets(offsets);
        } else {
            table.layout = Layout::Scattered(senders.runs().collect());
        }
        Ok(table)
    }

    /// Shows the sender and the receiver of every wire, in no particular order.
    pub fn for_each_wire(&self, mut visit: impl FnMut([Address; 2])) {
        let members = if self.sole.is_empty() { &self.receivers.members } else { &self.sole };
        let mut run = |sender, wires: Range<usize>| {
            wires.for_each(|wire| visit([sender, (members[wire], self.receivers.index(wire))]));
        };
        let sender = |row: usize| ((self.first_member + row / self.width) as u32, row % self.width);
        match &self.layout {
            Layout::Sole => (0..self.sole.len()).for_each(|row| run(sender(row), row..row + 1)),
            Layout::Strided(stride) => (0..self.receivers.members.len())
                .for_each(|wire| run(sender(wire / stride), wire..wire + 1)),
            Layout::Offsets(offsets) => (offsets.windows(2).enumerate())
                .for_each(|(row, wires)| run(sender(row), wires[0]..wires[1])),
            Layout::Scattered(rows) => {
                rows.iter().for_each(|(&from, wires)| run(from, wires.clone()))
            }
        }
    }

    /// Whether no sender has two receivers.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        matches!(self.layout, Layout::Sole)
    }

    /// A member before the first wraps to a row beyond the last.
    #[inline(always)]
    fn row(&self, member: usize, index: usize) -> usize {
        member.wrapping_sub(self.first_member).wrapping_mul(self.width).wrapping_add(index)
    }

    /// Prepares for the next steps of a large array. `inward` says that these wires end in it too.
    #[inline(always)]
    pub fn prefetch_upcoming(&self, sender: Sender, array: &mut impl Receiver, inward: bool) {
        if sender.alone
            && let Some(prefetcher) = array.prefetcher()
        {
            unlikely();
            self.prefetch(prefetcher.newest());
            if inward && let Some(member) = prefetcher.ripe() {
                self.list_receivers(member, &mut prefetcher.receivers);
            }
        }
    }

    #[inline(always)]
    fn prefetch(&self, member: usize) {
        let row = self.row(member, 0);
        match &self.layout {
            Layout::Offsets(offsets) => prefetch(offsets, row),
            Layout::Strided(stride) => prefetch(&self.receivers.members, row.wrapping_mul(*stride)),
            _ => prefetch(&self.sole, row),
        }
    }

    #[inline(never)]
    fn list_receivers(&self, member: usize, list: &mut Vec<usize>) {
        for index in 0..self.width.min(MOST_RECEIVERS) {
            let row = self.row(member, index);
            let members = self
                .sole
                .get(row..=row)
                .unwrap_or_else(|| self.others(row, (member as u32, index)).1);
            let room = MOST_RECEIVERS - list.len();
            list.extend(members.iter().take(room).map(|&member| member as usize));
        }
    }

    /// Where a message goes that `member` sends at `index` of its port.
    #[inline(always)]
    pub fn receivers(
        &self,
        Sender { member, plain, .. }: Sender,
        index: impl PortIndex,
    ) -> Listed<'_> {
        let row = match index.get() {
            None => member.wrapping_sub(self.first_member),
            Some(index) if index < self.width => self.row(member, index),
            Some(_) => NO_ROW,
        };
        Listed { table: self, plain, row, sender: (member as u32, index.get().unwrap_or(0)) }
    }

    /// The first wire of a row that `sole` lacks, and the row's receivers.
    #[inline(always)]
    fn others(&self, row: usize, sender: Address) -> (usize, &[u32]) {
        let wires = match &self.layout {
            Layout::Sole => return (0, &[]),
            Layout::Strided(stride) => {
                let start = row.wrapping_mul(*stride);
                start..start.wrapping_add(*stride)
            }
            Layout::Offsets(offsets) => match offsets.get(row..) {
                Some([start, end, ..]) => *start..*end,
                _ => 0..0,
            },
            Layout::Scattered(_) => self.scattered_wires(sender),
        };
        (wires.start, self.receivers.members.get(wires).unwrap_or_default())
    }

    #[cold]
    #[inline(never)]
    fn scattered_wires(&self, sender: Address) -> Range<usize> {
        let Layout::Scattered(rows) = &self.layout else { return 0..0 };
        rows.get(&sender).cloned().unwrap_or(0..0)
    }
}

fn find_repeat(senders: &AddressList, receivers: &AddressList) -> Option<[Address; 2]> {
    let mut sorted = Vec::new();
    senders.runs().filter(|(_, run)| run.len() > 1).find_map(|(sender, run)| {
        sorted.clear();
        sorted.extend(run.map(|wire| receivers.get(wire)));
        sorted.sort_unstable();
        sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| [sender, pair[0]])
    })
}

/// The receivers that a [`Table`] lists for one message.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    table: &'a Table,
    plain: bool,
    row: usize,
    sender: Address,
}

impl Listed<'_> {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let Self { table, row, sender, .. } = self;
        row >= table.sole.len() && table.others(row, sender).1.is_empty()
    }

    #[inline(always)]
    pub fn only_if(self, passes_filter: bool) -> Self {
        if passes_filter { self } else { Self { row: NO_ROW, sender: (u32::MAX, 0), ..self } }
    }

    /// A message that owns nothing is quicker to clone than to find that no clone was needed.
    #[inline(always)]
    pub fn may_take<T>(self, _: &T) -> bool {
        !std::mem::needs_drop::<T>() || !self.is_empty()
    }

    /// Returns how many receivers there were.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn deliver<R: Receiver, I: PortIndex>(
        self,
        receiver: &mut R,
        mut put: impl FnMut(Hop<I>, &mut R::Ports),
    ) -> usize {
        let Self { table, plain, row, sender } = self;
        let hop = |wire, last| Hop { index: I::read(&table.receivers.indices, wire), last };
        let (last, last_wire, count) = match table.sole.get(row) {
            Some(&sole) => (sole, row, 1),
            None if plain || matches!(table.layout, Layout::Sole) => return 0,
            None => {
                let (start, members) = table.others(row, sender);
                let Some((&last, others)) = members.split_last() else { return 0 };
                if table.spans {
                    let first = last as usize - others.len();
                    receiver.each_member(
                        first..last as usize,
                        #[cfg_attr(not(debug_assertions), inline(always))]
                        |place, ports| put(hop(start + place, false), ports),
                    );
                } else {
                    for (wire, &member) in (start..).zip(others) {
                        put(hop(wire, false), receiver.member(member as usize));
                    }
                }
                (last, start + others.len(), members.len())
            }
        };
        put(hop(last_wire, true), receiver.member(last as usize));
        count
    }
}
