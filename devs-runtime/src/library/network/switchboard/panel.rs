//! What is wired to what, and the rules for changing it.

use super::forwards::Forwards;
use super::{Obstacle, Rewire, WiringError};
#[cfg(feature = "serde")]
use crate::save::{Restorer, SaveFields, Saver};
use std::collections::BTreeSet;

const MOST_SOCKETS: usize = 10_000_000;

type Verdict = Result<(), Obstacle>;

#[derive(Clone)]
pub(super) struct Panel {
    pub sockets: Vec<Socket>,
    pub output_forwards: Forwards,
    pub input_forwards: Forwards,
    /// Set if the size was refused. The panel then has no sockets.
    pub bad_size: Option<Obstacle>,
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Socket {
    pub peer: Option<usize>,
    pub subscribers: BTreeSet<usize>,
    pub sources: BTreeSet<usize>,
}

impl Panel {
    pub fn new(sockets: usize) -> Self {
        let bad_size = (sockets > MOST_SOCKETS).then_some(Obstacle::TooManySockets(sockets));
        let sockets = if bad_size.is_some() { 0 } else { sockets };
        Self {
            bad_size,
            sockets: vec![Socket::default(); sockets],
            output_forwards: Forwards::new(sockets),
            input_forwards: Forwards::new(sockets),
        }
    }

    /// The socket that gets each copy of a message from `sender`.
    #[inline]
    pub fn receivers(&mut self, sender: usize) -> impl Iterator<Item = usize> {
        let Socket { peer, subscribers, .. } = &self.sockets[self.output_forwards.end(sender)];
        peer.iter().chain(subscribers).map(|&receiver| self.input_forwards.end(receiver))
    }

    pub fn apply(&mut self, operation: Rewire) -> Result<(), WiringError> {
        self.check(operation).map_err(|obstacle| WiringError { operation, obstacle })?;
        let sockets = &mut self.sockets;
        match operation {
            Rewire::Connect(a, b) => (sockets[a].peer, sockets[b].peer) = (Some(b), Some(a)),
            Rewire::Disconnect(a, b) => (sockets[a].peer, sockets[b].peer) = (None, None),
            Rewire::Subscribe(subscriber, source) => {
                sockets[source].subscribers.insert(subscriber);
                sockets[subscriber].sources.insert(source);
            }
            Rewire::Unsubscribe(subscriber, source) => {
                sockets[source].subscribers.remove(&subscriber);
                sockets[subscriber].sources.remove(&source);
            }
            Rewire::ForwardOutput(from, to) => self.output_forwards.add(from, to),
            Rewire::UnforwardOutput(from) => self.output_forwards.remove(from),
            Rewire::ForwardInput(from, to) => self.input_forwards.add(from, to),
            Rewire::UnforwardInput(from) => self.input_forwards.remove(from),
        }
        Ok(())
    }

    fn check(&mut self, operation: Rewire) -> Verdict {
        operation.sockets().into_iter().try_for_each(|socket| self.exists(socket))?;
        match operation {
            Rewire::Connect(a, b) if a == b => Err(Obstacle::SameSocket),
            Rewire::Connect(a, b) => [a, b].into_iter().try_for_each(|socket| {
                self.output_is_free(socket)?;
                let source = self.sockets[socket].sources.first();
                refuse(source.map(|&source| Obstacle::Subscribed(socket, source)))
            }),
            Rewire::Disconnect(a, b) if self.sockets[a].peer == Some(b) => Ok(()),
            Rewire::Disconnect(a, b) => self.unconnected(a).and(self.unconnected(b)),
            Rewire::Subscribe(subscriber, source) => {
                self.unconnected(subscriber)?;
                self.unconnected(source)?;
                self.keeps_its_output(source)?;
                let exists = self.sockets[source].subscribers.contains(&subscriber);
                refuse(exists.then_some(Obstacle::Subscribed(subscriber, source)))
            }
            Rewire::ForwardOutput(from, to) => {
                self.output_is_free(from)?;
                acyclic(&mut self.output_forwards, from, to)
            }
            Rewire::ForwardInput(from, to) => {
                let target = self.input_forwards.target(from);
                refuse(target.map(|target| Obstacle::ForwardsInput(from, target)))?;
                acyclic(&mut self.input_forwards, from, to)
            }
            Rewire::Unsubscribe(..) | Rewire::UnforwardOutput(_) | Rewire::UnforwardInput(_) => {
                Ok(())
            }
        }
    }

    #[inline]
    pub fn exists(&self, socket: usize) -> Verdict {
        let sockets = self.sockets.len();
        refuse(
            (socket >= sockets)
                .then(|| self.bad_size.unwrap_or(Obstacle::OutOfRange { socket, sockets })),
        )
    }

    fn unconnected(&self, socket: usize) -> Verdict {
        refuse(self.sockets[socket].peer.map(|peer| Obstacle::Connected(socket, peer)))
    }

    fn keeps_its_output(&self, socket: usize) -> Verdict {
        let target = self.output_forwards.target(socket);
        refuse(target.map(|target| Obstacle::ForwardsOutput(socket, target)))
    }

    /// Nobody would be starved if the output of `socket` went somewhere new.
    fn output_is_free(&self, socket: usize) -> Verdict {
        self.unconnected(socket)?;
        self.keeps_its_output(socket)?;
        let subscriber = self.sockets[socket].subscribers.first();
        refuse(subscriber.map(|&subscriber| Obstacle::Subscribed(subscriber, socket)))
    }
}

/// `from` does not forward, so it is on the chain from `to` only if it ends that chain.
fn acyclic(forwards: &mut Forwards, from: usize, to: usize) -> Verdict {
    refuse((forwards.end(to) == from).then_some(Obstacle::Cycle))
}

#[inline]
fn refuse(obstacle: Option<Obstacle>) -> Verdict {
    obstacle.map_or(Ok(()), Err)
}

#[cfg(feature = "serde")]
impl SaveFields for Panel {
    fn save(&self, saver: &mut Saver) {
        let Self { sockets, output_forwards, input_forwards, .. } = self;
        saver.parameter("size", &sockets.len());
        saver.state("sockets", sockets);
        saver.state("output_forwards", output_forwards);
        saver.state("input_forwards", input_forwards);
    }

    fn restore(&mut self, restorer: &mut Restorer<'_>) {
        restorer.state("sockets", &mut self.sockets);
        restorer.state("output_forwards", &mut self.output_forwards);
        restorer.state("input_forwards", &mut self.input_forwards);
    }
}
