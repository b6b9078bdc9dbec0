//! Who is likely to send and receive in the next steps of a large array.

/// Beyond this many members, a cache miss costs more than loading several members in vain.
const HUGE: usize = 1 << 17;
/// A sender with more receivers than this has only the first of them loaded.
pub(crate) const MOST_RECEIVERS: usize = 8;

/// A member that will be due soon has its wires loaded at once. A few steps later they have
/// arrived, and name its receivers.
pub struct Prefetcher {
    /// Oldest first.
    senders: [usize; 4],
    huge: bool,
    pub(crate) receivers: Vec<usize>,
}

impl Prefetcher {
    pub(crate) fn new(members: usize) -> Self {
        Self { senders: [0; 4], huge: members > HUGE, receivers: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn announce(&mut self, sender: usize) {
        let [_, second, third, fourth] = self.senders;
        self.senders = [second, third, fourth, sender];
    }

    #[inline(always)]
    pub(crate) fn newest(&self) -> usize {
        self.senders[3]
    }

    /// The sender whose receivers are worth loading now.
    #[inline(always)]
    pub(crate) fn ripe(&self) -> Option<usize> {
        self.huge.then_some(self.senders[0])
    }
}
