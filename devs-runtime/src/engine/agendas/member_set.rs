//! A set of array members that is cheap with one member, with a few and with all of them.

use super::NOBODY;
use super::bit_set::BitSet;
use super::word::{WORD, Word};
use std::mem;
use std::ops::Range;

/// The word of 64 members that was last added to is kept outside the bit set. A set with one member,
/// and any set in a small array, therefore never touches the bit set.
pub struct MemberSet {
    latest: Word,
    /// A member of `latest`, or `NOBODY` if it is `NONE`: quicker to read than to find in the bits.
    witness: usize,
    /// It may repeat members of `latest`.
    earlier: BitSet,
}

impl MemberSet {
    pub fn new(members: usize) -> Self {
        let words = if members > WORD { members.div_ceil(WORD) } else { 0 };
        Self { latest: Word::NONE, witness: NOBODY, earlier: BitSet::new(words) }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.latest.bits == 0 && self.earlier.is_empty()
    }

    /// Quicker than `is_empty`, but only for a set that has had no removal since it was cleared.
    #[inline(always)]
    pub fn is_untouched(&self) -> bool {
        self.latest.bits == 0
    }

    /// If a quick check shows one member or none, empties the set and gives that member or `NOBODY`.
    #[inline(always)]
    pub fn take_sole(&mut self) -> Option<usize> {
        let bits = self.latest.bits;
        if bits & bits.wrapping_sub(1) != 0 || self.earlier.is_used() {
            return None;
        }
        let sole = self.witness;
        self.take_latest();
        Some(sole)
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.insert_with(Word::of(member), member);
    }

    /// Quicker for members that come in no order. Only for a set of more than one word, and
    /// [`is_untouched`](Self::is_untouched) does not notice it.
    #[inline(always)]
    pub fn insert_scattered(&mut self, member: usize) {
        self.earlier.insert(Word::of(member));
    }

    #[inline]
    pub fn insert_all(&mut self, Range { mut start, end }: Range<usize>) {
        while start < end {
            let (index, count) = (start / WORD, (end - start).min(WORD - start % WORD));
            self.insert_with(
                Word { index, bits: u64::MAX >> (WORD - count) << (start % WORD) },
                start,
            );
            start += count;
        }
    }

    /// The word must not be empty.
    #[inline(always)]
    pub fn insert_word(&mut self, word: Word) {
        self.insert_with(word, word.lowest());
    }

    #[inline(always)]
    fn insert_with(&mut self, word: Word, witness: usize) {
        if word.index == self.latest.index {
            self.latest.bits |= word.bits;
        } else {
            self.witness = witness;
            self.replace_latest(word);
        }
    }

    #[inline(always)]
    fn replace_latest(&mut self, word: Word) {
        let latest = mem::replace(&mut self.latest, word);
        if latest.bits != 0 {
            self.earlier.insert(latest);
        }
    }

    #[inline(always)]
    fn take_latest(&mut self) -> Word {
        self.witness = NOBODY;
        mem::replace(&mut self.latest, Word::NONE)
    }

    /// Says whether the member was there.
    pub fn remove(&mut self, member: usize) -> bool {
        let found = self.remove_word(Word::of(member));
        match self.latest.bits {
            0 => _ = self.take_latest(),
            _ => self.witness = self.latest.lowest(),
        }
        found
    }

    /// Says whether any of them was there. [`take_sole`](Self::take_sole) cannot follow it.
    #[inline(always)]
    pub fn remove_word(&mut self, word: Word) -> bool {
        let found = if word.index == self.latest.index { self.latest.bits & word.bits } else { 0 };
        self.latest.bits ^= found;
        (self.earlier.is_used() && self.earlier.remove(word)) | (found != 0)
    }

    /// Moves all the members into `empty`.
    #[inline(always)]
    pub fn move_into(&mut self, empty: &mut Self) {
        empty.latest = self.take_latest();
        if self.earlier.is_used() {
            mem::swap(&mut self.earlier, &mut empty.earlier);
        }
    }

    /// Needed between inserting and visiting, for the members to come in ascending order, once each.
    #[inline(always)]
    pub fn sort(&mut self) {
        if self.earlier.is_used() {
            self.replace_latest(Word::NONE);
            self.earlier.sort();
        }
    }

    /// Some may be empty.
    #[inline(always)]
    pub fn words(&self) -> impl Iterator<Item = Word> {
        std::iter::once(self.latest).chain((0..).map_while(|position| self.earlier.word(position)))
    }

    /// As a loop over [`words`](Self::words), but as short as can be for one word.
    #[inline(always)]
    pub fn for_each_word(&self, mut visit: impl FnMut(Word)) {
        let (mut word, mut position) = (self.latest, 0);
        loop {
            if word.bits != 0 {
                visit(word);
            }
            let Some(next) = self.earlier.word(position) else { return };
            (word, position) = (next, position + 1);
        }
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        self.for_each_word(
            #[inline(always)]
            |word| {
                for member in word {
                    visit(member);
                }
            },
        );
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.take_latest();
        if self.earlier.is_used() {
            self.earlier.clear();
        }
    }
}
