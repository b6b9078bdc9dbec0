//! The earliest of many distinct deadlines.

use super::{Due, MemberSet};
use crate::base::hint::prefetch;
use std::hint::select_unpredictable;

/// A binary tree over the members in which each node holds the earliest deadline below it.
///
/// An update climbs from one leaf without a branch that depends on the data.
pub struct Tournament {
    root: Node,
    /// The two halves of the nodes below the root. The children of node `n` are `2n` and `2n + 1`,
    /// and the root would be node 1. Empty until first needed.
    dues: Box<[Due]>,
    winners: Box<[u32]>,
    first_leaf: usize,
    members: usize,
}

#[derive(Clone, Copy)]
struct Node {
    due: Due,
    /// The member that is due then, or `TIED` if there are several.
    winner: u32,
}

const TIED: u32 = u32::MAX;
const VACANT: Node = Node { due: Due::NEVER, winner: TIED };

impl Node {
    #[inline(always)]
    fn earlier(self, rival: Self) -> Self {
        let winner = select_unpredictable(rival.due < self.due, rival.winner, self.winner);
        Self {
            due: select_unpredictable(rival.due < self.due, rival.due, self.due),
            winner: select_unpredictable(rival.due == self.due, TIED, winner),
        }
    }
}

/// The nodes, as slices that the compiler knows to be equally long.
struct Nodes<'a> {
    dues: &'a mut [Due],
    winners: &'a mut [u32],
}

impl Nodes<'_> {
    #[inline(always)]
    fn get(&self, position: usize) -> Node {
        Node { due: self.dues[position], winner: self.winners[position] }
    }

    #[inline(always)]
    fn put(&mut self, position: usize, node: Node) {
        (self.dues[position], self.winners[position]) = (node.due, node.winner);
    }
}

impl Tournament {
    pub fn new(members: usize) -> Self {
        let (dues, winners) = Default::default();
        Self { root: VACANT, dues, winners, first_leaf: members.next_power_of_two(), members }
    }

    #[inline(always)]
    pub fn earliest(&self) -> Due {
        self.root.due
    }

    /// Whether leaving a climb early saves more than its unpredictable branch costs.
    #[inline(always)]
    pub fn is_deep(&self) -> bool {
        self.first_leaf > 32
    }

    /// Whether the tree is empty, and so tall that the lockstep set is the cheaper place for a member.
    #[inline(always)]
    pub fn is_worth_leaving_empty(&self) -> bool {
        self.root.due == Due::NEVER && self.first_leaf > 2
    }

    /// The member that is due first, unless several are.
    #[inline(always)]
    pub fn sole_winner(&self) -> Option<usize> {
        (self.root.winner != TIED).then_some(self.root.winner as usize)
    }

    #[inline(always)]
    pub fn set(&mut self, member: usize, due: Due) {
        let mut node = Node { due, winner: member as u32 };
        let mut position = self.first_leaf + member;
        let mut nodes = self.nodes();
        while position > 1 {
            let rival = nodes.get(position ^ 1);
            nodes.put(position, node);
            node = node.earlier(rival);
            position /= 2;
        }
        self.root = node;
    }

    /// Brings a member's deadline forward. Unlike [`set`](Self::set), this seldom climbs far.
    #[inline(always)]
    pub fn advance(&mut self, member: usize, due: Due) {
        const BLIND_LEVELS: usize = 4;
        let own = Node { due, winner: member as u32 };
        let mut position = self.first_leaf + member;
        let mut nodes = self.nodes();
        nodes.put(position, own);
        for _ in 1..BLIND_LEVELS {
            position /= 2;
            nodes.put(position, own.earlier(nodes.get(position)));
        }
        while position > 3 {
            position /= 2;
            let holder = nodes.get(position);
            if holder.due < due {
                return;
            }
            nodes.put(position, own.earlier(holder));
        }
        self.root = own.earlier(self.root);
    }

    /// A member that will be due in a few steps' time: the next to win `member`'s part of the tree.
    #[inline(always)]
    pub fn successor(&self, member: usize) -> usize {
        const PARTS: usize = 64;
        let position = (self.first_leaf + member) >> (self.first_leaf / PARTS).trailing_zeros();
        self.winners.get(position).map_or(member, |&winner| winner as usize)
    }

    /// Loads the part of a member's path that is too far from the root to be in the cache.
    #[inline(always)]
    pub fn prefetch(&self, member: usize) {
        const CACHED_NODES: usize = 8192;
        let mut position = self.first_leaf + member;
        while position >= CACHED_NODES {
            prefetch(&self.dues, position);
            prefetch(&self.winners, position);
            position /= 2;
        }
    }

    #[inline(always)]
    fn nodes(&mut self) -> Nodes<'_> {
        if self.dues.is_empty() {
            self.allocate();
        }
        Nodes { winners: &mut self.winners[..self.dues.len()], dues: &mut self.dues }
    }

    #[cold]
    fn allocate(&mut self) {
        let nodes = (self.first_leaf + self.members).next_multiple_of(2);
        self.dues = vec![VACANT.due; nodes].into();
        self.winners = vec![VACANT.winner; nodes].into();
    }

    /// Moves every member that is due first into `winners`.
    pub fn take_winners(&mut self, winners: &mut MemberSet) {
        self.root = self.take_below(1, self.root.due, winners);
    }

    /// Returns what the node at `position` holds afterwards.
    fn take_below(&mut self, position: usize, due: Due, winners: &mut MemberSet) -> Node {
        if position >= self.first_leaf {
            winners.insert(position - self.first_leaf);
            return VACANT;
        }
        let children = [2 * position, 2 * position + 1];
        for child in children {
            if self.dues[child] == due {
                let rest = self.take_below(child, due, winners);
                self.nodes().put(child, rest);
            }
        }
        let [left, right] = children.map(|child| self.nodes().get(child));
        left.earlier(right)
    }
}
