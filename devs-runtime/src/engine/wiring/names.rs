//! The keys of an array whose members have names.

use crate::base::wording::unknown;
use std::fmt::Display;

/// What the initialiser of a `Named` child gave.
pub struct KeyedMembers<M> {
    pub(super) keys: Vec<Box<str>>,
    pub(super) models: Vec<M>,
    /// How many it would have given, at least.
    pub(super) wanted: usize,
}

impl<M> KeyedMembers<M> {
    /// Takes no more than it needs to tell that they exceed `room`, since they may have no end.
    pub(crate) fn take(members: impl Iterator<Item = (impl Display, M)>, room: usize) -> Self {
        let promised = members.size_hint().0;
        let members = members.take(if promised > room { 0 } else { room + 1 });
        let (keys, models): (Vec<_>, _) =
            members.map(|(key, model)| (key.to_string().into(), model)).unzip();
        Self { wanted: promised.max(keys.len()), keys, models }
    }
}

pub(crate) struct Names {
    /// By the members' places.
    pub keys: Box<[Box<str>]>,
    /// The places, in the order of their keys.
    sorted: Box<[u32]>,
}

impl Names {
    pub fn new(keys: Vec<Box<str>>) -> Self {
        let mut sorted: Box<[u32]> = (0..keys.len() as u32).collect();
        sorted.sort_by_key(|&place| &keys[place as usize]);
        Self { keys: keys.into(), sorted }
    }

    fn key(&self, place: u32) -> &str {
        &self.keys[place as usize]
    }

    pub fn place(&self, key: &str) -> Option<usize> {
        let found = self.sorted.binary_search_by_key(&key, |&place| self.key(place)).ok()?;
        Some(self.sorted[found] as usize)
    }

    pub fn unknown(&self, members: &str, key: &str) -> String {
        unknown(members, key, &self.keys)
    }

    /// Why these keys could not give each member of `child` a path of its own.
    pub fn fault(&self, child: &str) -> Option<String> {
        if let Some((key, flaw)) = self.keys.iter().find_map(|key| Some((key, flaw(key)?))) {
            return Some(format!("the key {key:?} of `{child}` {flaw}"));
        }
        let pair = self.sorted.windows(2).find(|pair| self.key(pair[0]) == self.key(pair[1]))?;
        Some(format!(
            "the key `{}` is used twice in `{child}`: members {} and {} have it, counting from 0",
            self.key(pair[0]),
            pair[0],
            pair[1]
        ))
    }
}

fn flaw(key: &str) -> Option<&'static str> {
    let open_brackets = key.chars().try_fold(0_usize, |open, letter| match letter {
        '[' => Some(open + 1),
        ']' => open.checked_sub(1),
        _ => Some(open),
    });
    match open_brackets {
        _ if key.is_empty() => Some("is empty"),
        _ if key.contains(char::is_control) => Some("has a control character"),
        Some(0) => None,
        _ => Some("has a square bracket without its partner"),
    }
}
