use super::in_turn::{Errand, InTurn, Queue};
use super::runtime::{Facility, Link, Subject};
use crate::ErrorKind;
use crate::prelude::*;
use crate::stats::{Quantity, Reporter, Statistic};
use std::cell::RefCell;
use std::rc::Rc;

/// The share of an amount by which the stock may fall short, since sums of floats are not exact.
const ROUNDING: f64 = 1e-9;

/// A quantity with a capacity, such as the fuel in a tank.
///
/// Those who take wait in order of arrival, and so do those who put. It reports the level as
/// `stock`, the takers' `wait` and `queue`, and the putters' `put_wait` and `put_queue`.
///
/// ```
/// # use devs_runtime::{prelude::*, process::*};
/// #[process]
/// struct Station { tank: Stock }
///
/// impl Process for Station {
///     async fn run(&self) {
///         self.spawn(async |station| {
///             station.wait(7).await;
///             station.tank.put(50).await;
///         });
///         self.tank.take(30).await;
///     }
/// }
///
/// let mut sim = Simulation::new(Station::new(Stock::new(100, 20)));
/// sim.run()?;
/// assert_eq!(sim.model().tank.level(), 40.0);
/// assert_eq!(sim.report().get("tank.wait.mean"), Some(7.0));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
pub struct Stock(pub(super) Rc<Inner>);

pub(super) struct Inner {
    link: Link,
    capacity: f64,
    given_level: f64,
    level: RefCell<Level>,
    takers: RefCell<Queue<f64>>,
    putters: RefCell<Queue<f64>>,
}

impl Stock {
    /// A stock that starts at `level`. The capacity may be `f64::INFINITY`.
    #[must_use]
    pub fn new(capacity: impl Quantity, level: impl Quantity) -> Self {
        let given_level = level.into_f64();
        Self(Rc::new(Inner {
            link: Link::default(),
            capacity: capacity.into_f64(),
            given_level,
            level: RefCell::new(Level::new(if given_level.is_finite() {
                given_level
            } else {
                0.0
            })),
            takers: Queue::new(true),
            putters: Queue::new(true),
        }))
    }

    /// Waits its turn for room, and then adds `amount` all at once.
    #[track_caller]
    pub fn put(&self, amount: impl Quantity) -> impl Future<Output = ()> + Unpin {
        InTurn::new(Transfer::<true> { stock: &self.0, amount: self.checked(amount.into_f64()) })
    }

    /// Waits its turn until there is `amount`, and then removes it all at once.
    #[track_caller]
    pub fn take(&self, amount: impl Quantity) -> impl Future<Output = ()> + Unpin {
        InTurn::new(Transfer::<false> { stock: &self.0, amount: self.checked(amount.into_f64()) })
    }

    /// How much there is now.
    #[must_use]
    #[inline]
    pub fn level(&self) -> f64 {
        self.0.link.note_read();
        self.0.level.borrow().value()
    }

    /// How much there can be.
    #[must_use]
    pub fn capacity(&self) -> f64 {
        self.0.capacity
    }

    /// An amount above the capacity would hold up the line for ever.
    #[inline]
    #[track_caller]
    fn checked(&self, amount: f64) -> f64 {
        if !(amount.is_finite() && amount >= 0.0 && suffices(self.0.capacity, amount)) {
            self.refuse(amount);
        }
        amount
    }

    #[cold]
    fn refuse(&self, amount: f64) {
        let (name, capacity) = (self.0.link.name(), self.0.capacity);
        let cause = format!("invalid amount for `{name}`: {amount} is not from 0 to {capacity}");
        self.0.link.executor().fail(ErrorKind::Model, cause);
    }
}

#[inline]
fn suffices(available: f64, amount: f64) -> bool {
    available >= amount * (1.0 - ROUNDING)
}

impl Inner {
    #[inline]
    fn can_transfer(&self, is_put: bool, amount: f64) -> bool {
        let level = self.level.borrow().value();
        suffices(if is_put { self.capacity - level } else { level }, amount)
    }
}

impl Facility for Inner {
    fn link(&self) -> &Link {
        &self.link
    }

    fn start(self: Rc<Self>) -> Result<(), String> {
        let Self { capacity, given_level: level, .. } = *self;
        match level.is_finite() && (0.0..=capacity).contains(&level) {
            true => Ok(()),
            false => Err(format!("its level, {level}, is not from 0 to its capacity, {capacity}")),
        }
    }

    fn reset_statistics(&self) {
        self.level.borrow_mut().reset();
        self.takers.borrow_mut().reset_statistics();
        self.putters.borrow_mut().reset_statistics();
    }

    fn report(&self, name: &str, report: &mut Reporter<'_>) {
        self.level.borrow().report(&format!("{name}.stock"), report);
        let [taking, putting] =
            ["", "room in "].map(|room| format!("still waiting for {room}`{name}`"));
        self.takers.borrow().report(&format!("{name}."), Some(&taking), report);
        self.putters.borrow().report(&format!("{name}.put_"), Some(&putting), report);
    }
}

struct Transfer<'a, const IS_PUT: bool> {
    stock: &'a Inner,
    amount: f64,
}

impl<const IS_PUT: bool> Errand for Transfer<'_, IS_PUT> {
    type Output = ();
    type Wish = f64;

    const VERB: &'static str = if IS_PUT { "puts into" } else { "takes from" };
    const SUBJECT: fn(u32) -> Subject = Subject::Supply;

    #[inline]
    fn link(&self) -> &Link {
        &self.stock.link
    }

    #[inline]
    fn queue(&self) -> &RefCell<Queue<f64>> {
        if IS_PUT { &self.stock.putters } else { &self.stock.takers }
    }

    fn wish(&mut self) -> f64 {
        self.amount
    }

    #[inline]
    fn attempt(&mut self, serial: Option<u64>) -> Option<()> {
        let Self { stock, amount } = *self;
        (self.queue().borrow().is_turn_of(serial) && stock.can_transfer(IS_PUT, amount)).then(
            || {
                let mut level = stock.level.borrow_mut();
                let after = level.value() + if IS_PUT { amount } else { -amount };
                level.set_at(after.clamp(0.0, stock.capacity), stock.link.executor().now());
            },
        )
    }

    #[inline]
    fn call_next(&self, _: Option<u64>) {
        for (queue, is_put) in [(&self.stock.takers, false), (&self.stock.putters, true)] {
            if let Some((_, first)) = queue.borrow().first()
                && self.stock.can_transfer(is_put, first.wish)
            {
                self.stock.link.executor().wake(first.wait);
            }
        }
    }
}
