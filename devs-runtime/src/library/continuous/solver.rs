//! One step of the crate `ivp`'s Dormand–Prince method. Lengths are in ticks.
//!
//! Nothing is kept in the solver between steps, so a snapshot holds all that a run depends on.

use super::{Equations, SolveError};
use ivp::dense::StepInterpolant;
use ivp::ivp::FirstOrderSystem;
use ivp::methods::{DOPRI5, hinit};
use ivp::solout::{ControlFlag, SolOut};
use std::cell::Cell;

const TICKS_PER_UNIT: f64 = 1e9;

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tolerance {
    pub relative: f64,
    pub absolute: f64,
}

impl Tolerance {
    /// Below 1e-14, rounding errors are as large as what is allowed.
    pub fn checked(self) -> Result<Self, SolveError> {
        let Self { relative, absolute } = self;
        if (1e-14..=0.1).contains(&relative) && absolute > 0.0 && absolute.is_finite() {
            return Ok(self);
        }
        Err(SolveError(format!(
            "the relative tolerance must be from 1e-14 to 0.1 and the absolute one positive, \
             and they are {relative:?} and {absolute:?}"
        )))
    }
}

/// The variables during one step, each a polynomial of degree 4.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Curve {
    coefficients: Vec<f64>,
    /// In units of time.
    span: f64,
}

impl Curve {
    /// Writes the variables at so many ticks into the step.
    pub fn at(&self, ticks: f64, x: &mut [f64]) {
        DOPRI5::interpolate(ticks / TICKS_PER_UNIT, x, &self.coefficients, 0.0, self.span);
    }
}

/// A step that meets the tolerance.
pub struct Accepted {
    pub curve: Curve,
    pub length: i64,
    /// What the solver would try next.
    pub next_length: i64,
}

/// Takes a step of at most `longest`, trying `length` first if there is one.
/// There is none to take if every rate is 0, since the variables then stay as they are.
pub fn step(
    equations: &impl Equations,
    x: &[f64],
    Tolerance { relative, absolute }: Tolerance,
    length: Option<i64>,
    longest: i64,
) -> Result<Option<Accepted>, SolveError> {
    if let Some((index, value)) = first_not_finite(x) {
        return Err(SolveError(format!("x[{index}] is {value}")));
    }
    let system = System { equations, bad_rate: Cell::new(None) };
    let mut rates = vec![0.0; x.len()];
    system.derivative(0.0, x, &mut rates);
    if let Some((index, rate)) = system.bad_rate.get() {
        return Err(SolveError(format!("the rate of x[{index}] is {rate}")));
    }
    if rates.iter().all(|&rate| rate == 0.0) {
        return Ok(None);
    }

    let (relative, absolute) = (relative.into(), absolute.into());
    let length = length.unwrap_or_else(|| {
        let (a, b) = (&mut rates.clone(), &mut rates.clone());
        ticks(hinit(&system, 0.0, x, 1.0, &rates, a, b, 5, f64::MAX, &absolute, &relative))
    });
    let length = length.min(longest).max(1);
    let span = length as f64 / TICKS_PER_UNIT;
    let mut first = FirstStep { whole_span: span, curve: Curve::default() };
    let outcome = DOPRI5 { first_step: Some(span), ..DOPRI5::default() }
        .solve(&system, 0.0, x, span, relative, absolute, Some(&mut first))
        .map_err(|error| SolveError(error.to_string()))?;

    let curve = first.curve;
    match if curve.span == span { length } else { ticks(curve.span) } {
        0 => Err(system.why_stuck()),
        length => Ok(Some(Accepted { curve, length, next_length: ticks(outcome.h) })),
    }
}

fn ticks(units: f64) -> i64 {
    (units * TICKS_PER_UNIT) as i64
}

fn first_not_finite(values: &[f64]) -> Option<(usize, f64)> {
    values.iter().copied().enumerate().find(|(_, value)| !value.is_finite())
}

struct System<'a, E> {
    equations: &'a E,
    /// The first rate that was NaN or infinite. That is no failure if a shorter step avoids it.
    bad_rate: Cell<Option<(usize, f64)>>,
}

impl<E> System<'_, E> {
    fn why_stuck(&self) -> SolveError {
        SolveError(match self.bad_rate.get() {
            Some((index, rate)) => format!(
                "the rate of x[{index}] is about to be {rate}; \
                 rates must be defined a little past each threshold too"
            ),
            None => {
                "even a step of one tick misses the tolerance; either a variable grows without \
                     bound, or a rate jumps where no threshold is, or the unit of time is too long"
                    .to_owned()
            }
        })
    }
}

impl<E: Equations> FirstOrderSystem for System<'_, E> {
    fn derivative(&self, _: f64, x: &[f64], rates: &mut [f64]) {
        rates.fill(0.0);
        self.equations.rates(x, rates);
        self.bad_rate.set(self.bad_rate.get().or_else(|| first_not_finite(rates)));
    }
}

/// Keeps the first step that the solver accepts, and lets it take no other.
struct FirstStep {
    whole_span: f64,
    curve: Curve,
}

impl SolOut for FirstStep {
    fn solout(
        &mut self,
        _: f64,
        _: &mut f64,
        _: &mut [f64],
        step: Option<&StepInterpolant<'_>>,
    ) -> ControlFlag {
        let Some(step) = step.map(StepInterpolant::to_segment) else {
            return ControlFlag::Continue;
        };
        self.curve = Curve { coefficients: step.cont, span: step.h };
        // The solver proposes the next length only if it ends by itself.
        if step.h == self.whole_span { ControlFlag::Continue } else { ControlFlag::Interrupt }
    }
}
