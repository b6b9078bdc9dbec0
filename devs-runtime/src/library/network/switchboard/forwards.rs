//! Chains of forwards, as a link-cut forest (Sleator and Tarjan).
//!
//! Every message and every cycle check asks where a chain ends. Walking there would cost its
//! length, and a cached answer would go stale whenever a forward is undone. Here each operation
//! takes amortised logarithmic time, without recursion or allocation.
//!
//! The forest is split into paths. Each path is a splay tree, ordered from the chain's end backwards.

const NONE: usize = usize::MAX;
const AHEAD: usize = 0;
const BEHIND: usize = 1;

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Forwards(Vec<Node>);

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Node {
    target: usize,
    /// The parent in the splay tree or, at its top, the socket that this path runs into.
    above: usize,
    below: [usize; 2],
}

impl Forwards {
    pub fn new(sockets: usize) -> Self {
        Self(vec![Node { target: NONE, above: NONE, below: [NONE; 2] }; sockets])
    }

    #[inline]
    pub fn target(&self, socket: usize) -> Option<usize> {
        Some(self.0[socket].target).filter(|&target| target != NONE)
    }

    /// The last socket of the chain from `socket`: itself, unless it forwards.
    #[inline]
    pub fn end(&mut self, socket: usize) -> usize {
        match self.target(socket) {
            None => socket,
            Some(next) if self.target(next).is_none() => next,
            Some(_) => self.distant_end(socket),
        }
    }

    /// `from` must not forward yet, nor be the end of the chain from `to`.
    pub fn add(&mut self, from: usize, to: usize) {
        self.expose(from);
        self.expose(to);
        self.0[from].target = to;
        self.0[from].above = to;
    }

    pub fn remove(&mut self, from: usize) {
        if self.target(from).is_some() {
            self.expose(from);
            let ahead = std::mem::replace(&mut self.0[from].below[AHEAD], NONE);
            self.0[ahead].above = NONE;
            self.0[from].target = NONE;
        }
    }

    fn distant_end(&mut self, mut socket: usize) -> usize {
        self.expose(socket);
        while self.0[socket].below[AHEAD] != NONE {
            socket = self.0[socket].below[AHEAD];
        }
        // This pays for the descent.
        self.splay(socket);
        socket
    }

    /// Makes the chain from `socket` one path, with `socket` at the top of its tree.
    fn expose(&mut self, socket: usize) {
        let (mut node, mut behind) = (socket, NONE);
        while node != NONE {
            self.splay(node);
            self.0[node].below[BEHIND] = behind;
            (node, behind) = (self.0[node].above, node);
        }
        self.splay(socket);
    }

    fn splay(&mut self, node: usize) {
        while let Some(side) = self.side(node) {
            let parent = self.0[node].above;
            match self.side(parent) {
                Some(parent_side) if parent_side == side => self.rotate_up(parent),
                Some(_) => self.rotate_up(node),
                None => {}
            }
            self.rotate_up(node);
        }
    }

    /// Which child of its parent `node` is, unless it is the top of its tree.
    fn side(&self, node: usize) -> Option<usize> {
        self.0.get(self.0[node].above)?.below.iter().position(|&child| child == node)
    }

    fn rotate_up(&mut self, node: usize) {
        let parent = self.0[node].above;
        let grandparent = self.0[parent].above;
        let side = usize::from(self.0[parent].below[BEHIND] == node);
        if let Some(parent_side) = self.side(parent) {
            self.0[grandparent].below[parent_side] = node;
        }
        self.0[node].above = grandparent;
        self.attach(parent, side, self.0[node].below[1 - side]);
        self.attach(node, 1 - side, parent);
    }

    fn attach(&mut self, parent: usize, side: usize, child: usize) {
        self.0[parent].below[side] = child;
        if child != NONE {
            self.0[child].above = parent;
        }
    }
}
