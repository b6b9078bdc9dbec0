//! The operations on a switchboard, and why one can be refused.

use std::fmt;

/// A message for a [`Switchboard`](super::Switchboard)'s input `control`.
///
/// Each variant does what the method of the same name does, with the same arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Rewire {
    /// `(a, b)`: each receives what the other sends.
    Connect(usize, usize),
    /// `(a, b)`: undoes `Connect`.
    Disconnect(usize, usize),
    /// `(subscriber, source)`: the subscriber gets a copy of what the source sends.
    Subscribe(usize, usize),
    /// `(subscriber, source)`: undoes `Subscribe`.
    Unsubscribe(usize, usize),
    /// `(from, to)`: what `from` sends goes out as if `to` had sent it.
    ForwardOutput(usize, usize),
    /// `(from)`: undoes `ForwardOutput`.
    UnforwardOutput(usize),
    /// `(from, to)`: what `from` would receive goes to `to`.
    ForwardInput(usize, usize),
    /// `(from)`: undoes `ForwardInput`.
    UnforwardInput(usize),
}

impl Rewire {
    pub(super) fn sockets(self) -> [usize; 2] {
        match self {
            Self::Connect(a, b)
            | Self::Disconnect(a, b)
            | Self::Subscribe(a, b)
            | Self::Unsubscribe(a, b)
            | Self::ForwardOutput(a, b)
            | Self::ForwardInput(a, b) => [a, b],
            Self::UnforwardOutput(a) | Self::UnforwardInput(a) => [a, a],
        }
    }
}

impl fmt::Display for Rewire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Connect(a, b) => write!(f, "connect socket {a} to socket {b}"),
            Self::Disconnect(a, b) => write!(f, "disconnect socket {a} from socket {b}"),
            Self::Subscribe(a, b) => write!(f, "subscribe socket {a} to socket {b}"),
            Self::Unsubscribe(a, b) => write!(f, "unsubscribe socket {a} from socket {b}"),
            Self::ForwardOutput(a, b) => {
                write!(f, "forward the output of socket {a} to socket {b}")
            }
            Self::UnforwardOutput(a) => write!(f, "stop forwarding the output of socket {a}"),
            Self::ForwardInput(a, b) => write!(f, "forward the input of socket {a} to socket {b}"),
            Self::UnforwardInput(a) => write!(f, "stop forwarding the input of socket {a}"),
        }
    }
}

/// What stands in the way of a [`Rewire`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Obstacle {
    /// The board has no such socket.
    OutOfRange {
        /// The number asked for.
        socket: usize,
        /// How many sockets the board has.
        sockets: usize,
    },
    /// `(socket, peer)`: the two are connected.
    Connected(usize, usize),
    /// `(subscriber, source)`: this subscription exists.
    Subscribed(usize, usize),
    /// `(from, to)`: `from` forwards its output.
    ForwardsOutput(usize, usize),
    /// `(from, to)`: `from` forwards its input.
    ForwardsInput(usize, usize),
    /// Both ends of a connection would be one socket.
    SameSocket,
    /// The chain of forwards would have no end.
    Cycle,
    /// The board was given this number of sockets, which is over the limit of 10 million.
    TooManySockets(usize),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { socket, sockets } => {
                write!(f, "there is no socket {socket} on a board of {sockets}")
            }
            Self::Connected(a, b) => write!(f, "socket {a} is connected to socket {b}"),
            Self::Subscribed(a, b) => write!(f, "socket {a} subscribes to socket {b}"),
            Self::ForwardsOutput(a, b) => write!(f, "socket {a} forwards its output to socket {b}"),
            Self::ForwardsInput(a, b) => write!(f, "socket {a} forwards its input to socket {b}"),
            Self::SameSocket => f.write_str("a connection needs two different sockets"),
            Self::Cycle => f.write_str("the forwards would form a cycle"),
            Self::TooManySockets(sockets) => {
                write!(f, "a board has at most 10 million sockets, and this was given {sockets}")
            }
        }
    }
}

/// An operation that a [`Switchboard`](super::Switchboard) refused. The board is as it was.
///
/// `Debug` prints the same sentence as `Display`, so `?` in `main` reads well.
///
/// ```
/// use devs_runtime::network::Obstacle;
/// use devs_runtime::prelude::*;
///
/// let mut board = Switchboard::<u8>::new(3);
/// board.connect(0, 1)?;
/// let refusal = board.connect(2, 1).unwrap_err();
/// assert_eq!(refusal.operation, Rewire::Connect(2, 1));
/// assert_eq!(refusal.obstacle, Obstacle::Connected(1, 0));
/// # Ok::<(), WiringError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WiringError {
    /// What was asked.
    pub operation: Rewire,
    /// Why it cannot be done.
    pub obstacle: Obstacle,
}

impl fmt::Display for WiringError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot {}: {}", self.operation, self.obstacle)
    }
}

impl fmt::Debug for WiringError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for WiringError {}
