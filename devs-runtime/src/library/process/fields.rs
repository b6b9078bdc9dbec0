//! The fields that a model's processes share. None lends its value across an `await`.

use super::runtime::{Executor, Watchers};
use crate::prelude::*;
use crate::rand::distr::uniform::{SampleRange, SampleUniform};
use crate::stats::Quantity;
use std::cell::{OnceCell, RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;

const IN_USE: &str = "a field cannot be used inside the closure that its own `update` was given, \
                      nor changed inside that of its `with`";

/// A `#[state]` field of a process model.
pub struct State<T> {
    value: RefCell<T>,
    watchers: Watchers,
    executor: Rc<Executor>,
}

impl<T> State<T> {
    #[doc(hidden)]
    pub fn __new(executor: &Rc<Executor>, value: T) -> Self {
        let (value, executor) = (RefCell::new(value), Rc::clone(executor));
        Self { value, watchers: Watchers::default(), executor }
    }

    #[doc(hidden)]
    pub fn __lend(&self) -> RefMut<'_, T> {
        self.value.borrow_mut()
    }

    /// A copy of the value.
    #[inline]
    #[track_caller]
    pub fn get(&self) -> T
    where
        T: Clone,
    {
        self.with(T::clone)
    }

    /// Replaces the value, and gives the old one.
    #[inline]
    #[track_caller]
    pub fn set(&self, value: T) -> T {
        self.update(|old| std::mem::replace(old, value))
    }

    /// Reads the value, as in `self.orders.with(|orders| orders.len())`.
    #[inline]
    #[track_caller]
    pub fn with<R>(&self, read: impl FnOnce(&T) -> R) -> R {
        self.watchers.note_read(&self.executor);
        read(&self.value.try_borrow().expect(IN_USE))
    }

    /// Changes the value, as in `self.served.update(|served| *served += 1)`.
    #[inline]
    #[track_caller]
    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        self.watchers.note_change(&self.executor);
        change(&mut self.value.try_borrow_mut().expect(IN_USE))
    }
}

/// A `#[stat]` field of a process model.
pub struct Stat<S>(State<S>);

impl<S> Stat<S> {
    #[doc(hidden)]
    pub fn __new(executor: &Rc<Executor>, statistic: S) -> Self {
        Self(State::__new(executor, statistic))
    }

    #[doc(hidden)]
    pub fn __lend(&self) -> RefMut<'_, S> {
        self.0.__lend()
    }

    /// Reads the statistic, as in `model.in_port.with(Tally::mean)`.
    #[inline]
    #[track_caller]
    pub fn with<R>(&self, read: impl FnOnce(&S) -> R) -> R {
        self.0.with(read)
    }

    /// Changes a statistic that has no method here, such as a `Vec` of them or one of your own.
    #[inline]
    #[track_caller]
    pub fn update<R>(&self, change: impl FnOnce(&mut S) -> R) -> R {
        self.0.update(change)
    }
}

impl Stat<Counter> {
    /// Counts one event.
    #[inline]
    pub fn increment(&self) {
        self.add(1);
    }

    /// Counts several events.
    #[inline]
    pub fn add(&self, events: u64) {
        self.update(|counter| counter.add(events));
    }
}

impl Stat<Tally> {
    /// Adds an observation: see [`Tally::record`].
    #[inline]
    pub fn record(&self, value: impl Quantity) {
        self.update(|tally| tally.record(value));
    }
}

impl<K: Ord> Stat<BTreeMap<K, Counter>> {
    /// Counts one event of a class.
    #[inline]
    pub fn increment(&self, class: K) {
        self.update(|counters| counters.entry(class).or_default().increment());
    }
}

impl<K: Ord> Stat<BTreeMap<K, Tally>> {
    /// Adds an observation of a class.
    #[inline]
    pub fn record(&self, class: K, value: impl Quantity) {
        self.update(|tallies| tallies.entry(class).or_default().record(value));
    }
}

impl Stat<Level> {
    /// Holds `value` from now on: see [`Level::set`].
    #[inline]
    pub fn set(&self, value: impl Quantity) {
        self.update(|level| level.set_at(value, self.0.executor.now()));
    }

    /// Holds the present value plus `change`, which may be negative, from now on.
    #[inline]
    pub fn add(&self, change: impl Quantity) {
        self.set(self.value() + change.into_f64());
    }

    /// Starts from `value` now, and changes by `slope` in each unit of time: see [`Level::ramp`].
    #[inline]
    pub fn ramp(&self, value: impl Quantity, slope: impl Quantity) {
        self.update(|level| level.ramp_at(value, slope, self.0.executor.now()));
    }

    /// The value now. A condition that reads it is tested when the level is set, not along a ramp.
    #[inline]
    #[must_use]
    pub fn value(&self) -> f64 {
        self.with(|level| level.value_at(self.0.executor.now()))
    }
}

/// A `#[random]` field of a process model.
pub struct Random {
    stream: RefCell<RandomStream>,
    /// The stream as it was before its first draw, from which every fork is made.
    unused: OnceCell<RandomStream>,
}

impl Random {
    #[doc(hidden)]
    pub fn __new(_: &Rc<Executor>, stream: RandomStream) -> Self {
        Self { stream: RefCell::new(stream), unused: OnceCell::new() }
    }

    #[doc(hidden)]
    pub fn __lend(&self) -> RefMut<'_, RandomStream> {
        self.stream.borrow_mut()
    }

    /// Draws from a distribution.
    #[inline]
    pub fn sample(&self, dist: &Dist) -> f64 {
        self.with(|rng| dist.sample(rng))
    }

    /// `true` with this probability.
    #[inline]
    pub fn random_bool(&self, probability: f64) -> bool {
        self.with(|rng| rng.random_bool(probability))
    }

    /// A number from a range, such as `1..=6`.
    #[inline]
    pub fn random_range<T: SampleUniform>(&self, range: impl SampleRange<T>) -> T {
        self.with(|rng| rng.random_range(range))
    }

    /// Lends the stream for any other draw, as in `self.rng.with(|rng| cards.shuffle(rng))`.
    #[inline]
    #[track_caller]
    pub fn with<R>(&self, draw: impl FnOnce(&mut RandomStream) -> R) -> R {
        let stream = &mut *self.stream.try_borrow_mut().expect(IN_USE);
        self.unused.get_or_init(|| stream.clone());
        draw(stream)
    }

    /// A stream for one process to own. Its numbers depend on `key`, such as a customer's number,
    /// and not on what was drawn before, so that customer is the same in every scenario.
    #[must_use]
    pub fn fork(&self, key: u64) -> RandomStream {
        self.unused.get_or_init(|| self.stream.borrow().clone()).fork(key)
    }
}
