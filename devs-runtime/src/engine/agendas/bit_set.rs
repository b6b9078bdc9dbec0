//! A bit set that lists its words in use, so that no operation has to scan the whole array.

use super::word::Word;
use crate::base::hint::unlikely;

pub struct BitSet {
    words: Box<[u64]>,
    /// The index of every word that is not zero. A removal may leave an entry that is no longer
    /// needed, so the list has room for twice the number of words.
    listed: Vec<u32>,
    occupied_words: usize,
}

impl BitSet {
    pub fn new(words: usize) -> Self {
        Self {
            words: vec![0; words].into(),
            listed: Vec::with_capacity(2 * words),
            occupied_words: 0,
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.occupied_words == 0
    }

    /// Whether anything was inserted since it was last cleared.
    #[inline(always)]
    pub fn is_used(&self) -> bool {
        !self.listed.is_empty()
    }

    /// The word must not be empty.
    #[inline(always)]
    pub fn insert(&mut self, Word { index, bits }: Word) {
        let before = self.words[index];
        self.words[index] = before | bits;
        if before == 0 {
            unlikely();
            self.list(index);
        }
    }

    #[inline(never)]
    fn list(&mut self, index: usize) {
        if self.listed.len() == self.listed.capacity() {
            self.relist();
        } else {
            self.listed.push(index as u32);
        }
        self.occupied_words += 1;
    }

    /// Lists the words afresh, in order.
    #[inline(never)]
    fn relist(&mut self) {
        self.listed.clear();
        let words = 0..self.words.len() as u32;
        self.listed.extend(words.filter(|&word| self.words[word as usize] != 0));
    }

    /// Says whether any of them was there.
    #[inline]
    pub fn remove(&mut self, Word { index, bits }: Word) -> bool {
        let before = self.words[index];
        self.words[index] = before & !bits;
        self.occupied_words -= usize::from(before != 0 && before & !bits == 0);
        before & bits != 0
    }

    /// Needed between inserting and reading, for the words to come in ascending order, once each.
    pub fn sort(&mut self) {
        const SCAN_FROM_ONE_IN: usize = 8;
        if self.listed.len() * SCAN_FROM_ONE_IN > self.words.len() {
            self.relist();
        } else {
            self.listed.sort_unstable();
            self.listed.dedup();
        }
    }

    /// The word at `position` among those listed.
    #[inline(always)]
    pub fn word(&self, position: usize) -> Option<Word> {
        let index = *self.listed.get(position)? as usize;
        Some(Word { index, bits: self.words[index] })
    }

    #[inline]
    pub fn clear(&mut self) {
        for &word in &self.listed {
            self.words[word as usize] = 0;
        }
        self.listed.clear();
        self.occupied_words = 0;
    }
}
