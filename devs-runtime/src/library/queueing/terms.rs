//! How urgent an entity is and how long it will wait, and the methods that set those.

use super::{Duration, Given, after};
use crate::TimeError;
use crate::prelude::*;
use std::rc::Rc;

type Priority<T> = Rc<dyn Fn(&T) -> f64>;

pub type TellWait<T> = Option<Box<dyn Fn(&mut T, Time)>>;

/// The longest wait that counts as good service. It is checked when the run starts.
pub type WaitLimit = Option<Result<Time, TimeError>>;

/// Gives the tally of waits its limit, if one is set.
pub fn apply_wait_limit(limit: WaitLimit, wait: &mut Tally, cx: &mut Cx) {
    if let Some(limit) = limit {
        *wait = Tally::with_limit(cx.check_setting("wait limit", limit));
    }
}

#[derive(crate::SaveFields)]
pub(crate) struct Terms<T> {
    pub priority: Option<Priority<T>>,
    pub patience: Option<Duration<T>>,
    /// The settings of the whole block or stage.
    #[save(skip)]
    pub given: Given,
}

/// What [`Terms`] make of one entity.
pub(crate) struct Standing {
    pub rank: i64,
    pub units: usize,
    pub gives_up: Time,
}

impl<T: Clone> Terms<T> {
    #[inline(always)]
    pub fn assess(&self, entity: &T, rng: &mut RandomStream, cx: &mut Cx) -> Standing {
        let rank = self.priority.as_ref().map_or(Ok(0), |priority| rank(priority(entity)));
        let rank = rank.unwrap_or_else(|problem| {
            cx.fail(problem);
            0
        });
        let gives_up = match &self.patience {
            Some(patience) => after(patience.draw("patience", entity, rng, cx), cx),
            None => Time::NEVER,
        };
        Standing { rank, units: 1, gives_up }
    }

    /// Takes from `other` what is not set here.
    pub fn inherit(&mut self, other: &Self) {
        self.priority = self.priority.take().or_else(|| other.priority.clone());
        self.patience = self.patience.take().or_else(|| other.patience.clone());
    }
}

impl<T> Default for Terms<T> {
    fn default() -> Self {
        Self { priority: None, patience: None, given: Given::default() }
    }
}

/// An integer that sorts as `priority` does.
#[inline]
pub fn rank(priority: f64) -> Result<i64, &'static str> {
    if priority.is_nan() {
        return Err("invalid priority: NaN is not a number");
    }
    let magnitude = priority.abs().to_bits() as i64;
    Ok(if priority < 0.0 { -magnitude } else { magnitude })
}

/// The builder methods of a type that keeps [`Terms`] at the given field.
macro_rules! terms_methods {
    ($($field:ident).+) => {
        /// Takes the entity with the lowest number first. Ties go in order of arrival.
        #[must_use]
        pub fn priority<N: crate::stats::Quantity>(
            mut self,
            priority: impl Fn(&T) -> N + 'static,
        ) -> Self {
            self.$($field).+.given.note("priority");
            self.$($field).+.priority =
                Some(std::rc::Rc::new(move |entity| priority(entity).into_f64()));
            self
        }

        /// An entity that has waited this long leaves by `reneged`, unless its turn comes at that
        /// very instant. One that has had its turn stays.
        #[must_use]
        pub fn patience(mut self, patience: Dist) -> Self {
            self.$($field).+.given.note("patience");
            self.$($field).+.patience = Some(crate::library::queueing::Duration::Sampled(patience));
            self
        }

        /// As [`patience`](Self::patience), worked out from the entity. [`Time::NEVER`] is allowed.
        #[must_use]
        pub fn patience_with<D: IntoTime>(
            mut self,
            patience: impl Fn(&T, &mut RandomStream) -> D + 'static,
        ) -> Self {
            self.$($field).+.given.note("patience");
            self.$($field).+.patience = Some(crate::library::queueing::Duration::computed(patience));
            self
        }
    };
}

/// The methods of a block with the fields `line` and `tell_wait`.
macro_rules! line_methods {
    () => {
        crate::library::queueing::terms_methods!(line.terms);

        /// Takes the latest arrival first, among those of equal priority.
        #[must_use]
        pub fn lifo(mut self) -> Self {
            self.line.lifo = true;
            self
        }

        /// Lets at most `places` entities wait; `None` is no limit. An arrival that finds no place
        /// leaves by `balked`. Of several at one instant, the least urgent and latest do.
        #[must_use]
        pub fn waiting_room(mut self, places: impl Into<Option<usize>>) -> Self {
            self.line.terms.given.note("waiting_room");
            self.line.limit = places.into().unwrap_or(usize::MAX);
            self
        }

        /// Calls `tell(entity, wait)` once for each entity that gets its turn, so that the entity
        /// can carry its wait onward. An entity whose service is interrupted is told the sum of
        /// its waits when it leaves.
        #[must_use]
        pub fn tell_wait(mut self, tell: impl Fn(&mut T, Time) + 'static) -> Self {
            self.line.terms.given.note("tell_wait");
            self.tell_wait = Some(Box::new(tell));
            self
        }

        /// Also reports `wait.within.count` and `wait.within.share`, for the waits of at most `limit`.
        #[must_use]
        pub fn wait_limit(mut self, limit: impl IntoTime) -> Self {
            self.line.terms.given.note("wait_limit");
            self.wait_limit = Some(limit.try_into_delay());
            self
        }

        /// How many entities are waiting now.
        #[must_use]
        pub fn waiting(&self) -> usize {
            self.line.len()
        }
    };
}

pub(crate) use {line_methods, terms_methods};
