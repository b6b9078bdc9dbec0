//! Values that are made when they are first asked for, and then lent for as long as their owner.

use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::sync::OnceLock;

/// A tree that only grows, in which the bits of a name's hash lead to its value. A map behind a
/// lock could not lend its values.
#[derive(Clone)]
pub(super) struct Memo<T>(OnceLock<Box<Node<T>>>);

#[derive(Clone)]
struct Node<T> {
    name: String,
    value: OnceLock<T>,
    below: [Memo<T>; 2],
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Memo<T> {
    pub fn get_or_make(&self, name: &str, make: impl FnOnce() -> T) -> &T {
        let new = || Node { name: name.into(), value: OnceLock::new(), below: Default::default() };
        let (mut memo, mut hash) = (self, FxBuildHasher.hash_one(name));
        loop {
            let node = memo.0.get_or_init(|| Box::new(new()));
            if node.name == name {
                return node.value.get_or_init(make);
            }
            (memo, hash) = (&node.below[hash as usize % 2], hash.rotate_right(1));
        }
    }
}
