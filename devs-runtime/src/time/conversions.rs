//! Judges the rounding of numbers that become a `Time` with no model in sight.

use super::{Account, Rounding, Time, TimeError};
use std::cell::Cell;

/// Far more than one model is allowed, since many models may convert the same draw.
const REPEATS: u32 = 1_000;
/// Only so many values are tested for being simple, lest a long run draw one by chance.
const MOST_TESTED: u32 = 1_000;
/// A time that is a multiple of this many ticks was chosen, and not drawn.
const ROUND: i64 = 1_000_000;

/// Where a short number comes from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Number,
    AddedTo(Time),
    Scaling(Time),
}

/// The account that all the models of a run share, or that of a thread between runs.
#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Conversions {
    account: Account,
    tested: u32,
    last_sum: Option<(Time, f64)>,
}

thread_local! {
    static IN_RUN: Cell<Option<Conversions>> = const { Cell::new(None) };
    static BETWEEN_RUNS: Cell<Option<Conversions>> = const { Cell::new(None) };
}

impl Conversions {
    /// Takes in what `run` converts, so that neither the thread's past nor another run counts.
    /// `run` must not unwind.
    #[inline]
    pub fn during<T>(self, run: impl FnOnce() -> T) -> (T, Self) {
        BETWEEN_RUNS.set(None);
        let outer = IN_RUN.replace(Some(self));
        (run(), IN_RUN.replace(outer).unwrap_or(self))
    }

    /// Enters a conversion in the account that is open on this thread. A refusal clears it.
    pub(super) fn judge(rounding: Option<Rounding>, source: Source) -> Result<(), TimeError> {
        let Some(rounding) = rounding else { return Ok(()) };
        let open = if IN_RUN.get().is_some() { &IN_RUN } else { &BETWEEN_RUNS };
        let mut conversions = open.replace(Some(Self::default())).unwrap_or_default();
        conversions.enter(rounding, source)?;
        open.set(Some(conversions));
        Ok(())
    }

    fn enter(&mut self, rounding: Rounding, source: Source) -> Result<(), TimeError> {
        // The receivers of one draw all add it to the same time.
        if let Source::AddedTo(time) = source {
            let sum = (time, rounding.units);
            if self.last_sum.replace(sum) == Some(sum) {
                return Ok(());
            }
        }
        // A tiny draw that is already whole ticks gives a simple ratio when it is halved.
        let may_be_drawn = matches!(source, Source::Scaling(time) if time.0 % ROUND != 0);
        if rounding.is_skewed() && !may_be_drawn && self.tested < MOST_TESTED {
            self.tested += 1;
            if rounding.is_simple() {
                return Err(TimeError::Rounded(rounding.units));
            }
        }
        self.account.enter_allowing(REPEATS, rounding)
    }
}
