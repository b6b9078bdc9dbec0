//! A channel's parameters, and the times that follow from them.

#[cfg(feature = "serde")]
use crate::save::{Restorer, SaveFields, Saver};
use crate::{Cx, RandomStream, Time, TimeOrDist};

/// What [`Channel::with_delay`](super::Channel::with_delay) takes: a [`Time`], a number or a [`Dist`](crate::Dist).
pub type ChannelDelay = TimeOrDist;

pub(super) struct DataRate<T> {
    pub rate: f64,
    pub size: Box<dyn Fn(&T) -> f64>,
}

impl<T> DataRate<T> {
    /// When the line is free again if `message` takes it at `start`.
    #[inline]
    pub fn finish(&self, message: &T, start: Time, cx: &mut Cx) -> Result<Time, String> {
        let size = (self.size)(message);
        if !(0.0..f64::INFINITY).contains(&size) {
            return Err(format!("invalid message size: {size} is not a finite number, 0 or more"));
        }
        Ok(start.saturating_add(cx.delay("transmission time", size / self.rate)))
    }
}

pub(super) struct Settings<T> {
    pub delay: ChannelDelay,
    pub loss: f64,
    pub data_rate: Option<DataRate<T>>,
    pub queue_limit: Option<usize>,
    pub reordering: bool,
}

impl<T> Settings<T> {
    pub fn new(delay: ChannelDelay) -> Self {
        Self { delay, loss: 0.0, data_rate: None, queue_limit: None, reordering: false }
    }

    /// When a message arrives that leaves the line at `sent`.
    #[inline]
    pub fn arrival(&self, sent: Time, rng: &mut RandomStream, cx: &mut Cx) -> Time {
        sent.saturating_add(match &self.delay {
            TimeOrDist::Fixed(delay) => delay.unwrap_or(Time::NEVER),
            TimeOrDist::Random(dist) => cx.delay("delay", dist.sample(rng)),
        })
    }

    pub fn check(&self, cx: &mut Cx) {
        if let TimeOrDist::Fixed(delay) = self.delay {
            cx.check_setting("delay", delay);
        }
        if !(0.0..=1.0).contains(&self.loss) {
            cx.fail(format_args!("invalid loss: {} is not a probability from 0 to 1", self.loss));
        }
        match self.data_rate {
            Some(DataRate { rate, .. }) if !(rate > 0.0 && rate.is_finite()) => {
                cx.fail(format_args!("invalid data rate: {rate} is not a finite number above 0"));
            }
            None if self.queue_limit.is_some() => {
                cx.fail("`queue_limit` needs a `data_rate`: without one nothing queues");
            }
            _ => {}
        }
    }
}

#[cfg(feature = "serde")]
impl<T> SaveFields for Settings<T> {
    fn save(&self, saver: &mut Saver) {
        let Self { delay, loss, data_rate, queue_limit, reordering } = self;
        match &delay {
            TimeOrDist::Fixed(delay) => saver.parameter("delay", &delay.ok()),
            TimeOrDist::Random(dist) => saver.parameter("delay", dist),
        }
        saver.parameter("loss", loss);
        saver.parameter("data_rate", &data_rate.as_ref().map(|data_rate| data_rate.rate));
        saver.parameter("queue_limit", queue_limit);
        saver.parameter("reordering", reordering);
    }

    fn restore(&mut self, _: &mut Restorer<'_>) {}
}
