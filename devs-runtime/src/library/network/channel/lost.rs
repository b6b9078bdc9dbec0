//! What leaves by a channel's output `dropped`.

/// A message that a [`Channel`](super::Channel) did not deliver.
///
/// ```
/// use devs_runtime::network::ChannelEnd;
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(Channel::with_delay(10)).record_outputs();
/// sim.feed(0, |wire| wire.b.push("hello"))?;
/// sim.feed(4, |wire| wire.up.push(false))?;
/// sim.run()?;
/// let lost = Lost { message: "hello", from: ChannelEnd::B, reason: LossReason::Cut };
/// assert_eq!(sim.outputs(|out| &out.dropped), [(Time::new(4), lost)]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Lost<T> {
    /// The message itself.
    pub message: T,
    /// The port by which it entered.
    pub from: ChannelEnd,
    /// Why it was lost.
    pub reason: LossReason,
}

/// One of the two-way ports of a [`Channel`](super::Channel).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ChannelEnd {
    /// The port `a`.
    A,
    /// The port `b`.
    B,
}

/// Why a [`Channel`](super::Channel) lost a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum LossReason {
    /// By the channel's [`loss`](super::Channel::loss) probability.
    Random,
    /// The queue for the line was at its [limit](super::Channel::queue_limit).
    QueueFull,
    /// It was queued or in flight when the link was cut.
    Cut,
    /// It was sent while the link was down.
    Down,
}
