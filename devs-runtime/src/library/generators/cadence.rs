//! The schedule of a generator that sends every `dt`.

#[cfg(feature = "serde")]
use crate::save::{Restorer, SaveFields, Saver};
use crate::{Bag, Cx, IntoTime, Time, TimeError};
use std::fmt;

#[derive(Clone)]
pub(super) struct Cadence {
    dt: Result<Time, TimeError>,
    /// What `dt` was at first, which tells a snapshot of this generator from that of another.
    #[cfg(feature = "serde")]
    given_dt: Time,
    may_be_zero: bool,
    /// A first output at a chosen time, which a new `dt` leaves alone.
    first: Option<Result<Time, TimeError>>,
    last_output: Time,
}

impl Cadence {
    pub fn every(dt: impl IntoTime) -> Self {
        let dt = dt.try_into_interval();
        Self {
            dt,
            #[cfg(feature = "serde")]
            given_dt: dt.unwrap_or(Time::NEVER),
            may_be_zero: false,
            first: None,
            last_output: Time::ZERO,
        }
    }

    pub fn allowing_zero(self) -> Self {
        Self { may_be_zero: true, ..self }
    }

    pub fn first_at(&mut self, time: impl IntoTime) {
        self.first = Some(time.try_into_delay());
    }

    #[inline]
    pub fn dt(&self) -> Time {
        self.dt.unwrap_or(Time::NEVER)
    }

    pub fn check(&self, cx: &mut Cx) {
        if cx.check_setting("dt", self.dt) == Time::ZERO && !self.may_be_zero {
            cx.fail("invalid dt: it must be positive, and is 0");
        }
    }

    pub fn start(&mut self, cx: &mut Cx) {
        self.check(cx);
        let first = self.first.map_or(self.dt(), |first| cx.check_setting("first_at", first));
        self.last_output = cx.now();
        cx.hold(first);
    }

    #[inline]
    pub fn after_output(&mut self, cx: &mut Cx) {
        (self.first, self.last_output) = (None, cx.now());
        cx.hold(self.dt());
    }

    /// Takes up the `dt` port, and moves the pending output to suit.
    #[inline]
    pub fn retime(&mut self, dt: &Bag<Time>, cx: &mut Cx) {
        for dt in dt.iter() {
            self.dt = dt.try_into_delay();
            self.check(cx);
        }
        if !dt.is_empty() && self.first.is_none() {
            cx.hold((self.dt() - (cx.now() - self.last_output)).max(Time::ZERO));
        }
    }
}

impl fmt::Debug for Cadence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.dt().fmt(f)
    }
}

#[cfg(feature = "serde")]
impl SaveFields for Cadence {
    fn save(&self, saver: &mut Saver) {
        saver.parameter("given_dt", &self.given_dt);
        saver.state("dt", &self.dt());
        saver.state("awaits_first", &self.first.is_some());
        saver.state("last_output", &self.last_output);
    }

    fn restore(&mut self, restorer: &mut Restorer<'_>) {
        let (mut dt, mut awaits_first) = (self.dt(), self.first.is_some());
        restorer.state("dt", &mut dt);
        restorer.state("awaits_first", &mut awaits_first);
        restorer.state("last_output", &mut self.last_output);
        self.dt = Ok(dt);
        self.first.take_if(|_| !awaits_first);
    }
}
