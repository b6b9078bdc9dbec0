//! Converts between simulated time and the wall clock, in integers so that nothing drifts.

use crate::Time;
use std::time::{Duration, Instant};

/// WebAssembly without an operating system has no wall clock: `Instant::now` panics there.
pub(super) const HAS_WALL_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

const NANOS_PER_SECOND: u128 = 1_000_000_000;

pub(super) struct Clock {
    began: Instant,
    origin: Time,
    unit_nanos: u128,
    unit_ticks: u128,
}

impl Clock {
    pub fn start(origin: Time, unit: Duration) -> Self {
        let unit_ticks = Time::new(1).ticks() as u128;
        Self { began: Instant::now(), origin, unit_nanos: unit.as_nanos(), unit_ticks }
    }

    /// How long it is until the moment of `time`. `None` for `NEVER`.
    pub fn until(&self, time: Time) -> Option<Duration> {
        (time != Time::NEVER).then(|| self.moment(time).saturating_sub(self.began.elapsed()))
    }

    /// How long ago the moment of `time` was.
    pub fn since(&self, time: Time) -> Duration {
        self.began.elapsed().saturating_sub(self.moment(time))
    }

    /// The latest finite time whose moment is not after `instant`.
    pub fn time_at(&self, instant: Instant) -> Time {
        let nanos = instant.saturating_duration_since(self.began).as_nanos();
        let ticks = self.origin.ticks() as u128 + nanos * self.unit_ticks / self.unit_nanos;
        Time::from_ticks(ticks.min(Time::NEVER.ticks() as u128 - 1) as i64)
    }

    /// Rounded up, so that no event is early.
    fn moment(&self, time: Time) -> Duration {
        let ticks = (time - self.origin).ticks() as u128;
        let nanos = ticks.saturating_mul(self.unit_nanos).div_ceil(self.unit_ticks);
        let seconds = u64::try_from(nanos / NANOS_PER_SECOND).unwrap_or(u64::MAX);
        Duration::new(seconds, (nanos % NANOS_PER_SECOND) as u32)
    }
}
