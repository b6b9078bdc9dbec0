//! The schedule of a generator that sends every `dt`.

use crate::parameter::Unchecked;
use crate::{Bag, Cx, IntoTime, Time};
use std::fmt;

#[derive(Clone)]
pub(super) struct Cadence {
    dt: Unchecked,
    /// What `dt` was at first, which tells a snapshot of this generator from that of another.
    #[cfg(feature = "serde")]
    given_dt: Time,
    may_be_zero: bool,
    /// A first output at a chosen time, which a new `dt` leaves alone.
    first: Option<Unchecked>,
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

    pub fn start(&self, cx: &mut Cx) {
        self.check(cx);
        let first = self.first.map_or(self.dt(), |first| cx.check_setting("first_at", first));
        cx.hold_until(first);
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
impl crate::save::Persist for Cadence {
    fn persist(&mut self, name: &str, archive: &mut crate::save::Archive<'_>) {
        let (mut dt, mut awaits_first) = (self.dt(), self.first.is_some());
        archive.parameter(&format!("{name}.given_dt"), &self.given_dt);
        archive.state(&format!("{name}.dt"), &mut dt);
        archive.state(&format!("{name}.awaits_first"), &mut awaits_first);
        archive.state(&format!("{name}.last_output"), &mut self.last_output);
        self.dt = Ok(dt);
        self.first.take_if(|_| !awaits_first);
    }
}
