//! Output ports.

use super::store::Store;

/// An output port, as [`Atomic::output`](crate::Atomic::output) sees it.
pub struct Outbox<T>(pub(crate) Store<((), T)>, pub(crate) bool);

impl<T> Outbox<T> {
    /// Sends one message.
    #[inline]
    pub fn send(&mut self, message: T) {
        self.0.push(((), message));
    }

    /// Sends each message in turn. An `Option` sends one or none.
    #[inline]
    pub fn extend(&mut self, messages: impl IntoIterator<Item = T>) {
        for message in messages {
            self.send(message);
        }
    }
}

/// An array of output ports, with any `usize` as an index.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// /// Passes each message on at the next index.
/// #[atomic]
/// struct Shifter {
///     #[input] arrive: [char],
///     #[output] leave: [char],
///     #[state] passing: Vec<(usize, char)>,
/// }
///
/// impl Atomic for Shifter {
///     fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
///         self.passing.extend(input.arrive.drain());
///         cx.hold(0);
///     }
///
///     fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
///         for (index, letter) in self.passing.drain(..) {
///             out.leave.send_to(index + 1, letter);
///         }
///     }
/// }
///
/// let mut sim = Simulation::new(Shifter::new()).record_outputs();
/// sim.feed(2, |input| input.arrive.push_to(6, 'x'))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.leave), [(Time::new(2), (7, 'x'))]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
pub struct OutboxArray<T>(pub(crate) Store<(usize, T)>, pub(crate) bool);

impl<T> OutboxArray<T> {
    /// Sends one message on the port at `index`.
    #[inline]
    pub fn send_to(&mut self, index: usize, message: T) {
        self.0.push((index, message));
    }

    /// Sends each `(index, message)` in turn.
    #[inline]
    pub fn extend(&mut self, messages: impl IntoIterator<Item = (usize, T)>) {
        for (index, message) in messages {
            self.send_to(index, message);
        }
    }
}

/// An output port that [`Simulation::outputs`](crate::Simulation::outputs) can read back.
pub trait Recorded {
    /// The message, or for a port array its index and the message.
    type Entry;

    /// A copy of each message, in the order sent.
    fn entries(&self) -> impl Iterator<Item = Self::Entry>;
}

impl<T: Clone> Recorded for Outbox<T> {
    type Entry = T;

    fn entries(&self) -> impl Iterator<Item = T> {
        self.0.as_slice().iter().map(|((), message)| message.clone())
    }
}

impl<T: Clone> Recorded for OutboxArray<T> {
    type Entry = (usize, T);

    fn entries(&self) -> impl Iterator<Item = (usize, T)> {
        self.0.as_slice().iter().cloned()
    }
}
