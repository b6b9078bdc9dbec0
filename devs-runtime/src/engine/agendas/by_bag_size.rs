//! Orders the transitions of simultaneous members in a large array for speed.

use super::word::WORD;

/// More messages than this count as this many.
const MOST_MESSAGES: usize = 7;
const CAPACITY: usize = 256;

/// Members, grouped by how many messages they have. A model's loop over its bag then runs equally
/// long many times in a row, which the processor can predict. Their data fits in the nearest cache.
pub struct ByBagSize {
    groups: [[u32; CAPACITY]; MOST_MESSAGES + 1],
    lens: [usize; MOST_MESSAGES + 1],
}

impl ByBagSize {
    pub fn new() -> Self {
        Self { groups: [[0; CAPACITY]; MOST_MESSAGES + 1], lens: [0; MOST_MESSAGES + 1] }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.lens.iter().sum()
    }

    /// Whether a whole word of members would still fit.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.len() + WORD <= CAPACITY
    }

    #[inline(always)]
    pub fn push(&mut self, member: usize, messages: usize) {
        let group = messages.min(MOST_MESSAGES);
        self.groups[group][self.lens[group] % CAPACITY] = member as u32;
        self.lens[group] += 1;
    }

    #[inline(always)]
    pub fn drain(&mut self, mut visit: impl FnMut(usize)) {
        for (group, len) in self.groups.iter().zip(&mut self.lens) {
            for &member in &group[..std::mem::take(len)] {
                visit(member as usize);
            }
        }
    }
}
