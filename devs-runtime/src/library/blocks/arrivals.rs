use crate::library::next_output::{next_output_method, next_output_upgrade};
use crate::library::queueing::{Given, Timetable};
use crate::library::source::{MakeItem, source_methods};
use crate::prelude::*;
use std::mem;

/// Poisson arrivals, at a constant rate or one that follows a [`Timetable`].
///
/// The process is exact across changes of rate and through spells of rate 0. For other gaps use
/// [`RandomDelayGenerator`], and for recorded arrivals [`TableGenerator`].
///
/// | Port | |
/// |---|---|
/// | `output: T` | 0, 1, 2 and so on, or what [`map`](Self::map) makes of them. Required. |
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// let opening_hours = Timetable::new([(9, 5.0), (17, 0.0)]).repeat_every(24);
/// let mut sim = Simulation::new(Arrivals::varying(opening_hours)).record_outputs();
/// sim.run_until(24 * 7)?;
/// let arrivals = sim.outputs(|out| &out.output);
/// assert!(arrivals.len() > 200);
/// assert!(arrivals.iter().all(|(time, _)| (9.0..17.0).contains(&(*time % 24).as_f64())));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
pub struct Arrivals<T = u64> {
    #[output(required)]
    output: T,
    #[save(as_state)]
    rates: Rates,
    limit: u64,
    make_entity: MakeItem<T>,
    #[state(hidden)]
    #[save(skip)]
    given: Given,
    #[state]
    sent: u64,
    #[state(hidden, init = Dist::exponential_mean(1.0))]
    #[save(skip)]
    unit_gap: Dist,
    /// Drawn one arrival ahead, so that the processor need not wait for the logarithm.
    #[state(hidden)]
    next_unit_gap: f64,
    #[random]
    gap_rng: RandomStream,
    #[random]
    entity_rng: RandomStream,
    /// The entities sent.
    #[stat]
    pub arrived: Counter,
    #[state(hidden, init = Time::NEVER)]
    next_output: Time,
}

source_methods!(Arrivals);

impl Arrivals {
    /// `rate` arrivals per unit of time, on average.
    #[must_use]
    pub fn new(rate: f64) -> Self {
        Self::varying(Timetable::new([(0, rate)]))
    }

    /// Follows a table of rates. Until a row has begun the rate is 0.
    #[must_use]
    pub fn varying(rates: Timetable<f64>) -> Self {
        let rates = Rates { table: rates, per_cycle: f64::INFINITY, rate: 0.0, until: Time::ZERO };
        Self::build(rates, u64::MAX, Box::new(|number, _, _| number))
    }

    fn making<T>(mut self, entity: MakeItem<T>) -> Arrivals<T> {
        self.given.note("map");
        Arrivals { given: self.given, ..Arrivals::build(self.rates, self.limit, entity) }
    }
}

impl<T> Arrivals<T> {
    fn set_limit(&mut self, count: u64) {
        self.given.note("limit");
        self.limit = count;
    }

    #[inline]
    fn draw_ahead(&mut self) -> f64 {
        mem::replace(&mut self.next_unit_gap, self.unit_gap.sample(&mut self.gap_rng))
    }

    #[inline]
    fn plan_next(&mut self, cx: &mut Cx) {
        if self.sent < self.limit {
            let expected = self.draw_ahead();
            let time = self.rates.time_to_expect(expected, cx);
            cx.hold_until(time.unwrap_or(Time::NEVER));
        }
    }

    next_output_method!();
}

impl<T: Message> Atomic for Arrivals<T> {
    next_output_upgrade!();

    fn start(&mut self, cx: &mut Cx) {
        self.given.check(cx);
        if self.rates.start(cx) {
            self.draw_ahead();
            self.plan_next(cx);
        }
        self.next_output = cx.deadline();
    }

    #[inline]
    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        out.output.send((self.make_entity)(self.sent, cx.now(), &mut self.entity_rng));
    }

    #[inline]
    fn internal(&mut self, cx: &mut Cx) {
        self.sent += 1;
        self.arrived.increment();
        self.plan_next(cx);
        self.next_output = cx.deadline();
    }
}

#[derive(crate::SaveFields)]
struct Rates {
    table: Timetable<f64>,
    /// The arrivals expected in one period.
    #[save(skip)]
    per_cycle: f64,
    /// The row in force.
    #[state]
    rate: f64,
    #[state]
    until: Time,
}

impl Rates {
    fn start(&mut self, cx: &mut Cx) -> bool {
        let (rows, period) = (self.table.rows(), self.table.period());
        if let Some((time, rate)) = rows.iter().find(|(_, rate)| !(0.0..f64::MAX).contains(rate)) {
            cx.fail(format_args!(
                "invalid rate: it must be finite and not negative, and is {rate} at time {time}"
            ));
            return false;
        }
        if !self.table.check("rate table", cx) {
            return false;
        }
        if period != Time::NEVER {
            let expected = |(start, rate): &(Time, f64)| match self.table.at(*start).1 {
                _ if *rate == 0.0 => 0.0,
                end => rate * (end - *start).as_f64(),
            };
            self.per_cycle = rows.iter().map(expected).sum();
        }
        true
    }

    /// Inverts the integral of the rate: the time by which `expected` more arrivals are expected.
    /// One draw makes one arrival whatever the rates, which keeps paired scenarios in step.
    #[inline]
    fn time_to_expect(&mut self, mut expected: f64, cx: &mut Cx) -> Option<Time> {
        let mut from = cx.now();
        if expected >= self.per_cycle {
            let cycles = libm::floor(expected / self.per_cycle);
            // Tried as a float first, because a product beyond the range would panic.
            let period = self.table.period();
            (cycles * period.as_f64()).try_into_delay().ok().filter(|_| cycles.is_finite())?;
            from = from.checked_add(period * cycles as u64)?;
            expected -= cycles * self.per_cycle;
        }
        while from != Time::NEVER {
            if from >= self.until {
                let (rate, until) = self.table.at(from);
                (self.rate, self.until) = (rate.unwrap_or(0.0), until);
            }
            if self.rate > 0.0 {
                // A short gap has its rounding checked. One beyond the range is no error.
                let gap = match expected.max(0.0) / self.rate {
                    gap if gap < 1e9 => cx.delay("gap", gap),
                    gap => gap.try_into_delay().unwrap_or(Time::NEVER),
                };
                match from.checked_add(gap) {
                    Some(time) if time < self.until => return Some(time),
                    _ => expected -= self.rate * (self.until - from).as_f64(),
                }
            }
            from = self.until;
        }
        None
    }
}
