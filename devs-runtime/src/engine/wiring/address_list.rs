//! One end of many wires.

use super::wire_end::Address;
use std::ops::Range;

/// By column. A plain port has no `indices`.
#[derive(Clone, Default)]
pub(super) struct AddressList {
    pub members: Vec<u32>,
    pub indices: Vec<usize>,
}

impl AddressList {
    #[inline]
    pub fn push(&mut self, member: usize, index: Option<usize>) {
        self.members.push(member as u32);
        if let Some(index) = index {
            self.indices.push(index);
        }
    }

    #[inline]
    pub fn get(&self, wire: usize) -> Address {
        (self.members[wire], self.index(wire))
    }

    #[inline]
    pub fn index(&self, wire: usize) -> usize {
        self.indices.get(wire).copied().unwrap_or(0)
    }

    pub fn shrink_to_fit(&mut self) {
        self.members.shrink_to_fit();
        self.indices.shrink_to_fit();
    }

    pub fn reorder(&mut self, order: &[usize]) {
        self.members = order.iter().map(|&wire| self.members[wire]).collect();
        if !self.indices.is_empty() {
            self.indices = order.iter().map(|&wire| self.indices[wire]).collect();
        }
    }

    /// The ranges of wires that share an address.
    pub fn runs(&self) -> impl Iterator<Item = (Address, Range<usize>)> {
        let (mut start, len) = (0, self.members.len());
        std::iter::from_fn(move || {
            let address = (start < len).then(|| self.get(start))?;
            let end = (start + 1..len).find(|&wire| self.get(wire) != address).unwrap_or(len);
            Some((address, std::mem::replace(&mut start, end)..end))
        })
    }
}
