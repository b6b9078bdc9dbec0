//! Chains of forwards between sockets.
//!
//! Every message and every check for a cycle asks where a chain ends. A walk leaves a shortcut to
//! the end at each socket that it passes, and undoing any forward makes all shortcuts out of date.

const NONE: usize = usize::MAX;

/// A node for each socket, and the number of forwards that have been undone.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Forwards(Vec<Node>, #[cfg_attr(feature = "serde", serde(skip))] u64);

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Node {
    target: usize,
    /// A socket further along the chain, and how many forwards had been undone when it was found.
    #[cfg_attr(feature = "serde", serde(skip))]
    shortcut: Option<(usize, u64)>,
}

impl Forwards {
    pub fn new(sockets: usize) -> Self {
        Self(vec![Node { target: NONE, shortcut: None }; sockets], 0)
    }

    #[inline]
    pub fn target(&self, socket: usize) -> Option<usize> {
        Some(self.0[socket].target).filter(|&target| target != NONE)
    }

    /// The last socket of the chain from `socket`: itself, unless it forwards.
    #[inline]
    pub fn end(&mut self, socket: usize) -> usize {
        if self.target(socket).is_none() { socket } else { self.walk(socket) }
    }

    /// `from` must not forward yet, nor be the end of the chain from `to`.
    pub fn add(&mut self, from: usize, to: usize) {
        self.0[from].target = to;
    }

    pub fn remove(&mut self, from: usize) {
        self.1 += u64::from(self.target(from).is_some());
        self.0[from].target = NONE;
    }

    fn walk(&mut self, mut socket: usize) -> usize {
        let mut end = socket;
        while let Some(next) = self.further(end) {
            end = next;
        }
        while let Some(next) = self.further(socket) {
            self.0[socket].shortcut = Some((end, self.1));
            socket = next;
        }
        end
    }

    fn further(&self, socket: usize) -> Option<usize> {
        match self.0[socket].shortcut {
            Some((further, undone)) if undone == self.1 => Some(further),
            _ => self.target(socket),
        }
    }
}
