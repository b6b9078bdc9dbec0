//! The unit in which simultaneous members are handled.

use std::ops::Range;

pub const WORD: usize = u64::BITS as usize;

/// Some of 64 neighbouring members. It iterates over them in ascending order.
#[derive(Clone, Copy)]
pub struct Word {
    pub index: usize,
    pub bits: u64,
}

impl Word {
    /// An empty word, whose index matches no real word.
    pub const NONE: Self = Self { index: usize::MAX, bits: 0 };

    #[inline(always)]
    pub fn of(member: usize) -> Self {
        Self { index: member / WORD, bits: 1 << (member % WORD) }
    }

    /// The word must not be empty.
    #[inline(always)]
    pub fn lowest(self) -> usize {
        self.index * WORD + self.bits.trailing_zeros() as usize
    }

    /// Takes all the members if they are adjacent, as in lockstep, and otherwise the lowest: the
    /// lengths of scattered runs could not be predicted. They must be below `count`, which lets the
    /// compiler drop the checks in a loop over them.
    #[inline(always)]
    pub fn take_run(&mut self, count: usize) -> Option<Range<usize>> {
        if self.bits == 0 {
            return None;
        }
        let (start, from_start) = (self.lowest(), self.bits >> self.bits.trailing_zeros());
        let adjacent = from_start & from_start.wrapping_add(1) == 0;
        let end = start + if adjacent { from_start.trailing_ones() as usize } else { 1 };
        self.bits &= if adjacent { 0 } else { self.bits - 1 };
        assert!(end <= count);
        Some(start..end)
    }

    #[inline(always)]
    pub fn with(self, bits: u64) -> Self {
        Self { bits, ..self }
    }
}

impl Iterator for Word {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.bits == 0 {
            return None;
        }
        let member = self.lowest();
        self.bits &= self.bits - 1;
        Some(member)
    }
}
