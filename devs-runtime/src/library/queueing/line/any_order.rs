//! For a line whose requests bring their own priorities, and can leave at any time.
//!
//! Such a line is a plain queue for as long as its requests come and go in order.

use super::Line;

impl<T, X> Line<T, X> {
    /// Has a ticket wait, in the place that its turn gives it.
    #[inline]
    pub fn take_place(&mut self, slot: usize) {
        self.is_plain |= self.turns.is_empty();
        self.tickets[slot].is_waiting = true;
        let turn = self.tickets[slot].turn;
        if self.is_plain && self.queue.back().is_none_or(|&last| self.tickets[last].turn < turn) {
            return self.queue.push_back(slot);
        }
        self.index_all();
        self.index(slot);
    }

    /// Ends the wait of a ticket, wherever it stands. The ticket stays.
    #[inline]
    pub fn withdraw(&mut self, slot: usize) {
        self.tickets[slot].is_waiting = false;
        if self.queue.front() == Some(&slot) {
            self.queue.pop_front();
        } else {
            self.index_all();
            self.unindex(slot);
        }
    }

    fn index_all(&mut self) {
        self.is_plain = false;
        while let Some(slot) = self.queue.pop_front() {
            self.index(slot);
        }
    }
}
