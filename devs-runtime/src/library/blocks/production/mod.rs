//! Production lines. Parts travel forward, and credit for free places travels back.

mod buffer;
mod machine;

pub use buffer::Buffer;
pub use machine::Machine;

/// Room for one part: what a [`Buffer`] or a [`Machine`] sends upstream. See [`Handover`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Credit;

/// What a [`Machine`] sends downstream. Asking first lets several machines share a [`Buffer`].
///
/// A model of your own can fill or empty a buffer with the same messages:
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(Buffer::new(1)).record_outputs();
/// sim.feed(0, |rack| rack.upstream.push_to(0, Handover::Ready))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.upstream), [(Time::ZERO, (0, Credit))]);
///
/// sim.feed(0, |rack| rack.upstream.push_to(0, Handover::Part("bolt")))?;
/// sim.feed(3, |rack| rack.downstream.push_to(0, Credit))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.downstream), [(Time::new(3), (0, "bolt"))]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Handover<T> {
    /// A part is finished, and waits for a [`Credit`].
    Ready,
    /// The part, in answer to the credit.
    Part(T),
}
