mod lost;
mod settings;
mod transit;

pub use lost::{ChannelEnd, LossReason, Lost};
pub use settings::ChannelDelay;

use crate::Uniforms;
use crate::prelude::*;
use settings::{DataRate, Settings};
use std::collections::VecDeque;
use transit::{Fate, Passage, Transit};

/// A link between two two-way ports: `x.link <-> wire.a; wire.b <-> y.link;`
///
/// | Port | |
/// |---|---|
/// | `a: T`, `b: T` | Two-way. What enters by one leaves by the other. |
/// | `up: bool` | `false` cuts the link and loses all that is in it; `true` restores it. It takes effect before the messages that enter in its step. |
/// | `dropped: Lost<T>` | Every message that is not delivered, with the reason. |
///
/// Any number of messages may be in flight. Each direction has its own line and its own queue.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// // 2 bytes per unit of time, then 10 units on the way.
/// let wire = Channel::<&str>::with_delay(10).data_rate(2, |text| text.len() as f64);
/// let mut sim = Simulation::new(wire).record_outputs();
/// sim.feed(0, |input| input.a.push("ping"))?;
/// sim.feed(1, |input| input.a.push("hi"))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.b), [(Time::new(12), "ping"), (Time::new(13), "hi")]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
pub struct Channel<T> {
    #[inout]
    a: T,
    #[inout]
    b: T,
    #[input]
    up: bool,
    #[output]
    dropped: Lost<T>,
    #[save(as_state)]
    settings: Settings<T>,
    #[state(hidden)]
    transit: Transit<T>,
    /// By the end at which messages enter.
    #[state(hidden)]
    lanes: [Lane; 2],
    #[state]
    down: bool,
    #[state]
    delivered: u64,
    #[state]
    lost: u64,
    #[random]
    delay_rng: RandomStream,
    #[random]
    loss_rng: RandomStream,
}

/// One direction.
#[derive(Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Lane {
    /// When the message on the line, and each that waits for it, will have been transmitted.
    finishes: VecDeque<Time>,
    last_arrival: Time,
}

impl<T> Channel<T> {
    /// Delivers every message after `delay`: a time, or a [`Dist`] to draw from for each message.
    #[must_use]
    pub fn with_delay(delay: impl Into<ChannelDelay>) -> Self {
        Self::build(Settings::new(delay.into()))
    }

    /// Loses each message with this probability. It takes its turn on the line first.
    #[must_use]
    pub fn loss(mut self, probability: f64) -> Self {
        self.settings.loss = probability;
        self
    }

    /// Makes each message occupy the line for `size(message) / rate` before its delay begins.
    /// Others queue meanwhile.
    #[must_use]
    pub fn data_rate(mut self, rate: impl Into<f64>, size: impl Fn(&T) -> f64 + 'static) -> Self {
        self.settings.data_rate = Some(DataRate { rate: rate.into(), size: Box::new(size) });
        self
    }

    /// Lets at most `messages` wait in each direction, beside the one on the line, and loses any
    /// more. It needs a [`data_rate`](Self::data_rate).
    #[must_use]
    pub fn queue_limit(mut self, messages: usize) -> Self {
        self.settings.queue_limit = Some(messages);
        self
    }

    /// Lets a message with a short delay overtake. Otherwise it arrives with the one ahead of it.
    #[must_use]
    pub fn allow_reordering(mut self) -> Self {
        self.settings.reordering = true;
        self
    }

    /// Whether the link works. It does at first.
    #[must_use]
    pub fn is_up(&self) -> bool {
        !self.down
    }

    /// How many messages are inside, in both directions, the queued ones included.
    #[must_use]
    pub fn in_flight(&self) -> usize {
        self.transit.len()
    }

    /// How many messages have left by `a` or `b`.
    #[must_use]
    pub fn delivered(&self) -> u64 {
        self.delivered
    }

    /// How many messages have left by `dropped`.
    #[must_use]
    pub fn lost(&self) -> u64 {
        self.lost
    }

    /// The whole passage is worked out on entry, so that a message costs one further event.
    #[inline]
    fn fate(&mut self, message: &T, from: ChannelEnd, cx: &mut Cx) -> Result<Fate, String> {
        let now = cx.now();
        if self.down {
            return Ok(Fate::lost(now, LossReason::Down));
        }
        let Lane { finishes, last_arrival } = &mut self.lanes[from as usize];
        let mut sent = now;
        if let Some(data_rate) = &self.settings.data_rate {
            while finishes.front().is_some_and(|&finish| finish <= now) {
                finishes.pop_front();
            }
            if self.settings.queue_limit.is_some_and(|limit| finishes.len() > limit) {
                return Ok(Fate::lost(now, LossReason::QueueFull));
            }
            sent = data_rate.finish(message, finishes.back().copied().unwrap_or(now), cx)?;
            finishes.push_back(sent);
        }
        // Drawn for lost messages too, so that a change of loss leaves the others' draws alone.
        let mut arrival = self.settings.arrival(sent, &mut self.delay_rng, cx);
        if self.settings.loss > 0.0 && self.loss_rng.uniform() < self.settings.loss {
            return Ok(Fate::lost(sent, LossReason::Random));
        }
        if !self.settings.reordering {
            arrival = arrival.max(*last_arrival);
            *last_arrival = arrival;
        }
        Ok(Fate { time: arrival, loss: None })
    }

    fn cut(&mut self, now: Time) {
        self.transit.redirect_all(Fate::lost(now, LossReason::Cut));
        for lane in &mut self.lanes {
            lane.finishes.clear();
            lane.last_arrival = now;
        }
    }
}

impl<T: Message> Atomic for Channel<T> {
    fn start(&mut self, cx: &mut Cx) {
        self.settings.check(cx);
    }

    #[inline]
    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        while let Some(Passage { message, from, fate, .. }) = self.transit.pop_due(cx.now()) {
            match (fate.loss, from) {
                (Some(reason), _) => out.dropped.send(Lost { message, from, reason }),
                (None, ChannelEnd::A) => out.b.send(message),
                (None, ChannelEnd::B) => out.a.send(message),
            }
            *if fate.loss.is_some() { &mut self.lost } else { &mut self.delivered } += 1;
        }
    }

    #[inline]
    fn internal(&mut self, cx: &mut Cx) {
        cx.hold_until(self.transit.next_time());
    }

    #[inline]
    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        if let Some(&up) = input.up.last() {
            self.down = !up;
            if self.down {
                self.cut(cx.now());
            }
        }
        for (from, bag) in [(ChannelEnd::A, &mut input.a), (ChannelEnd::B, &mut input.b)] {
            for message in bag.drain() {
                match self.fate(&message, from, cx) {
                    Ok(fate) => self.transit.push(message, from, fate),
                    Err(cause) => return cx.fail(cause),
                }
            }
        }
        cx.hold_until(self.transit.next_time());
    }
}
