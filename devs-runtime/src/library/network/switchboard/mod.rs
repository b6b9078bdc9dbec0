mod forwards;
mod panel;
mod rewire;

pub use rewire::{Obstacle, Rewire, WiringError};

use crate::Wires;
use crate::prelude::*;
use panel::Panel;

/// Passes messages between numbered sockets with zero delay, by wiring that can change at any time.
///
/// | Port | |
/// |---|---|
/// | `socket: [T]` | Two-way. A model plugs in with `phone[i].link <-> board.socket[i]`. |
/// | `control: Rewire` | Takes effect before the other messages of its step. |
/// | `refused: WiringError` | Sends each refusal of a `Rewire`. If no wire leaves it, a refusal fails the run. |
///
/// The methods rewire it before and between runs. Each refuses a socket number that is out of
/// range, and a refusal changes nothing.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// let mut board = Switchboard::new(3);
/// board.connect(0, 1)?;
/// let mut sim = Simulation::new(board).record_outputs();
/// sim.feed(1, |input| input.socket.push_to(0, "hello"))?;
/// sim.feed(2, |input| input.control.push(Rewire::Disconnect(0, 1)))?;
/// sim.feed(3, |input| input.socket.push_to(0, "anyone?"))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.socket), [(Time::new(1), (1, "hello"))]);
/// assert_eq!(sim.model().dropped(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[atomic(new = build)]
#[derive(Clone)]
pub struct Switchboard<T> {
    #[inout]
    socket: [T],
    #[input]
    control: Rewire,
    #[output]
    refused: WiringError,
    #[wires]
    wires: Wires,
    #[save(as_state)]
    panel: Panel,
    #[state(hidden)]
    outgoing: Vec<(usize, T)>,
    #[state(hidden)]
    refusals: Vec<WiringError>,
    #[state]
    dropped: u64,
}

impl<T> Switchboard<T> {
    /// A board with the sockets `0..sockets`, none of them wired. More than 10 million is an
    /// error of the run.
    #[must_use]
    pub fn new(sockets: usize) -> Self {
        Self::build(Panel::new(sockets))
    }

    /// Makes each socket receive what the other sends, exclusively.
    ///
    /// # Errors
    ///
    /// If either is connected, subscribes, has subscribers or forwards its output, or if `a == b`.
    pub fn connect(&mut self, a: usize, b: usize) -> Result<(), WiringError> {
        self.panel.apply(Rewire::Connect(a, b))
    }

    /// Undoes [`connect`](Self::connect). It does nothing if neither socket is connected.
    ///
    /// # Errors
    ///
    /// If either is connected to a third.
    pub fn disconnect(&mut self, a: usize, b: usize) -> Result<(), WiringError> {
        self.panel.apply(Rewire::Disconnect(a, b))
    }

    /// Gives `subscriber` its own copy of all that `source` sends.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// let mut board = Switchboard::new(3);
    /// board.subscribe(1, 0)?;
    /// board.subscribe(2, 0)?;
    /// let mut sim = Simulation::new(board).record_outputs();
    /// sim.feed(0, |input| input.socket.push_to(0, "news"))?;
    /// sim.run()?;
    /// let copies = [(Time::ZERO, (1, "news")), (Time::ZERO, (2, "news"))];
    /// assert_eq!(sim.outputs(|out| &out.socket), copies);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If either is connected, `source` forwards its output, or the subscription exists.
    pub fn subscribe(&mut self, subscriber: usize, source: usize) -> Result<(), WiringError> {
        self.panel.apply(Rewire::Subscribe(subscriber, source))
    }

    /// Undoes [`subscribe`](Self::subscribe), if there is such a subscription.
    ///
    /// # Errors
    ///
    /// If a socket is out of range.
    pub fn unsubscribe(&mut self, subscriber: usize, source: usize) -> Result<(), WiringError> {
        self.panel.apply(Rewire::Unsubscribe(subscriber, source))
    }

    /// Makes what `from` sends go out as if `to` had sent it.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// // Socket 2 speaks and listens through socket 1.
    /// let mut board = Switchboard::new(3);
    /// board.connect(0, 1)?;
    /// board.forward_output(2, 1)?;
    /// board.forward_input(1, 2)?;
    /// let mut sim = Simulation::new(board).record_outputs();
    /// sim.feed(1, |input| input.socket.push_to(2, "ping"))?;
    /// sim.feed(2, |input| input.socket.push_to(0, "pong"))?;
    /// sim.run()?;
    /// let passed = [(Time::new(1), (0, "ping")), (Time::new(2), (2, "pong"))];
    /// assert_eq!(sim.outputs(|out| &out.socket), passed);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `from` is connected, has subscribers or forwards its output, or a cycle would form.
    pub fn forward_output(&mut self, from: usize, to: usize) -> Result<(), WiringError> {
        self.panel.apply(Rewire::ForwardOutput(from, to))
    }

    /// Undoes [`forward_output`](Self::forward_output), if `from` forwards its output.
    ///
    /// # Errors
    ///
    /// If the socket is out of range.
    pub fn unforward_output(&mut self, from: usize) -> Result<(), WiringError> {
        self.panel.apply(Rewire::UnforwardOutput(from))
    }

    /// Makes what `from` would receive go to `to` instead.
    ///
    /// # Errors
    ///
    /// If `from` forwards its input, or a cycle would form.
    pub fn forward_input(&mut self, from: usize, to: usize) -> Result<(), WiringError> {
        self.panel.apply(Rewire::ForwardInput(from, to))
    }

    /// Undoes [`forward_input`](Self::forward_input), if `from` forwards its input.
    ///
    /// # Errors
    ///
    /// If the socket is out of range.
    pub fn unforward_input(&mut self, from: usize) -> Result<(), WiringError> {
        self.panel.apply(Rewire::UnforwardInput(from))
    }

    /// How many sockets there are.
    #[must_use]
    pub fn sockets(&self) -> usize {
        self.panel.sockets.len()
    }

    /// How many messages were sent where there was neither a connection nor a subscriber.
    #[must_use]
    pub fn dropped(&self) -> u64 {
        self.dropped
    }
}

/// Questions about one socket. Like indexing, each panics if the socket is out of range.
impl<T> Switchboard<T> {
    /// The other end of its connection.
    #[must_use]
    #[track_caller]
    pub fn connected_to(&self, socket: usize) -> Option<usize> {
        self.panel_with(socket).sockets[socket].peer
    }

    /// The sockets that subscribe to it, in ascending order, which is the order of their copies.
    #[track_caller]
    pub fn subscribers(&self, socket: usize) -> impl ExactSizeIterator<Item = usize> {
        self.panel_with(socket).sockets[socket].subscribers.iter().copied()
    }

    /// Whether it subscribes to any socket.
    #[must_use]
    #[track_caller]
    pub fn subscribes(&self, socket: usize) -> bool {
        !self.panel_with(socket).sockets[socket].sources.is_empty()
    }

    /// The next socket that its output goes through.
    #[must_use]
    #[track_caller]
    pub fn forwards_output_to(&self, socket: usize) -> Option<usize> {
        self.panel_with(socket).output_forwards.target(socket)
    }

    /// The next socket that its input goes to.
    #[must_use]
    #[track_caller]
    pub fn forwards_input_to(&self, socket: usize) -> Option<usize> {
        self.panel_with(socket).input_forwards.target(socket)
    }

    #[track_caller]
    fn panel_with(&self, socket: usize) -> &Panel {
        match self.panel.exists(socket) {
            Ok(()) => &self.panel,
            Err(obstacle) => panic!("{obstacle}"),
        }
    }
}

impl<T: Message> Switchboard<T> {
    #[inline]
    fn pass_on(&mut self, sender: usize, message: T) {
        let mut receivers = self.panel.receivers(sender);
        let Some(mut receiver) = receivers.next() else {
            self.dropped += 1;
            return;
        };
        for next in receivers {
            self.outgoing.push((receiver, message.clone()));
            receiver = next;
        }
        self.outgoing.push((receiver, message));
    }
}

impl<T: Message> Atomic for Switchboard<T> {
    /// Version 0 had no `refusals`.
    const VERSION: u32 = 1;

    fn start(&mut self, cx: &mut Cx) {
        if let Some(obstacle) = self.panel.bad_size {
            cx.fail(format_args!("invalid size: {obstacle}"));
        }
    }

    #[inline]
    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.socket.extend(self.outgoing.drain(..));
        if !self.refusals.is_empty() {
            out.refused.extend(self.refusals.drain(..));
        }
    }

    #[inline]
    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for refusal in input.control.drain().filter_map(|step| self.panel.apply(step).err()) {
            if !self.wires.output("refused").has_wire() {
                return cx.fail(refusal);
            }
            self.refusals.push(refusal);
            cx.hold(Time::ZERO);
        }
        for (sender, message) in input.socket.drain() {
            if let Err(obstacle) = self.panel.exists(sender) {
                return cx.fail(format_args!("a message came to `socket[{sender}]`: {obstacle}"));
            }
            self.pass_on(sender, message);
        }
        if !self.outgoing.is_empty() {
            cx.hold(Time::ZERO);
        }
    }
}
